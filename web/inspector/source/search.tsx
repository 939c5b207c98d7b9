/** CodeMirror searches the file on show. This carries the search to the program's other files. */
import {
  closeSearchPanel,
  findNext,
  getSearchQuery,
  openSearchPanel,
  type SearchQuery,
  search,
  searchPanelOpen,
  setSearchQuery,
} from "@codemirror/search";
import { type Extension, Text } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { file } from "../state";

/** Null while the search is closed. */
const query = signal<SearchQuery | null>(null);
let wantsMatch = false;

export const searching: Extension = [
  search({ top: true }),
  EditorView.updateListener.of(({ state, transactions }) => {
    if (transactions.length) query.value = searchPanelOpen(state) ? getSearchQuery(state) : null;
  }),
];

/** Call as soon as the editor has been given another file. */
export function carrySearch(editor: EditorView): void {
  const carried = query.peek();
  if (!carried) {
    closeSearchPanel(editor);
    return;
  }
  if (!searchPanelOpen(editor.state)) {
    // Opening takes the focus, which may be on Step.
    const focused = document.activeElement;
    openSearchPanel(editor);
    if (focused instanceof HTMLElement && !wantsMatch) focused.focus();
  }
  editor.dispatch({ effects: setSearchQuery.of(carried) });
  if (wantsMatch) findNext(editor);
  wantsMatch = false;
}

export function FoundElsewhere({ files }: { files: Readonly<Record<string, string>> }) {
  const wanted = query.value;
  if (!wanted?.valid) return null;
  const holds = (text: string) => !wanted.getCursor(Text.of(text.split("\n"))).next().done;
  const names = Object.keys(files).filter(
    (name) => name !== file.value && holds(files[name] ?? ""),
  );
  if (names.length === 0) return null;
  return (
    <p class="found-elsewhere">
      <span class="muted">Found in</span>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          class="link"
          onClick={() => {
            wantsMatch = true;
            file.value = name;
          }}
        >
          {name}
        </button>
      ))}
    </p>
  );
}
