import { GitBranch } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { useSaves } from "../app/saves";
import { useController } from "../game/context";
import { askForPersistence } from "../storage/persistence";
import { nameOf } from "../storage/saved-game";
import type { Entry } from "../storage/saved-games";
import { turnInWords } from "../words";
import { backToGame } from "./Dialog";
import { StoredRow } from "./StoredRow";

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
  const { id } = entry;
  return (
    <StoredRow
      name={nameOf(entry)}
      isDeleted={entry.state === "deleted"}
      open={() => {
        backToGame();
        void controller.openSaved(id);
      }}
      rename={(name) => {
        askForPersistence();
        refresh(saves.games.rename(id, name));
      }}
      download={() => refresh(saves.download(id))}
      remove={() => refresh(saves.games.delete(id))}
      undelete={() => refresh(saves.games.undelete(id))}
    >
      <About entry={entry} parent={parent} isOpen={id === saves.games.open.value?.id} />
    </StoredRow>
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
