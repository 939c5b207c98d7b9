/** CodeMirror, kept in step with the panel's state. Its styles need a shadow root, under our CSP. */
import { defaultKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, openSearchPanel, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap } from "@codemirror/view";
import { effect } from "@preact/signals";
import { controlCharacters } from "../../control-characters";
import { lintOf, offsetOf } from "../../diagnostics";
import { fortran } from "../../fortran";
import { syntax as worldSyntax } from "../../world-syntax";
import type { Parts } from "../context";
import type { State } from "../state";
import { type Marks, marking, setMarks } from "./marks";
import { names } from "./names";
import type { SearchAcrossFiles } from "./search";
import css from "./source.css" with { type: "text" };
import { forWriting } from "./writing";

/** Long enough for a scroll that has been asked for to have happened. */
const SETTLE_MS = 150;

const common: Extension = [
  EditorState.tabSize.of(8),
  EditorView.lineWrapping,
  controlCharacters,
  highlightSelectionMatches(),
];

function forReading(parts: Parts, name: string): Extension {
  const isWorld = name === parts.state.program.peek()?.worldFile;
  return [
    isWorld ? worldSyntax : [fortran, names(parts, name)],
    marking((line) => parts.setup.toggleBreakpoint({ file: name, line })),
    keymap.of([...searchKeymap, ...defaultKeymap]),
    EditorState.readOnly.of(true),
    EditorView.editorAttributes.of({ class: "reading" }),
    EditorView.contentAttributes.of({ "aria-label": "Source", inputmode: "none", tabindex: "0" }),
    EditorView.updateListener.of(({ selectionSet, state }) => {
      if (!selectionSet) return;
      const line = state.doc.lineAt(state.selection.main.head).number;
      parts.state.cursor.value = { file: name, line };
    }),
    EditorView.editorAttributes.compute(["selection"], ({ selection }) => ({
      class: selection.main.head > 0 ? "has-cursor" : "",
    })),
    highlightActiveLine(),
  ];
}

function marksIn({ view, executing, message, shownHeat, pointed }: State, name: string): Marks {
  const { callers = [], breakpoints = [] } = view.value ?? {};
  const current = executing.value;
  const related = message.value?.line ? [...callers, message.value.line] : callers;
  return {
    current: current?.file === name ? current : null,
    related: related.filter((each) => each.file === name).map(({ line }) => line),
    pointed: [pointed.value, pointed.value?.rule].find((each) => each?.file === name)?.line ?? null,
    runs: shownHeat.value.filter((each) => each.file === name),
    breakpoints: breakpoints.filter((each) => each.file === name),
  };
}

export class SourceEditor {
  private readonly view: EditorView;
  private readonly stopFollowing: () => void;
  private readonly resizes = new ResizeObserver(() => this.onResize());
  private height = 0;
  /** Each file keeps its state, and so its colouring and undo history, while others are shown. */
  private readonly states = new Map<string, EditorState>();
  /** `source` is the program or the draft that the file belongs to. */
  private shown: { name: string; source?: unknown } = { name: "" };
  private scrolledTo: unknown;
  /** False until the first scroll in a file, when the positions of its lines are only estimates. */
  private measured = false;
  private settling = 0;

  constructor(
    private readonly host: HTMLElement,
    private readonly parts: Parts,
    private readonly search: SearchAcrossFiles,
  ) {
    const root = host.attachShadow({ mode: "open" });
    this.view = new EditorView({ parent: root, root });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    this.resizes.observe(host);
    this.view.scrollDOM.addEventListener("scroll", () => this.findExecutingSoon());
    this.stopFollowing = effect(() => this.follow());
  }

  destroy(): void {
    this.stopFollowing();
    clearTimeout(this.settling);
    this.resizes.disconnect();
    this.view.destroy();
  }

  openSearch(): void {
    openSearchPanel(this.view);
  }

  private follow(): void {
    const { file, scrollTarget } = this.parts.state;
    this.showFile(file.value);
    this.showMarks(file.value);
    const target = scrollTarget.value;
    if (target && target !== this.scrolledTo && target.file === file.value) {
      this.scrolledTo = target;
      this.scrollTo(target.line, target.select);
    }
    this.findExecutingSoon();
  }

  private findExecutingSoon(): void {
    clearTimeout(this.settling);
    this.settling = setTimeout(() => {
      const { state } = this.parts;
      const current = state.executing.value;
      if (!current) state.executingHidden.value = false;
      if (!current || !this.host.clientHeight) return;
      const inView = this.isInView(current.line, this.view.scrollDOM.clientHeight);
      state.executingHidden.value = current.file !== this.shown.name || !inView;
    }, SETTLE_MS);
  }

  private isInView(line: number, viewHeight: number): boolean {
    const { top, bottom } = this.view.lineBlockAt(offsetOf(this.view.state.doc, line));
    const { scrollTop } = this.view.scrollDOM;
    return bottom > scrollTop && top < scrollTop + viewHeight;
  }

  /**
   * Keeps the last line that was asked for in view, unless the reader has scrolled away from it.
   * It has no size while another pane is shown in its place, and cannot scroll then.
   */
  private onResize(): void {
    const { file, scrollTarget, editing } = this.parts.state;
    const target = scrollTarget.value;
    const before = this.height;
    this.height = this.host.clientHeight;
    if (before === this.height || target?.file !== file.value || editing.value) return;
    if (before === 0 || this.isInView(target.line, before)) this.scrollTo(target.line, false);
  }

  private showFile(name: string): void {
    const { view, states, shown, parts } = this;
    const { editing, program } = parts.state;
    const source = editing.value ? parts.playground.timesOpened.value : program.value;
    if (source === shown.source && name === shown.name) return;
    if (source === shown.source) states.set(shown.name, view.state);
    else states.clear();
    const text = (parts.playground.editor.peek() ?? program.value)?.files[name] ?? "";
    // As in the compiler, a stray CR ends no line of a file that has line feeds.
    const doc = text.includes("\n") ? text.replaceAll("\r", "") : text;
    const mode = editing.value ? forWriting(parts, name) : forReading(parts, name);
    const extensions = [mode, common, this.search.extension];
    view.setState(states.get(name) ?? EditorState.create({ doc, extensions }));
    if (name === shown.name) this.scrolledTo = undefined;
    else view.scrollDOM.scrollTop = 0;
    this.shown = { name, source };
    this.measured = false;
    this.search.continueIn(view);
  }

  private showMarks(name: string): void {
    const { view } = this;
    const { state, playground } = this.parts;
    if (state.editing.value) {
      const problems = (playground.problems.value ?? []).filter((each) => each.file === name);
      const lints = problems.map((each) => lintOf(view.state.doc, each));
      view.dispatch(setDiagnostics(view.state, lints));
    } else {
      view.dispatch({ effects: setMarks.of(marksIn(state, name)) });
    }
  }

  /** A line that is already well inside the view stays put, so that stepping does not shake it. */
  private scrollTo(line: number, select: boolean): void {
    const { view } = this;
    const from = offsetOf(view.state.doc, line);
    const { top, height } = view.lineBlockAt(from);
    const { scrollTop, clientHeight } = view.scrollDOM;
    const visible = top >= scrollTop + height && top + 3 * height <= scrollTop + clientHeight;
    const stays = visible && view.inView && this.measured;
    view.dispatch({
      selection: select ? { anchor: from } : undefined,
      effects: stays ? [] : EditorView.scrollIntoView(from, { y: "center" }),
    });
    this.measured = true;
    if (select && this.parts.state.editing.value) view.focus();
  }
}
