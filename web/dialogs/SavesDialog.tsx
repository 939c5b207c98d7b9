import { useSignal } from "@preact/signals";
import { Download, Pencil, Trash2, Upload } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { fromBase64, toBase64 } from "../bytes";
import { chooseFiles, SAVE_SUFFIX, saveAs } from "../dom";
import { autosave } from "../game/autosave";
import { takeSaves } from "../game/drop";
import { engine } from "../game/engine";
import { openSaved } from "../game/open";
import { messageOf, turnsInWords } from "../game/state";
import { deleteGame, readGame, renameGame, type SavedGame, savedGames } from "../storage/games";
import { backToGame, Dialog } from "./Dialog";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function SavesDialog() {
  const games = useSignal<SavedGame[] | null>(null);
  const trouble = useSignal("");

  /** Makes a change, if any, and lists the games afresh. */
  async function after(change?: Promise<void>): Promise<void> {
    try {
      await change;
      games.value = await savedGames();
    } catch (error) {
      trouble.value = `This browser’s storage cannot be used. ${messageOf(error)}`;
    }
  }
  useEffect(() => void after(autosave.value?.settled()), []);

  return (
    <Dialog title="Saved games">
      {trouble.value && (
        <p class="error" role="alert">
          {trouble}
        </p>
      )}
      {games.value?.length === 0 && <p>There are no saved games yet.</p>}
      <ul class="rows" hidden={!games.value?.length}>
        {games.value?.map((saved) => (
          <Row key={saved.id} saved={saved} after={after} />
        ))}
      </ul>
      <div class="dialog-foot pinned">
        <p class="muted">
          Every game is saved in this browser after each turn. Download one to keep it for good.
        </p>
        <button type="button" onClick={() => chooseFiles(takeSaves)}>
          <Upload class="icon" /> Upload a save
        </button>
      </div>
    </Dialog>
  );
}

async function downloadGame(id: string, name: string): Promise<void> {
  const pieces = new Blob(await readGame(id));
  // One that Python cannot read is given as it is: it may yet be mended.
  const compact = engine.call<string>("opening.shareable", { save: await toBase64(pieces) });
  saveAs(name + SAVE_SUFFIX, await compact.then(fromBase64, () => pieces));
}

function Row({ saved, after }: { saved: SavedGame; after: (change: Promise<void>) => void }) {
  const mode = useSignal<"showing" | "renaming" | "deleting">("showing");
  const row = useRef<HTMLLIElement>(null);
  const touched = useRef(false);
  const name = saved.name ?? saved.title;
  const becomes = (next: typeof mode.value) => () => {
    touched.current = true;
    mode.value = next;
  };
  // The control that had the focus is gone, so its successor takes it.
  useLayoutEffect(() => {
    if (!touched.current) return;
    const control = row.current?.querySelector<HTMLElement>("input, button");
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }, [mode.value]);

  function rename(event: SubmitEvent): void {
    event.preventDefault();
    after(renameGame(saved.id, row.current?.querySelector("input")?.value.trim() ?? ""));
    mode.value = "showing";
  }

  function remove(): void {
    row.current?.closest("dialog")?.querySelector("button")?.focus();
    after(deleteGame(saved.id));
  }

  const cancel = (
    <button type="button" onClick={becomes("showing")}>
      Cancel
    </button>
  );
  const tool = (verb: string, Icon: typeof Pencil, run: () => void) => (
    <button type="button" class="quiet" title={verb} aria-label={`${verb} ${name}`} onClick={run}>
      <Icon class="icon" />
    </button>
  );
  const facts = [
    saved.name && saved.title,
    saved.finished ? "Ended" : saved.room,
    turnsInWords(saved.turn),
    WHEN.format(saved.played),
  ];
  return (
    <li ref={row} class="saved">
      {mode.value === "renaming" ? (
        <form onSubmit={rename}>
          <input aria-label="Name" defaultValue={name} maxLength={80} />
          <button type="submit" class="primary">
            Rename
          </button>
          {cancel}
        </form>
      ) : (
        <div class="about">
          <strong>{name}</strong>
          {saved.id === autosave.value?.id && <span class="badge">Playing</span>}
          <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
        </div>
      )}
      {mode.value === "deleting" && (
        <>
          {cancel}
          <button type="button" class="primary" onClick={remove}>
            Delete for good
          </button>
        </>
      )}
      {mode.value === "showing" && (
        <>
          <button
            type="button"
            aria-label={`Open ${name}`}
            onClick={() => {
              backToGame();
              void openSaved(saved.id);
            }}
          >
            Open
          </button>
          {tool("Rename", Pencil, becomes("renaming"))}
          {tool("Download", Download, () => after(downloadGame(saved.id, name)))}
          {tool("Delete", Trash2, becomes("deleting"))}
        </>
      )}
    </li>
  );
}
