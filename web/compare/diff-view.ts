/** CodeMirror's merge view, of the changes that Python found. Its styles need a shadow root. */
import { defaultKeymap } from "@codemirror/commands";
import { Change, diff, MergeView, unifiedMergeView } from "@codemirror/merge";
import { searchKeymap } from "@codemirror/search";
import { Compartment, EditorState, type Extension, Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, WidgetType } from "@codemirror/view";
import { controlCharacters } from "../control-characters";
import { fortran } from "../fortran";
import type { FilePair, Listing } from "../protocol/compare";
import css from "./diff-view.css" with { type: "text" };

const hasRoom = matchMedia("(width >= 56rem)");
/** The merge view marks the characters that differ only in a change of up to so many. */
const MAX_REFINED = 20_000;

const present = new Compartment();

class FileName extends WidgetType {
  constructor(private readonly name: string) {
    super();
  }

  toDOM(): HTMLElement {
    const { name } = this;
    return Object.assign(document.createElement("div"), { className: "file", textContent: name });
  }
}

interface Refined {
  readonly parts: readonly Change[];
  readonly isWhole: boolean;
}

/** With an empty last line, so that every change is of whole lines. */
const textOf = ({ lines }: Listing) => Text.of([...lines, ""]);

/** Python's changes, each cut down to the characters that differ if most are the same. */
function changesOf({ changes }: FilePair, left: Text, right: Text): Refined[] {
  return changes.map(([a, aEnd, b, bEnd]) => {
    const [fromA, toA] = [left.line(a + 1).from, left.line(aEnd + 1).from];
    const [fromB, toB] = [right.line(b + 1).from, right.line(bEnd + 1).from];
    const whole = { parts: [new Change(fromA, toA, fromB, toB)], isWhole: true };
    const size = toA - fromA + toB - fromB;
    if (size > MAX_REFINED) return whole;
    const [before, after] = [left.sliceString(fromA, toA), right.sliceString(fromB, toB)];
    const inner = diff(before, after, { scanLimit: 500 });
    const kept = inner.reduceRight(
      (text, each) => text.slice(0, each.fromA) + text.slice(each.toA),
      before,
    );
    if (4 * inked(kept) < inked(before) + inked(after) || inner.length === 0) return whole;
    const parts = inner.map(
      (each) =>
        new Change(each.fromA + fromA, each.toA + fromA, each.fromB + fromB, each.toB + fromB),
    );
    return { parts, isWhole: false };
  });
}

const inked = (text: string) => text.replace(/\s/g, "").length;

function reading(pair: FilePair, listing: Listing, doc: Text): Extension {
  const headings = Object.entries(listing.names.length > 1 ? listing.starts : {}).map(
    ([name, line]) =>
      Decoration.widget({ widget: new FileName(name), block: true, side: -1 }).range(
        doc.line(line + 1).from,
      ),
  );
  // The gutter asks for a row of nines, to find its width.
  const formatNumber = (line: number) =>
    String(line > doc.lines ? line : (listing.numbers[line - 1] ?? ""));
  return [
    pair.form === "fortran" ? fortran : [],
    lineNumbers({ formatNumber }),
    EditorView.decorations.of(Decoration.set(headings, true)),
    present.of([]),
    controlCharacters,
    keymap.of([...searchKeymap, ...defaultKeymap]),
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ inputmode: "none", tabindex: "0" }),
  ];
}

const named = (label: string) => EditorView.contentAttributes.of({ "aria-label": label });

/** Each span is of lines, from its first up to its end, counting from 0. */
function withClass(name: string, doc: Text, spans: readonly (readonly [number, number])[]) {
  const decoration = Decoration.line({ class: name });
  const lines = spans.flatMap(([first, end]) =>
    Array.from({ length: end - first }, (_, index) =>
      decoration.range(doc.line(first + index + 1).from),
    ),
  );
  return EditorView.decorations.of(Decoration.set(lines));
}

export class DiffView {
  private readonly root: ShadowRoot;
  private shown: { pair: FilePair; showsAll: boolean } | null = null;
  private index = 0;
  private view: MergeView | EditorView | null = null;

  constructor(host: HTMLElement) {
    this.root = host.attachShadow({ mode: "open" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.root.adoptedStyleSheets = [sheet];
    hasRoom.addEventListener("change", this.redraw);
  }

  destroy(): void {
    hasRoom.removeEventListener("change", this.redraw);
    this.view?.destroy();
  }

  show(pair: FilePair, showsAll: boolean): void {
    const { root } = this;
    this.shown = { pair, showsAll };
    this.view?.destroy();
    const [left, right] = [textOf(pair.left), textOf(pair.right)];
    const refined = changesOf(pair, left, right);
    const changes = refined.flatMap(({ parts }) => parts);
    // Where whole lines differ, marking their characters would only make them harder to read.
    const close = pair.changes.filter((_, index) => !refined[index]?.isWhole);
    const first = [
      reading(pair, pair.left, left),
      withClass(
        "close",
        left,
        close.map(([a, aEnd]) => [a, aEnd]),
      ),
    ];
    const second = [
      reading(pair, pair.right, right),
      withClass(
        "close",
        right,
        close.map(([, , b, bEnd]) => [b, bEnd]),
      ),
    ];
    const config = {
      diffConfig: { override: () => changes },
      ...(showsAll ? {} : { collapseUnchanged: { margin: 4, minSize: 5 } }),
    };
    if (hasRoom.matches) {
      const a = { doc: left, extensions: [first, named("The first program")] };
      const b = { doc: right, extensions: [second, named("The second program")] };
      this.view = new MergeView({ ...config, a, b, parent: root, root });
      return;
    }
    const unified = unifiedMergeView({
      ...config,
      original: left,
      mergeControls: false,
      deletedChunkMaxLines: left.lines,
      syntaxHighlightDeletionsMaxLength: 200_000,
    });
    const label = "The second program, with the lines that only the first has";
    const extensions = [second, named(label), unified];
    this.view = new EditorView({ doc: right, extensions, parent: root, root });
  }

  /** Marks a change, and scrolls to its first line. */
  goTo(index: number): void {
    const { view } = this;
    this.index = index;
    const change = this.shown?.pair.changes[index];
    if (!view || !change) return;
    const [a, aEnd, b, bEnd] = change;
    const right = view instanceof MergeView ? view.b : view;
    if (view instanceof MergeView) mark(view.a, a, aEnd);
    mark(right, b, bEnd);
    // The line before it, since what only the first program has is drawn above its own first line.
    const { from } = right.state.doc.line(Math.max(b, 1));
    if (b === 0) (view instanceof MergeView ? view.dom : view.scrollDOM).scrollTop = 0;
    else right.dispatch({ effects: EditorView.scrollIntoView(from, { y: "start", yMargin: 112 }) });
  }

  private readonly redraw = (): void => {
    if (!this.shown) return;
    this.show(this.shown.pair, this.shown.showsAll);
    this.goTo(this.index);
  };
}

function mark(view: EditorView, first: number, end: number): void {
  const { doc } = view.state;
  view.dispatch({
    effects: present.reconfigure(withClass("present", doc, [[first, end]])),
    selection: { anchor: doc.line(first + 1).from },
  });
}
