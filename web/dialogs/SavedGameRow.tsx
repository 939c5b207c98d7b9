import { useSignal } from "@preact/signals";
import { Download, GitBranch, Pencil, Trash2 } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { useSaves } from "../app/saves";
import { once } from "../double-clicks";
import { useController } from "../game/context";
import { askForPersistence } from "../storage/persistence";
import { nameOf } from "../storage/saved-game";
import type { Entry } from "../storage/saved-games";
import { turnInWords } from "../words";
import { backToGame } from "./Dialog";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  readonly entry: Entry;
  /** The game that it branched from, if that is still listed. */
  readonly parent: Entry | undefined;
  refresh(change: Promise<void>): void;
}

export function SavedGameRow({ entry, parent, refresh }: Props) {
  const controller = useController();
  const saves = useSaves();
  const renaming = useSignal(false);
  const row = useRef<HTMLLIElement>(null);
  const nextFocus = useRef("");
  const { id } = entry;
  const name = nameOf(entry);
  const isDeleted = entry.state === "deleted";

  // The control that had the focus is gone, so its successor takes it.
  useLayoutEffect(() => {
    if (nextFocus.current) row.current?.querySelector<HTMLElement>(nextFocus.current)?.focus();
    nextFocus.current = "";
  }, [renaming.value, isDeleted]);

  function endRenaming(newName?: string): void {
    nextFocus.current = "[title=Rename]";
    renaming.value = false;
    if (newName === undefined || newName === name) return;
    askForPersistence();
    refresh(saves.games.rename(id, newName));
  }

  function change(made: Promise<void>): void {
    nextFocus.current = "button";
    refresh(made);
  }

  function open(): void {
    backToGame();
    void controller.openSaved(id);
  }

  const tool = (verb: string, Icon: typeof Pencil, run: () => void) => (
    <button
      type="button"
      class="quiet"
      title={verb}
      aria-label={`${verb} ${name}`}
      onClick={once(run)}
    >
      <Icon class="icon" />
    </button>
  );

  if (renaming.value) {
    return (
      <li ref={row} class="saved">
        <NameField name={name} onEnd={endRenaming} />
      </li>
    );
  }
  return (
    <li ref={row} class={isDeleted ? "saved deleted" : "saved"}>
      <About entry={entry} parent={parent} isOpen={id === saves.games.open.value?.id} />
      <button
        type="button"
        aria-label={isDeleted ? `Undo deleting ${name}` : `Open ${name}`}
        onClick={once(isDeleted ? () => change(saves.games.undelete(id)) : open)}
      >
        {isDeleted ? "Undo" : "Open"}
      </button>
      <div class="tools">
        {isDeleted ? (
          <span role="status">Deleted</span>
        ) : (
          <>
            {tool("Rename", Pencil, () => {
              renaming.value = true;
            })}
            {tool("Download", Download, () => refresh(saves.download(id)))}
            {tool("Delete", Trash2, () => change(saves.games.delete(id)))}
          </>
        )}
      </div>
    </li>
  );
}

/** A record of the first release does not have it, so Python reads it from the save. */
function useLastTurn({ id, lastTurn }: Entry): number | undefined {
  const saves = useSaves();
  const [counted, setCounted] = useState<number>();
  useEffect(() => {
    // A save that cannot be read says so when it is opened.
    if (lastTurn === undefined) saves.countTurns(id).then(setCounted, () => {});
  }, [id, lastTurn]);
  return lastTurn ?? counted;
}

function About({ entry, parent, isOpen }: Omit<Props, "refresh"> & { isOpen: boolean }) {
  const name = nameOf(entry);
  const lastTurn = useLastTurn(entry);
  const facts = [
    !name.startsWith(entry.title) && entry.title,
    entry.finished ? "Ended" : entry.room,
    lastTurn !== undefined && turnInWords(lastTurn),
  ];
  return (
    <div class="about">
      <strong>{name}</strong>
      {isOpen && <span class="badge">Playing</span>}
      {entry.state === "unsaved" && <span class="badge error">Not saved</span>}
      <p class="muted">
        {facts.filter(Boolean).join(" · ")} ·{" "}
        <span class="unbroken">{WHEN.format(entry.played)}</span>
      </p>
      {entry.parent && (
        <p class="muted branch">
          <GitBranch class="icon" />
          <span>
            Branched from “{parent ? nameOf(parent) : entry.parent.name}”{" "}
            {entry.parent.turn !== null && (
              <span class="unbroken">at turn {entry.parent.turn}</span>
            )}
          </span>
        </p>
      )}
    </div>
  );
}

export function NameField({ name, onEnd }: { name: string; onEnd(newName?: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    onEnd(field.current?.value.trim());
  }

  function cancelOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault(); // or the dialog would close
    onEnd();
  }

  return (
    <form onSubmit={submit} onKeyDown={cancelOnEscape}>
      <input ref={field} aria-label="Name" defaultValue={name} maxLength={80} />
      <button type="submit" class="primary">
        Rename
      </button>
      <button type="button" onClick={() => onEnd()}>
        Cancel
      </button>
    </form>
  );
}
