/** Prose wraps, with a hanging indent. A row of a map keeps its shape, and scrolls instead. */
import { Decoration, EditorView, MatchDecorator, ViewPlugin } from "@codemirror/view";

const row = Decoration.line({ class: "cm-map-row" });

/** A world's row has no two letters together, and a Chisel map's ends in a wall or a door. */
const rows = new MatchDecorator({
  regexp: /^(?!.*[a-z]{2}).+|^.*[#|=]\s*$/gi,
  decorate: (add, from) => add(from, from, row),
});

export const wrapping = [
  EditorView.lineWrapping,
  ViewPlugin.define(
    (view) => ({
      marks: rows.createDeco(view),
      update(update) {
        if (update.docChanged || update.viewportChanged) this.marks = rows.createDeco(view);
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
  EditorView.theme({
    ".cm-content": { minWidth: "0" },
    ".cm-line": { paddingLeft: "calc(6px + 4ch)", textIndent: "-4ch" },
    ".cm-map-row": { whiteSpace: "pre" },
  }),
];
