/** What the editor has while a draft is being written. */
import { defaultKeymap, history, historyKeymap, insertTab } from "@codemirror/commands";
import { searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { Parts } from "../context";
import { fortran } from "./fortran";

export function forWriting({ playground }: Parts, name: string): Extension {
  const run = () => {
    void playground.run();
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
      if (docChanged) playground.setText(name, state.doc.toString());
    }),
  ];
}
