import { useSignal } from "@preact/signals";
import { Upload } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useFileOpener } from "../app/open-files";
import { useSaves } from "../app/saves";
import { chooseFiles } from "../dom";
import { messageOf } from "../errors";
import { causeOf } from "../storage/database";
import { isPersistent } from "../storage/persistence";
import type { Entry } from "../storage/saved-games";
import { Dialog } from "./Dialog";
import { SavedGameRow } from "./SavedGameRow";

export function SavesDialog() {
  const saves = useSaves();
  const entries = useSignal<ReadonlyMap<string, Entry> | null>(null);
  const error = useSignal("");
  const persistent = useSignal(false);

  /** Waits for a change, if any, and lists the games afresh. */
  async function refresh(change?: Promise<void>): Promise<void> {
    try {
      await change;
      error.value = "";
    } catch (cause) {
      error.value = cause instanceof DOMException ? `${causeOf(cause)}.` : messageOf(cause);
    }
    await list();
  }

  async function list(): Promise<void> {
    const listed = await saves.games.list();
    // Rows keep their places while the dialog is open, so that none moves under a finger.
    const isDeleted = (entry: Entry) => Number(entry.state === "deleted");
    const rows = new Map(entries.peek());
    const ids = new Set(listed.map(({ id }) => id));
    for (const id of rows.keys()) if (!ids.has(id)) rows.delete(id);
    for (const entry of listed.toSorted((a, b) => isDeleted(a) - isDeleted(b))) {
      rows.set(entry.id, entry);
    }
    entries.value = rows;
    persistent.value = await isPersistent();
  }
  useEffect(() => {
    void list();
    // An upload or a paste may still be under way.
    return saves.games.listen(({ kind }) => kind === "written" && void list());
  }, []);

  const upload = useFileOpener().openSaves;
  const failure = saves.games.failure.value;
  const problem = error.value || (failure ? `${causeOf(failure)}.` : "");
  return (
    <Dialog title="Saved games">
      {entries.value?.size === 0 && (
        <p>There are no saved games yet. A game is saved after each turn.</p>
      )}
      <ul class="rows" hidden={!entries.value?.size}>
        {[...(entries.value?.values() ?? [])].map((entry) => (
          <SavedGameRow
            key={entry.id}
            entry={entry}
            parent={entry.parent && entries.value?.get(entry.parent.id)}
            refresh={refresh}
          />
        ))}
      </ul>
      <div class="dialog-foot pinned">
        {problem ? (
          <p class="error" role="alert">
            {problem}
          </p>
        ) : (
          <p class="muted">
            {persistent.value
              ? "Each turn is saved in this browser. Download a game to take it elsewhere."
              : "A browser may clear its storage. Download a game to keep it for good."}
          </p>
        )}
        <button type="button" onClick={() => chooseFiles(upload)}>
          <Upload class="icon" /> Upload a save
        </button>
      </div>
    </Dialog>
  );
}
