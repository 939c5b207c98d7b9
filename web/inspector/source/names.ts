/** Names and labels in the source: hover for a value; click or press Enter to follow one. */
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap } from "@codemirror/view";
import { ask } from "../python";
import { complain, file, visit } from "../state";
import type { Line, Term } from "../types";
import { chooseWord } from "../words";

const FOLLOWED = ["identifier", "routine", "jump"];
const VALUED = ["identifier", "octal", "text"];

interface Meaning {
  readonly term: Term | null;
  readonly definition: Line | null;
}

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

function lookUp(state: EditorState, { from, to }: { from: number; to: number }): Promise<Meaning> {
  const [line, name] = [state.doc.lineAt(from), state.sliceDoc(from, to)];
  const text = name + subscripts(state.sliceDoc(to, line.to));
  return ask<Meaning>("look_up", { file: file.value, line: line.number, name, text });
}

function follow({ state }: EditorView, position: number): boolean {
  const token = tokenAt(state, position, 1, FOLLOWED) ?? tokenAt(state, position, -1, FOLLOWED);
  if (!token) return false;
  lookUp(state, token).then(({ term, definition }) => {
    if (definition) visit(definition);
    else if (term?.address != null) void chooseWord(term.address);
  }, complain);
  return true;
}

const valueTip = hoverTooltip(async ({ state }, position, side) => {
  const token = tokenAt(state, position, side, VALUED);
  const term = token && (await lookUp(state, token)).term;
  if (!token || !term?.value || !term.bits) return null;
  const dom = document.createElement("div");
  dom.className = "value-tip";
  dom.role = "tooltip";
  const bits = document.createElement("small");
  bits.textContent = term.bits.replace(/.{7}/g, "$& ");
  dom.append(term.text === term.value ? term.text : `${term.text} = ${term.value}`, bits);
  return { pos: token.from, end: token.to, above: true, create: () => ({ dom }) };
});

export const names: Extension = [
  valueTip,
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
