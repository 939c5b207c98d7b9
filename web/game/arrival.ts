/** Opens the game that the address asks for, at the start and whenever the address changes. */
import { reveal } from "../side/mount";
import { type Slot, slots } from "../side/panels";
import { type SavedGame, savedGames } from "../storage/games";
import { mopUp } from "../storage/spill";
import { DEFAULT_PROGRAM, rememberedGame } from "./address";
import { autosave } from "./autosave";
import { Lacking } from "./lacking";
import { asVisitor, begin, open, restore, restoreSaved } from "./open";
import { fetchSave } from "./short-links";
import { complain, dismiss, game, messageOf, notify, opens, rewinding } from "./state";

export function followAddress(): Promise<void> {
  const query = new URLSearchParams(location.search);
  const link = location.hash;
  const shortLink = query.get("save");
  const remembered = rememberedGame();
  return open(async (stop) => {
    const id = (await mopUp()).get(remembered ?? "") ?? remembered;
    const games = await savedGames().catch(() => []);
    const own = games.find((saved) => saved.id === id);
    if ((link || shortLink) && !own) {
      const source = link ? { link } : { save: await fetchSave(shortLink ?? "") };
      const { differs } = await restore(stop, source, asVisitor);
      // An exhibit speaks for itself.
      const exhibitor = slots.find(({ name }) => query.has(name));
      if (exhibitor) showExhibit(exhibitor, query.get(exhibitor.name) ?? "");
      else if (!differs) welcome();
    } else if (!game.value || remembered !== autosave.value?.id) {
      const [program, clock] = [query.get("program"), query.get("clock")];
      const latest = games.find((saved) => !program || saved.program === program.toLowerCase());
      await resumeOrStart(stop, own ?? (clock === null ? latest : undefined), program, clock);
    }
  });
}

async function resumeOrStart(
  stop: AbortSignal,
  saved: SavedGame | undefined,
  program: string | null,
  clock: string | null,
): Promise<void> {
  const start = () =>
    begin(stop, "opening.catalogued", { name: program || DEFAULT_PROGRAM, clock });
  if (!saved) return start();
  try {
    await restoreSaved(stop, saved.id);
  } catch (error) {
    if (error instanceof Lacking || stop.aborted) throw error;
    await start();
    const cause = messageOf(error).split("\n")[0];
    complain("opening", `Your last game could not be opened, so this is a new one. ${cause}`, [
      { label: "Saved games", run: opens("saves") },
    ]);
  }
}

function welcome(): void {
  const rewind = () => {
    dismiss("opening");
    rewinding.value = true;
  };
  notify({
    topic: "opening",
    text: "A shared game. You play on in your own copy.",
    hint: true,
    actions: game.value?.lastTurn ? [{ label: "Look back", run: rewind }] : [],
  });
}

function showExhibit(slot: Slot, exhibit: string): void {
  reveal(slot)
    .then((panel) => panel.showExhibit?.(exhibit))
    .catch((error) => complain("turn", error));
}
