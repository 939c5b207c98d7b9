/** Names and labels in the source: hover for a value; click or press Enter to follow one. */
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { EditorView, hoverTooltip, keymap, type Tooltip } from "@codemirror/view";
import type { Lookup } from "../../protocol/names";
import type { Parts } from "../context";
import { purposeOf } from "../format";
import { sections } from "./sections";

const FOLLOWED = ["identifier", "routine", "jump"];
const VALUED = ["identifier", "routine", "octal", "text", "numeral"];

/** The brackets that `text` starts with, and a substring's, if they close on this line. */
function subscripts(text: string): string {
  if (!/^\s*\(/.test(text)) return "";
  let depth = 0;
  for (const { 0: bracket, index } of text.matchAll(/[()]/g)) {
    depth += bracket === "(" ? 1 : -1;
    const isSubstring = /^\s*\([^)]*:/.test(text.slice(index + 1));
    if (depth === 0 && !isSubstring) return text.slice(0, index + 1);
  }
  return "";
}

function tokenAt(state: EditorState, position: number, side: -1 | 1, kinds: readonly string[]) {
  const token = syntaxTree(state).resolveInner(position, side);
  return kinds.includes(token.name) ? token : null;
}

function element(tag: string, className: string, text: string): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

/** Null if there is nothing to say, as of a number that stands only for itself. */
function tooltip({ term, about }: Lookup, isNumeral: boolean): HTMLElement | null {
  const dom = element("div", "value-tip", "");
  dom.role = "tooltip";
  if (term?.value && (term.meaning || !isNumeral)) {
    const { text, value, meaning, elements, bits } = term;
    dom.append(text === value ? text : `${text} = ${value}`);
    if (elements.length > 0) {
      const named = elements.filter((each) => each.meaning);
      dom.append(
        ...named.map((each) => element("p", "meaning", `${each.value} · ${each.meaning}`)),
      );
    } else if (meaning) {
      dom.append(element("span", "meaning", ` · ${meaning}`));
    } else if (bits) {
      dom.append(element("small", "", bits.replace(/.{7}/g, "$& ")));
    }
  }
  const purpose = purposeOf(about, term?.subject ?? null);
  if (purpose) dom.append(element("p", "about", purpose));
  return dom.hasChildNodes() ? dom : null;
}

const theme = EditorView.theme({
  ".cm-tooltip.cm-tooltip-hover:has(.value-tip)": { maxWidth: "min(28rem, 90vw)" },
  ".value-tip :is(p, .meaning)": { margin: 0, fontFamily: "var(--font-ui)", whiteSpace: "normal" },
  ".value-tip .meaning": { color: "var(--teal)" },
  ".value-tip .about": { color: "var(--text-muted)" },
});

export function names({ app, state: panel, setup, why }: Parts, file: string): Extension {
  function lookUp(state: EditorState, { from, to }: { from: number; to: number }) {
    const [line, name] = [state.doc.lineAt(from), state.sliceDoc(from, to)];
    const text = name + (/^\d/.test(name) ? "" : subscripts(state.sliceDoc(to, line.to)));
    const place = { file, line: line.number, column: from - line.from };
    return app.controller.python.names.look_up({ ...place, name, text });
  }

  function follow({ state }: EditorView, position: number): boolean {
    const token = tokenAt(state, position, 1, FOLLOWED) ?? tokenAt(state, position, -1, FOLLOWED);
    if (!token) return false;
    lookUp(state, token).then(({ term, definition }) => {
      if (definition) panel.selectLine(definition);
      else if (term?.address != null) void setup.showWord(term.address, term.character);
    }, panel.showError);
    return true;
  }

  let momentOfTip = "";

  async function tipAt(view: EditorView, position: number, side: -1 | 1): Promise<Tooltip | null> {
    const token = tokenAt(view.state, position, side, VALUED);
    if (!token) return null;
    const found = await lookUp(view.state, token);
    const dom = tooltip(found, token.name === "numeral");
    // CodeMirror would open it even after the pointer has left, and nothing would close it.
    if (!dom || !view.dom.matches(":hover")) return null;
    if (found.term?.address != null && why.pointsElsewhere) {
      dom.append(element("p", "about", "This is its value now, not at the marked reason."));
    }
    momentOfTip = panel.moment.peek();
    return { pos: token.from, end: token.to, above: true, create: () => ({ dom }) };
  }

  return [
    theme,
    sections(panel.outline, file),
    hoverTooltip(tipAt, { hideOn: () => panel.moment.peek() !== momentOfTip }),
    keymap.of([{ key: "Enter", run: (view) => follow(view, view.state.selection.main.head) }]),
    EditorView.domEventHandlers({
      // No click comes if the press redraws its line, as moving the cursor there may.
      mouseup({ target, button }, view) {
        if (button !== 0) return;
        const isToken = target instanceof HTMLSpanElement && view.state.selection.main.empty;
        if (isToken && FOLLOWED.some((kind) => target.classList.contains(`f-${kind}`))) {
          follow(view, view.posAtDOM(target));
        }
      },
    }),
  ];
}
