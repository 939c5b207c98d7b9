/** The editor while a program is being written: its keys, and the rules at columns 7 and 72. */
import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import { Annotation, EditorState, type Extension, StateField, type Text } from "@codemirror/state";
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
import * as fields from "./fields";
import { type Begun, typeInMargin } from "./new-line";
import { paste } from "./pasting";

const DATA_FILE = /\.(dat|txt)$|^TEXT$/i;
/** A file's format is judged by so many lines. */
const SAMPLE_LINES = 300;

const formatOf = ({ doc }: EditorState) =>
  fields.formatOf(doc.iterLines(1, Math.min(doc.lines, SAMPLE_LINES) + 1));

function* linesAbove(doc: Text, position: number): Generator<string> {
  for (let number = doc.lineAt(position).number - 1; number > 0; number--) {
    yield doc.line(number).text;
  }
}

interface Span {
  readonly from: number;
  readonly to: number;
}

/** The lines that the selection touches, as one line without what is selected. */
function selectedLine({ doc, selection }: EditorState, main: Span = selection.main) {
  const [{ from }, { to }] = [doc.lineAt(main.from), doc.lineAt(main.to)];
  const text = doc.sliceString(from, main.from) + doc.sliceString(main.to, to);
  return { from, to, text, cursor: main.from - from };
}

const beginning = Annotation.define<Begun | undefined>();

/** The keys that have been typed on a new line, until the text or the cursor changes otherwise. */
const begun = StateField.define<Begun | undefined>({
  create: () => undefined,
  update: (value, change) =>
    change.docChanged || change.selection ? change.annotation(beginning) : value,
});

/** Changes only the characters that differ, so that undo takes back a word at a time. */
function replacing(state: EditorState, { from, to }: Span, { text, cursor }: fields.Line) {
  const old = state.sliceDoc(from, to);
  const shorter = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === text[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return {
    changes: { from: from + head, to: to - tail, insert: text.slice(head, text.length - tail) },
    selection: { anchor: from + cursor },
    scrollIntoView: true,
  };
}

function replaceLine(
  view: EditorView,
  line: (fields.Line & { begun?: Begun }) | null,
  userEvent: string,
): boolean {
  if (!line) return false;
  const change = replacing(view.state, selectedLine(view.state), line);
  view.dispatch({ ...change, userEvent, annotations: beginning.of(line.begun) });
  return true;
}

function inMargin(state: EditorState, key: string) {
  const line = selectedLine(state);
  const above = linesAbove(state.doc, line.from);
  return typeInMargin({ ...line, begun: state.field(begun) }, key, above, formatOf(state));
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
      const line = selectedLine(view.state);
      if (direction < 0) return replaceLine(view, columns.shiftTab(line, format), "input");
      return replaceLine(view, inMargin(view.state, "\t") ?? columns.tab(line, format), "input");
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
  const { state } = view;
  const above = linesAbove(state.doc, from);
  const line =
    inMargin(state, key) ?? columns.type(selectedLine(state), key, above, formatOf(state));
  return replaceLine(view, line, "input.type");
});

const pasting = EditorState.transactionFilter.of((change) => {
  if (!change.isUserEvent("input.paste")) return change;
  const pieces: (Span & { text: string })[] = [];
  change.changes.iterChanges((from, to, _from, _to, text) => {
    pieces.push({ from, to, text: text.toString() });
  });
  const [{ startState }, [piece, another]] = [change, pieces];
  if (!piece || another) return change;
  const line = selectedLine(startState, piece);
  const laidOut = paste(line, piece.text, formatOf(startState));
  return laidOut ? { ...replacing(startState, line, laidOut), userEvent: "input.paste" } : change;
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
  begun,
  typing,
  pasting,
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
