/** The titles that a program's notes give to parts of its source, drawn between its lines. */
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, ViewPlugin, WidgetType } from "@codemirror/view";
import type { ReadonlySignal } from "@preact/signals";
import { offsetOf } from "../../diagnostics";
import type { Routine } from "../../protocol/inspector_types";

const HEIGHT = 28;

class Title extends WidgetType {
  constructor(private readonly text: string) {
    super();
  }

  override get estimatedHeight(): number {
    return HEIGHT;
  }

  override eq(other: Title): boolean {
    return other.text === this.text;
  }

  toDOM(): HTMLElement {
    const title = document.createElement("h3");
    return Object.assign(title, { className: "section-title", textContent: this.text });
  }
}

const setSections = StateEffect.define<Routine[]>();

const titles = StateField.define({
  create: () => Decoration.none,
  update(decorations, { effects, state }) {
    const listed = effects.find((effect) => effect.is(setSections))?.value as Routine[] | undefined;
    const ranges = listed?.map(({ name, line }) => {
      const title = Decoration.widget({ widget: new Title(name), block: true, side: -1 });
      return title.range(offsetOf(state.doc, line));
    });
    return ranges ? Decoration.set(ranges, true) : decorations;
  },
  provide: (field) => EditorView.decorations.from(field),
});

const theme = EditorView.theme({
  ".section-title": {
    boxSizing: "border-box",
    minHeight: `${HEIGHT}px`,
    margin: 0,
    padding: "var(--space-1) var(--space-2)",
    borderTop: "1px solid var(--line)",
    color: "var(--teal)",
    font: "600 var(--text-small) / 1.45 var(--font-ui)",
  },
});

/** The outline comes after the source does, and a view cannot be changed while it is being made. */
export function sections(
  outline: ReadonlySignal<readonly Routine[] | null>,
  file: string,
): Extension {
  const following = ViewPlugin.define((view) => {
    let shown = true;
    const unsubscribe = outline.subscribe((headings) => {
      const listed = (headings ?? []).filter((each) => each.isSection && each.file === file);
      queueMicrotask(() => shown && view.dispatch({ effects: setSections.of(listed) }));
    });
    return {
      destroy() {
        shown = false;
        unsubscribe();
      },
    };
  });
  return [titles, theme, following];
}
