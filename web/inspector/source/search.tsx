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
import { useInspector } from "../context";

export class SearchAcrossFiles {
  /** Null while the search is closed. */
  readonly query = signal<SearchQuery | null>(null);
  /** Whether to go to the first match in the next file that is shown. */
  wantsMatch = false;

  readonly extension: Extension = [
    search({ top: true }),
    EditorView.updateListener.of(({ state, transactions }) => {
      if (!transactions.length) return;
      this.query.value = searchPanelOpen(state) ? getSearchQuery(state) : null;
    }),
  ];

  /** Call as soon as the editor has been given another file. */
  continueIn(editor: EditorView): void {
    const query = this.query.peek();
    if (!query) {
      closeSearchPanel(editor);
      return;
    }
    if (!searchPanelOpen(editor.state)) {
      // Opening takes the focus, which may be on Step.
      const focused = document.activeElement;
      openSearchPanel(editor);
      if (focused instanceof HTMLElement && !this.wantsMatch) focused.focus();
    }
    editor.dispatch({ effects: setSearchQuery.of(query) });
    if (this.wantsMatch) findNext(editor);
    this.wantsMatch = false;
  }
}

export function FoundElsewhere({ search }: { search: SearchAcrossFiles }) {
  const { state, playground } = useInspector();
  const { file } = state;
  const { files = {} } = playground.editor.value ?? state.program.value ?? {};
  const wanted = search.query.value;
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
            search.wantsMatch = true;
            file.value = name;
          }}
        >
          {name}
        </button>
      ))}
    </p>
  );
}
