import { useSignal } from "@preact/signals";
import { Download, FileUp } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { useFileOpener } from "../app/open-files";
import { useSaves } from "../app/saves";
import { chooseFiles } from "../dom";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { publisherOf } from "../game/library";
import type { Entry } from "../protocol/library";
import type { Entry as SavedGame } from "../storage/saved-games";
import { backToGame, Dialog } from "./Dialog";

const GROUPS: { title: string; includes: (entry: Entry) => boolean }[] = [
  { title: "Built in", includes: ({ kind, historic }) => kind === "game" && !historic },
  { title: "Historic, from their unmodified sources", includes: ({ historic }) => historic },
  { title: "Examples of FORTRAN", includes: ({ kind, historic }) => kind !== "game" && !historic },
];

export function ProgramsDialog() {
  const [controller, saves, { openFiles }] = [useController(), useSaves(), useFileOpener()];
  const entries = useSignal<readonly Entry[] | null>(null);
  const games = useSignal<SavedGame[]>([]);
  const failure = useSignal("");

  async function list(): Promise<void> {
    const { library } = controller;
    games.value = (await saves.games.list()).filter(({ state }) => state !== "deleted");
    entries.value = await library.entries();
    await Promise.all(entries.value.map((entry) => library.takeFromSite(entry)));
    entries.value = await library.entries();
  }
  useEffect(() => {
    list().catch((error) => {
      failure.value = messageOf(error);
    });
  }, []);

  return (
    <Dialog title="Programs">
      {!entries.value && <p>{failure.value || "Loading…"}</p>}
      {GROUPS.map(({ title, includes }) => (
        <Group
          key={title}
          title={title}
          entries={entries.value?.filter(includes) ?? []}
          games={games.value}
        />
      ))}
      <div class="dialog-foot pinned">
        <p class="muted">
          Or drop files on the page: FORTRAN and its data, a world, a Chisel map, historic files.
        </p>
        <button type="button" onClick={() => chooseFiles(openFiles)}>
          <FileUp class="icon" /> Choose files
        </button>
      </div>
    </Dialog>
  );
}

function Group(props: { title: string; entries: Entry[]; games: SavedGame[] }) {
  const { title, entries, games } = props;
  if (entries.length === 0) return null;
  const incomplete = entries.filter(({ missing }) => missing.length > 0);
  const publishers = [...new Set(incomplete.map(publisherOf))].join(" and ");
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
  const controller = useController();
  const program = controller.game.value?.program;
  const progress = useSignal<number | null>(null);
  const failure = useSignal("");
  const row = useRef<HTMLLIElement>(null);
  const needsFiles = entry.missing.length > 0;
  const playing = program?.name === entry.name && !program.own;
  const unfinished =
    entry.kind === "game" && last && last.lastTurn !== 0 && !last.finished ? last : null;
  const start = entry.kind === "game" ? "Play" : "Run";
  const verb = needsFiles ? "Download" : unfinished ? "Continue" : start;

  async function choose(): Promise<void> {
    if (progress.value !== null) return;
    failure.value = "";
    try {
      if (needsFiles) {
        await controller.library.download(entry, (fraction) => {
          progress.value = fraction;
        });
      }
      if (!row.current) return; // The player has closed the list and moved on.
      backToGame();
      await (unfinished
        ? controller.openSaved(unfinished.id)
        : controller.startProgram(entry.name));
    } catch (error) {
      failure.value = messageOf(error);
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
        class={needsFiles ? "" : "primary"}
        aria-label={`${verb} ${entry.title}`}
        onClick={choose}
      >
        {needsFiles && <Download class="icon" />} {verb}
      </button>
      {progress.value !== null && <progress aria-label="Downloading" value={progress.value} />}
      {failure.value && (
        <p class="error muted" role="alert">
          {failure}
        </p>
      )}
    </li>
  );
}
