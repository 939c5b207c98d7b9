/** What is drawn over the source: the executing statement, the shading and the breakpoints. */
import { type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  type BlockInfo,
  Decoration,
  EditorView,
  GutterMarker,
  gutter,
  lineNumbers,
} from "@codemirror/view";
import type { Breakpoint, LineRuns, Place } from "../../protocol/inspector_types";

/** All within the file that is shown. */
export interface Marks {
  readonly current: Place | null;
  /** Callers, and a line that a message refers to. */
  readonly related: readonly number[];
  readonly pointed: number | null;
  readonly runs: readonly LineRuns[];
  readonly breakpoints: readonly Breakpoint[];
}

const NO_MARKS: Marks = { current: null, related: [], pointed: null, runs: [], breakpoints: [] };
export const setMarks = StateEffect.define<Marks>();

const marks = StateField.define<Marks>({
  create: () => NO_MARKS,
  update: (before, { effects }) => effects.find((effect) => effect.is(setMarks))?.value ?? before,
});

/** The least number of runs for each shade. */
const SHADES = [1, 3, 10, 100];

class Marker extends GutterMarker {
  constructor(
    readonly kind: string,
    readonly text: string,
    readonly title: string,
  ) {
    super();
  }

  override eq(other: Marker): boolean {
    return other.title === this.title;
  }

  override toDOM(): Node {
    const { kind: className, text: textContent, title } = this;
    return Object.assign(document.createElement("span"), { className, textContent, title });
  }
}

const startOf = (text: Text, line: number) => text.line(Math.min(line, text.lines)).from;

const lineClasses = EditorView.decorations.compute([marks], (state) => {
  const { current, related, pointed, runs } = state.field(marks);
  const at = (line: number, attributes: Record<string, string>) =>
    Decoration.line({ attributes }).range(startOf(state.doc, line));
  const lines = [
    ...runs.map(({ line, runs: n }) =>
      at(line, { class: `ran-${SHADES.findLastIndex((least) => n >= least)}` }),
    ),
    ...related.map((line) => at(line, { class: "related" })),
  ];
  if (pointed) lines.push(at(pointed, { class: "pointed" }));
  if (current) {
    lines.push(at(current.line, { "aria-current": "step" }));
    for (let line = current.line; line <= current.lastLine; line++)
      lines.push(at(line, { class: "current" }));
  }
  return Decoration.set(lines, true);
});

function markers(view: EditorView, choose: (shown: Marks) => (readonly [number, Marker])[]) {
  const placed = choose(view.state.field(marks));
  return RangeSet.of(
    placed.map(([line, marker]) => marker.range(startOf(view.state.doc, line))),
    true,
  );
}

const brief = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 });

function breakpointMarker({ condition, error }: Breakpoint): Marker {
  if (error !== null) return new Marker("breakpoint disabled", "", `Off: ${error}`);
  if (condition) return new Marker("breakpoint conditional", "", `Stops if ${condition}`);
  return new Marker("breakpoint", "", "Breakpoint");
}

export function marking(onGutterClick: (line: number) => void): Extension {
  const domEventHandlers = {
    click(view: EditorView, { from }: BlockInfo) {
      onGutterClick(view.state.doc.lineAt(from).number);
      return true;
    },
  };
  return [
    marks,
    lineClasses,
    gutter({
      class: "breakpoints",
      domEventHandlers,
      renderEmptyElements: true,
      markers: (view) =>
        markers(view, ({ breakpoints }) =>
          breakpoints.map((each) => [each.line, breakpointMarker(each)]),
        ),
    }),
    lineNumbers({ domEventHandlers }),
    gutter({
      class: "runs",
      markers: (view) =>
        markers(view, ({ runs }) =>
          runs.map(({ line, runs: n }) => [
            line,
            new Marker("", `${brief.format(n)}×`, `Runs in this turn: ${n}`),
          ]),
        ),
    }),
  ];
}
