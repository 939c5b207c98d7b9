/** The editor while a program is being written: its keys, and the rules at columns 7 and 72. */
import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import type { EditorState, Extension, Text } from "@codemirror/state";
import {
  type Command,
  Decoration,
  EditorView,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from "@codemirror/view";
import { fortran } from "../../fortran";
import type { Parts } from "../context";
import * as columns from "./columns";

const DATA_FILE = /\.(dat|txt)$|^TEXT$/i;
/** A file's format is judged by so many lines. */
const SAMPLE_LINES = 300;

const formatOf = ({ doc }: EditorState) =>
  columns.formatOf(doc.iterLines(1, Math.min(doc.lines, SAMPLE_LINES) + 1));

function* linesAbove(doc: Text, position: number): Generator<string> {
  for (let number = doc.lineAt(position).number - 1; number > 0; number--) {
    yield doc.line(number).text;
  }
}

/** The lines that the selection touches, as one line without what is selected. */
function selectedLine({ doc, selection: { main } }: EditorState) {
  const [{ from }, { to }] = [doc.lineAt(main.from), doc.lineAt(main.to)];
  const text = doc.sliceString(from, main.from) + doc.sliceString(main.to, to);
  return { from, to, text, cursor: main.from - from };
}

/** Changes only the characters that differ, so that undo takes back a word at a time. */
function replaceLine(view: EditorView, line: columns.Line | null, userEvent: string): boolean {
  if (!line) return false;
  const { from, to } = selectedLine(view.state);
  const [old, { text }] = [view.state.sliceDoc(from, to), line];
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({
    changes: { from: from + head, to: to - tail, insert: text.slice(head, text.length - tail) },
    selection: { anchor: from + line.cursor },
    scrollIntoView: true,
    userEvent,
  });
  return true;
}

const enter: Command = (view) => {
  const [{ state }, line] = [view, selectedLine(view.state)];
  const above = linesAbove(state.doc, line.from);
  return replaceLine(view, columns.enter(line, above, formatOf(state)), "input");
};

const tab =
  (direction: 1 | -1): Command =>
  (view) => {
    const { doc, selection } = view.state;
    const format = formatOf(view.state);
    if (selection.main.empty) {
      const key = direction > 0 ? columns.tab : columns.shiftTab;
      return replaceLine(view, key(selectedLine(view.state), format), "input");
    }
    const changes = [];
    for (let at = selection.main.from; at < selection.main.to; at = doc.lineAt(at).to + 1) {
      const { from, to, text } = doc.lineAt(at);
      changes.push({ from, to, insert: columns.indent(text, direction, format) });
    }
    const set = view.state.changes(changes);
    const anchor = changes[0]?.from ?? 0;
    const head = set.mapPos(changes.at(-1)?.to ?? 0, 1);
    view.dispatch({ changes: set, selection: { anchor, head }, userEvent: "input.indent" });
    return true;
  };

const backspace: Command = (view) => {
  if (!view.state.selection.main.empty) return false;
  const line = selectedLine(view.state);
  const result = columns.backspace(line, formatOf(view.state));
  if (result !== "join") return replaceLine(view, result, "delete.backward");
  if (line.from === 0) return true;
  const above = view.state.doc.lineAt(line.from - 1);
  // An empty line above is taken away, and this one keeps its margin.
  const changes = above.text.trim()
    ? { from: above.to, to: line.to - line.text.trimStart().length }
    : { from: above.from, to: line.from };
  view.dispatch({ changes, scrollIntoView: true, userEvent: "delete.backward" });
  return true;
};

const typing = EditorView.inputHandler.of((view, from, to, key) => {
  const { main } = view.state.selection;
  if (key.length !== 1 || view.composing || from !== main.from || to !== main.to) return false;
  const line = columns.type(selectedLine(view.state), key, formatOf(view.state));
  return replaceLine(view, line, "input.type");
});

/** The tab that ends a label reaches column 7, as the compiler counts, and not the usual 9. */
const marginTabs = new MatchDecorator({
  regexp: /^([ \d]{0,5})\t([1-9]?)/g,
  decorate(add, from, _to, [, label = "", mark = ""]) {
    const width = 6 - label.length - mark.length;
    const at = from + label.length;
    add(at, at + 1, Decoration.mark({ class: `margin-tab wide-${width}` }));
  },
});

const showingMarginTabs = ViewPlugin.define(
  (view) => ({
    decorations: marginTabs.createDeco(view),
    update(update) {
      this.decorations = marginTabs.updateDeco(update, this.decorations);
    },
  }),
  { decorations: ({ decorations }) => decorations },
);

const rule = (colour: string, column: number) =>
  `linear-gradient(${colour}, ${colour}) calc(6px + ${column}ch) 0 / 1px 100% no-repeat`;

const cardColumns = EditorView.theme({
  // On a phone, lines wrap long before column 72, and the rules would only cut through them.
  "@media (width >= 36rem)": {
    ".cm-content": { background: `${rule("var(--line)", 6)}, ${rule("var(--line-strong)", 72)}` },
  },
  ".margin-tab": { display: "inline-block", textIndent: "0", whiteSpace: "pre" },
  ...Object.fromEntries(
    [0, 1, 2, 3, 4, 5, 6].map((width) => [`.wide-${width}`, { tabSize: String(width) }]),
  ),
});

const fixedForm: Extension = [
  fortran,
  typing,
  showingMarginTabs,
  cardColumns,
  keymap.of([
    { key: "Enter", run: enter, shift: enter },
    { key: "Tab", run: tab(1), shift: tab(-1) },
    { key: "Backspace", run: backspace },
  ]),
];

export function forWriting({ playground }: Parts, name: string): Extension {
  const run = () => {
    void playground.run();
    return true;
  };
  return [
    DATA_FILE.test(name) ? keymap.of([{ key: "Tab", run: insertTab }]) : fixedForm,
    lineNumbers(),
    history(),
    keymap.of([{ key: "Mod-Enter", run }, ...searchKeymap, ...historyKeymap, ...defaultKeymap]),
    EditorView.contentAttributes.of({
      "aria-label": "Source. Tab stays in the editor; press Escape and then Tab to leave",
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) playground.setText(name, state.doc.toString());
    }),
  ];
}
