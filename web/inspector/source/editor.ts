/** CodeMirror, kept in step with the panel's state. Its styles need a shadow root, under our CSP. */
import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, openSearchPanel, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { effect } from "@preact/signals";
import { lintOf, offsetOf } from "../../diagnostics";
import { diagnostics, draft, draftsOpened, runDraft, typedIn } from "../playground";
import { cursor, editing, file, heat, note, program, sought, view } from "../state";
import { toggleBreakpoint } from "../words";
import { fortran } from "./fortran";
import { type Marks, marking, setMarks } from "./marks";
import { names } from "./names";
import { carrySearch, searching } from "./search";
import css from "./source.css" with { type: "text" };

let editor: EditorView;

const common: Extension = [
  EditorState.tabSize.of(8),
  EditorView.lineWrapping,
  highlightSpecialChars(),
  highlightSelectionMatches(),
  searching,
  // Dropped files are the page's to open.
  EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
];

function forReading(name: string): Extension {
  return [
    fortran,
    names,
    marking((line) => toggleBreakpoint({ file: name, line })),
    keymap.of([...searchKeymap, ...defaultKeymap]),
    EditorState.readOnly.of(true),
    EditorView.editorAttributes.of({ class: "reading" }),
    EditorView.contentAttributes.of({ "aria-label": "Source", inputmode: "none", tabindex: "0" }),
    EditorView.updateListener.of(({ selectionSet, state }) => {
      if (!selectionSet) return;
      cursor.value = { file: name, line: state.doc.lineAt(state.selection.main.head).number };
    }),
    EditorView.editorAttributes.compute(["selection"], ({ selection }) => ({
      class: selection.main.head > 0 ? "has-cursor" : "",
    })),
    highlightActiveLine(),
  ];
}

function forWriting(name: string): Extension {
  const run = () => {
    void runDraft();
    return true;
  };
  return [
    /\.(dat|txt)$|^TEXT$/i.test(name) ? [] : fortran,
    lineNumbers(),
    history(),
    keymap.of([
      { key: "Mod-Enter", run },
      { key: "Tab", run: insertTab },
      ...searchKeymap,
      ...historyKeymap,
      ...defaultKeymap,
    ]),
    EditorView.contentAttributes.of({
      "aria-label": "Source. Tab types a tab; press Escape and then Tab to leave",
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => {
      if (docChanged) typedIn(name, state.doc.toString());
    }),
  ];
}

function marksIn(name: string): Marks {
  const { calls: [current, ...callers] = [], breakpoints = [] } = view.value ?? {};
  const related = note.value?.line ? [...callers, note.value.line] : callers;
  return {
    current: current?.file === name ? current : null,
    related: related.filter((each) => each.file === name).map(({ line }) => line),
    runs: heat.value.filter(([where]) => where === name).map(([, line, runs]) => [line, runs]),
    breakpoints: breakpoints.filter((each) => each.file === name),
  };
}

/** A line that is well in sight stays where it is, so that stepping does not shake the text. */
function scrollTo(line: number, select: boolean): void {
  const from = offsetOf(editor.state.doc, line);
  const { top, height } = editor.lineBlockAt(from);
  const { scrollTop, clientHeight } = editor.scrollDOM;
  const inSight = top >= scrollTop + height && top + 3 * height <= scrollTop + clientHeight;
  editor.dispatch({
    selection: select ? { anchor: from } : undefined,
    effects:
      inSight && editor.inView && !fresh ? [] : EditorView.scrollIntoView(from, { y: "center" }),
  });
  fresh = false;
  if (select && editing.value) editor.focus();
}

/** The file has just been put in, and has not been measured. */
let fresh = true;

export function openSearch(): void {
  openSearchPanel(editor);
}

export function mountEditor(host: HTMLElement): () => void {
  const root = host.attachShadow({ mode: "open" });
  editor = new EditorView({ parent: root, root });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];

  // Each file keeps its state, and so its colouring and its undo history, while others are shown.
  const states = new Map<string, EditorState>();
  let shown = { name: "", files: undefined as unknown };
  let scrolledTo: unknown;

  const stop = effect(() => {
    const name = file.value;
    const files = editing.value ? draftsOpened.value : program.value;
    if (files !== shown.files) states.clear();
    else states.set(shown.name, editor.state);
    if (files !== shown.files || name !== shown.name) {
      const text = (draft.peek() ?? program.value)?.files[name] ?? "";
      // As in the compiler, a stray CR ends no line of a file that has line feeds.
      const doc = text.includes("\n") ? text.replaceAll("\r", "") : text;
      const extensions = [editing.value ? forWriting(name) : forReading(name), common];
      editor.setState(states.get(name) ?? EditorState.create({ doc, extensions }));
      if (name === shown.name) scrolledTo = undefined;
      else editor.scrollDOM.scrollTop = 0;
      shown = { name, files };
      fresh = true;
      carrySearch(editor);
    }

    if (editing.value) {
      const found = (diagnostics.value ?? []).filter((each) => each.file === name);
      editor.dispatch(
        setDiagnostics(
          editor.state,
          found.map((each) => lintOf(editor.state.doc, each)),
        ),
      );
    } else {
      editor.dispatch({ effects: setMarks.of(marksIn(name)) });
    }

    const line = sought.value;
    if (line && line !== scrolledTo && line.file === name) {
      scrolledTo = line;
      scrollTo(line.line, line.select ?? false);
    }
  });

  // It has no size while another pane is shown in its place.
  let height = 0;
  const resized = new ResizeObserver(() => {
    const line = sought.peek();
    if (height !== host.clientHeight && line?.file === file.peek() && !editing.peek()) {
      scrollTo(line.line, false);
    }
    height = host.clientHeight;
  });
  resized.observe(host);

  return () => {
    stop();
    resized.disconnect();
    editor.destroy();
  };
}
