import { useSignal } from "@preact/signals";
import { Download, DraftingCompass, FilePlus, FileUp, GitCompareArrows } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { OPEN_GAME, openComparison } from "../app/comparison";
import { useFileOpener } from "../app/open-files";
import type { PanelName } from "../app/panel";
import { useSaves } from "../app/saves";
import { useScreen } from "../app/screen";
import { chooseFiles } from "../dom";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { publisherOf } from "../game/library";
import type { Entry } from "../protocol/library";
import type { Entry as SavedGame } from "../storage/saved-games";
import { backToGame, Dialog, Fold } from "./Dialog";
import { DraftRows } from "./DraftRows";
import "./programs.css";

const isBuiltInGame = ({ kind, historic }: Entry) => kind === "game" && !historic;

/** Folded, so that a newcomer sees only the games that start at once. */
const FOLDS: { title: string; includes: (entry: Entry) => boolean }[] = [
  { title: "Historic programs", includes: ({ historic }) => historic },
  { title: "Examples of FORTRAN", includes: ({ kind, historic }) => kind !== "game" && !historic },
];

export function ProgramsDialog() {
  const [controller, saves, { openFiles }] = [useController(), useSaves(), useFileOpener()];
  const screen = useScreen();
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

  function edit(editor: PanelName, draft: string | null = null): void {
    backToGame();
    screen
      .reveal(editor)
      .then((panel) => panel.openDraft?.(draft))
      .catch((error) => controller.notices.showError("turn", error));
  }

  /** An edited copy is put beside its original. Otherwise the comparison suggests pairs. */
  function compare(): void {
    const { name = "", own = false } = controller.game.peek()?.program ?? {};
    const original = entries.value?.find((each) => each.name === name)?.name ?? "";
    backToGame();
    openComparison({ sides: own ? [original, OPEN_GAME] : [name, ""] });
  }

  return (
    <Dialog title="Programs">
      <div class="program-tools">
        <button type="button" onClick={() => edit("inspector")}>
          <FilePlus class="icon" /> Write a program
        </button>
        <button type="button" onClick={() => edit("worlds")}>
          <DraftingCompass class="icon" /> Make a world
        </button>
        <button type="button" onClick={compare}>
          <GitCompareArrows class="icon" /> Compare
        </button>
      </div>
      <DraftRows open={(id) => edit("inspector", id)} />
      {entries.value ? (
        <Catalogue entries={entries.value} games={games.value} />
      ) : (
        <p>{failure.value || "Loading…"}</p>
      )}
      <div class="dialog-foot pinned">
        <p class="muted">Open your own FORTRAN, a world or historic files.</p>
        <button type="button" onClick={() => chooseFiles(openFiles)}>
          <FileUp class="icon" /> Choose files
        </button>
      </div>
    </Dialog>
  );
}

interface Listed {
  readonly entries: readonly Entry[];
  readonly games: readonly SavedGame[];
}

function Catalogue({ entries, games }: Listed) {
  return (
    <>
      <div class="group">
        <h3>Games</h3>
      </div>
      <div class="catalogue">
        <Rows entries={entries.filter(isBuiltInGame)} games={games} />
        {FOLDS.map(({ title, includes }) => (
          <Fold key={title} label={`${title} (${entries.filter(includes).length})`}>
            <Rows entries={entries.filter(includes)} games={games} />
          </Fold>
        ))}
      </div>
    </>
  );
}

function Rows({ entries, games }: Listed) {
  const incomplete = entries.filter(({ missing }) => missing.length > 0);
  const publishers = [...new Set(incomplete.map(publisherOf))].join(" and ");
  return (
    <>
      {publishers && (
        <p class="muted">
          Their unmodified sources are downloaded from {publishers}, and checked by hash.
        </p>
      )}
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
        {entry.notice && <p class="muted">{entry.notice}</p>}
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
