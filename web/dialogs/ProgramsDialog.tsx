import { useSignal } from "@preact/signals";
import { Download, FileUp } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { chooseFiles } from "../dom";
import { autosave } from "../game/autosave";
import { takeFiles } from "../game/drop";
import { catalogue, download, type Entry, publisherOf, takeFromSite } from "../game/library";
import { openSaved, startProgram } from "../game/open";
import { game, messageOf } from "../game/state";
import { type SavedGame, savedGames } from "../storage/games";
import { backToGame, Dialog } from "./Dialog";

const GROUPS: { title: string; holds: (entry: Entry) => boolean }[] = [
  { title: "Built in", holds: ({ kind, historic }) => kind === "game" && !historic },
  { title: "Historic, from their unmodified sources", holds: ({ historic }) => historic },
  { title: "Examples of FORTRAN", holds: ({ kind, historic }) => kind !== "game" && !historic },
];

export function ProgramsDialog() {
  const entries = useSignal<Entry[] | null>(null);
  const games = useSignal<SavedGame[]>([]);
  const trouble = useSignal("");

  async function list(): Promise<void> {
    await autosave.value?.settled();
    games.value = await savedGames().catch(() => []);
    entries.value = await catalogue();
    await Promise.all(entries.value.map(takeFromSite));
    entries.value = await catalogue();
  }
  useEffect(() => {
    list().catch((error) => {
      trouble.value = messageOf(error);
    });
  }, []);

  return (
    <Dialog title="Programs">
      {!entries.value && <p>{trouble.value || "Loading…"}</p>}
      {GROUPS.map(({ title, holds }) => (
        <Group
          key={title}
          title={title}
          entries={entries.value?.filter(holds) ?? []}
          games={games.value}
        />
      ))}
      <div class="dialog-foot pinned">
        <p class="muted">
          Or drop files on the page: FORTRAN and its data, a world, a Chisel map, historic files.
        </p>
        <button type="button" onClick={() => chooseFiles(takeFiles)}>
          <FileUp class="icon" /> Choose files
        </button>
      </div>
    </Dialog>
  );
}

function Group(props: { title: string; entries: Entry[]; games: SavedGame[] }) {
  const { title, entries, games } = props;
  if (entries.length === 0) return null;
  const lacking = entries.filter(({ missing }) => missing.length > 0);
  const publishers = [...new Set(lacking.map(publisherOf))].join(" and ");
  return (
    <>
      <div class="group">
        <h3>{title}</h3>
        {publishers && (
          <p class="muted">They are downloaded from {publishers}, and checked by hash.</p>
        )}
      </div>
      <ul class="rows">
        {entries.map((entry) => (
          <Row
            key={entry.name}
            entry={entry}
            last={games.find(({ program }) => program === entry.name)}
          />
        ))}
      </ul>
    </>
  );
}

/** `last` is the game of this program that was played last. */
function Row({ entry, last }: { entry: Entry; last: SavedGame | undefined }) {
  const progress = useSignal<number | null>(null);
  const trouble = useSignal("");
  const row = useRef<HTMLLIElement>(null);
  const lacking = entry.missing.length > 0;
  const playing = game.value?.program.name === entry.name && !game.value.program.own;
  const unfinished = entry.kind === "game" && last?.turn && !last.finished ? last : null;
  const start = entry.kind === "game" ? "Play" : "Run";
  const verb = lacking ? "Download" : unfinished ? "Continue" : start;

  async function choose(): Promise<void> {
    if (progress.value !== null) return;
    trouble.value = "";
    try {
      if (lacking) {
        await download(entry, (fraction) => {
          progress.value = fraction;
        });
      }
      if (!row.current) return; // The player has closed the list and moved on.
      backToGame();
      await (unfinished ? openSaved(unfinished.id) : startProgram(entry.name));
    } catch (error) {
      trouble.value = messageOf(error);
    } finally {
      progress.value = null;
    }
  }

  return (
    <li ref={row}>
      <div class="about">
        <strong>{entry.title}</strong>
        {playing && <span class="badge">Playing</span>}
        <p class="muted">{entry.description}</p>
      </div>
      <button
        type="button"
        class={lacking ? "" : "primary"}
        aria-label={`${verb} ${entry.title}`}
        onClick={choose}
      >
        {lacking && <Download class="icon" />} {verb}
      </button>
      {progress.value !== null && <progress aria-label="Downloading" value={progress.value} />}
      {trouble.value && (
        <p class="error muted" role="alert">
          {trouble}
        </p>
      )}
    </li>
  );
}
