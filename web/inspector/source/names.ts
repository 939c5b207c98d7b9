/** Names and labels in the source: hover for a value; click or press Enter to follow one. */
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import type { Parts } from "../context";

const FOLLOWED = ["identifier", "routine", "jump"];
const VALUED = ["identifier", "octal", "text"];

/** The brackets that `text` starts with, if they close on this line. */
function subscripts(text: string): string {
  if (!/^\s*\(/.test(text)) return "";
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    if (depth === 0) return text.slice(0, index + 1);
  }
  return "";
}

function tokenAt(state: EditorState, position: number, side: -1 | 1, kinds: readonly string[]) {
  const token = syntaxTree(state).resolveInner(position, side);
  return kinds.includes(token.name) ? token : null;
}

function tooltip(text: string, value: string, bits: string): HTMLElement {
  const dom = document.createElement("div");
  dom.className = "value-tip";
  dom.role = "tooltip";
  const small = document.createElement("small");
  small.textContent = bits.replace(/.{7}/g, "$& ");
  dom.append(text === value ? text : `${text} = ${value}`, small);
  return dom;
}

export function names({ app, state: panel, setup }: Parts, file: string): Extension {
  function lookUp(state: EditorState, { from, to }: { from: number; to: number }) {
    const [line, name] = [state.doc.lineAt(from), state.sliceDoc(from, to)];
    const text = name + subscripts(state.sliceDoc(to, line.to));
    return app.controller.python.inspector.look_up({ file, line: line.number, name, text });
  }

  function follow({ state }: EditorView, position: number): boolean {
    const token = tokenAt(state, position, 1, FOLLOWED) ?? tokenAt(state, position, -1, FOLLOWED);
    if (!token) return false;
    lookUp(state, token).then(({ term, definition }) => {
      if (definition) panel.selectLine(definition);
      else if (term?.address != null) void setup.showWord(term.address);
    }, panel.showError);
    return true;
  }

  return [
    hoverTooltip(async ({ state }, position, side) => {
      const token = tokenAt(state, position, side, VALUED);
      const term = token && (await lookUp(state, token)).term;
      if (!token || !term?.value || !term.bits) return null;
      const dom = tooltip(term.text, term.value, term.bits);
      return { pos: token.from, end: token.to, above: true, create: () => ({ dom }) };
    }),
    keymap.of([{ key: "Enter", run: (view) => follow(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      click({ target }, view) {
        const isToken = target instanceof HTMLSpanElement && view.state.selection.main.empty;
        if (isToken && FOLLOWED.some((kind) => target.classList.contains(`f-${kind}`))) {
          follow(view, view.posAtDOM(target));
        }
      },
    }),
  ];
}
