/** CodeMirror, on the world being edited. Its styles need a shadow root, under our CSP. */
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { effect } from "@preact/signals";
import { controlCharacters } from "../control-characters";
import { lintOf, offsetOf } from "../diagnostics";
import { touchScreen } from "../settings";
import { syntax } from "../world-syntax";
import type { WorldModel } from "./model";
import { wrapping } from "./wrapping";

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "var(--world-text)" },
  "&.cm-focused": { outline: "none" },
  "&.cm-focused .cm-gutters": { boxShadow: "inset 2px 0 var(--focus)" },
  ".cm-scroller": { fontFamily: "var(--font-code)", lineHeight: "1.5", scrollbarWidth: "thin" },
  ".cm-content": { caretColor: "var(--text)" },
  ".cm-gutters": { border: "0", background: "var(--surface-raised)", color: "var(--text-muted)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 var(--space-2) 0 var(--space-3)" },
  // CodeMirror's own underlines are data: images, which the page's policy forbids.
  ".cm-lintRange": { backgroundImage: "none", textDecoration: "underline wavy var(--danger)" },
  ".cm-lintRange-warning": { textDecorationColor: "var(--amber)" },
  ".cm-tooltip": { background: "var(--surface)", borderColor: "var(--line)" },
});

const extensionsFor = (model: WorldModel) => [
  theme,
  syntax,
  wrapping,
  lineNumbers(),
  history(),
  controlCharacters,
  keymap.of([
    { key: "Mod-Enter", run: () => Boolean(model.play()) },
    indentWithTab,
    ...historyKeymap,
    ...defaultKeymap,
  ]),
  EditorView.contentAttributes.of({
    "aria-label": "World file. Tab indents; press Escape and then Tab to leave",
    tabindex: "0",
  }),
  EditorView.domEventHandlers({
    // Typing over a selection, Chrome would copy its colours into inline styles, which are forbidden.
    beforeinput({ inputType, data }, view) {
      if (inputType !== "insertText" || !data || view.state.selection.main.empty) return false;
      view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type" });
      return true;
    },
  }),
  EditorView.updateListener.of(
    (update) => update.docChanged && model.setText(update.state.doc.toString()),
  ),
];

/** After a blank line, as one edit that can be undone. */
function append(view: EditorView, text: string): void {
  const from = view.state.doc.length;
  const end = view.state.sliceDoc(Math.max(0, from - 2));
  const gap = end === "\n\n" ? "" : end.endsWith("\n") ? "\n" : "\n\n";
  const anchor = from + gap.length;
  view.dispatch({
    changes: { from, insert: gap + text },
    selection: { anchor },
    effects: EditorView.scrollIntoView(anchor, { y: "start" }),
    annotations: isolateHistory.of("full"),
  });
  if (!touchScreen.matches) view.focus();
}

export function mountEditor(host: HTMLElement, model: WorldModel): () => void {
  const { source, timesOpened, report, cursorTarget, addition, examiner } = model;
  const extensions = extensionsFor(model);
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({ parent: root, root });
  const disposers = [
    effect(() => {
      timesOpened.value;
      view.setState(EditorState.create({ doc: source.peek().text, extensions }));
      view.scrollDOM.scrollTo(0, 0);
    }),
    effect(() => {
      const all = [report.value, examiner.results.value].flatMap((each) => each?.problems ?? []);
      const ours = all.filter(({ file }) => file === source.peek().name);
      const marks = ours.map((problem) => lintOf(view.state.doc, problem));
      view.dispatch(setDiagnostics(view.state, marks));
    }),
    addition.subscribe((added) => added && append(view, added.text)),
    effect(() => {
      if (!cursorTarget.value) return;
      const anchor = offsetOf(view.state.doc, cursorTarget.value.line, cursorTarget.value.column);
      const effects = EditorView.scrollIntoView(anchor, { y: "center" });
      view.dispatch({ selection: { anchor }, effects });
      view.focus();
    }),
  ];
  return () => {
    for (const dispose of disposers) dispose();
    view.destroy();
  };
}
