import { useSignal } from "@preact/signals";
import { Download, FileUp } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { chooseFiles } from "../dom";
import { takeFiles } from "../game/drop";
import { catalogue, download, type Entry, publisherOf, takeFromSite } from "../game/library";
import { startProgram } from "../game/open";
import { game, messageOf } from "../game/state";
import { backToGame, Dialog } from "./Dialog";

export function ProgramsDialog() {
  const entries = useSignal<Entry[] | null>(null);
  const trouble = useSignal("");

  async function list(): Promise<void> {
    entries.value = await catalogue();
    await Promise.all(entries.value.map(takeFromSite));
    entries.value = await catalogue();
  }
  useEffect(() => {
    list().catch((error) => {
      trouble.value = messageOf(error);
    });
  }, []);

  const rows = (isGame: boolean) =>
    entries.value
      ?.filter(({ kind }) => (kind === "game") === isGame)
      .map((entry) => <Row key={entry.name} entry={entry} />) ?? [];
  const examples = rows(false);
  return (
    <Dialog title="Programs">
      {entries.value ? <ul class="rows">{rows(true)}</ul> : <p>{trouble.value || "Loading…"}</p>}
      {examples.length > 0 && (
        <>
          <h3 class="rule">Examples of FORTRAN</h3>
          <ul class="rows">{examples}</ul>
        </>
      )}
      <div class="dialog-foot">
        <p class="muted">
          Or drop files on the page: your own FORTRAN and its data, a world, a Chisel map, or the
          historic files, loose or in a zip or tar.
        </p>
        <button type="button" onClick={() => chooseFiles(takeFiles)}>
          <FileUp class="icon" /> Choose files
        </button>
      </div>
    </Dialog>
  );
}

function Row({ entry }: { entry: Entry }) {
  const progress = useSignal<number | null>(null);
  const trouble = useSignal("");
  const lacking = entry.missing.length > 0;
  const playing = game.value?.program.name === entry.name && !game.value.program.own;
  const verb = lacking ? "Download" : entry.kind === "game" ? "Play" : "Run";

  async function choose(): Promise<void> {
    if (progress.value !== null) return;
    trouble.value = "";
    try {
      if (lacking) {
        await download(entry, (fraction) => {
          progress.value = fraction;
        });
      }
      backToGame();
      await startProgram(entry.name);
    } catch (error) {
      trouble.value = messageOf(error);
    } finally {
      progress.value = null;
    }
  }

  return (
    <li>
      <div class="about">
        <strong>{entry.title}</strong>
        {playing && <span class="badge">Playing</span>}
        <p class="muted">
          {entry.description} {lacking && `It comes from ${publisherOf(entry)}.`}
        </p>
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
        <p class="trouble muted" role="alert">
          {trouble}
        </p>
      )}
    </li>
  );
}
