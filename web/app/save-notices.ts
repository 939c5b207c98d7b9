/** Tells the player when a game branches, is deleted, or cannot be stored. */
import { computed, effect } from "@preact/signals";
import type { Controller } from "../game/controller";
import { causeOf } from "../storage/database";
import type { SavedGame } from "../storage/saved-game";
import type { SavedGames } from "../storage/saved-games";
import type { Screen } from "./screen";

export function announceSaves(games: SavedGames, controller: Controller, screen: Screen): void {
  const { notices } = controller;

  function announceBranch(game: SavedGame, byOtherTab: boolean): void {
    const { parent } = game.record;
    if (!parent) return;
    const now = `You are now playing “${game.label}”, a branch from turn ${parent.turn}.`;
    notices.show({
      topic: "saves",
      text: byOtherTab
        ? `Another tab has played on in “${parent.name}”. ${now}`
        : `${now} “${parent.name}” is under Saves.`,
      actions: byOtherTab ? [] : [{ label: "Go back", run: () => controller.openSaved(parent.id) }],
    });
  }

  function announceDeletion(game: SavedGame): void {
    notices.dismiss("saves");
    notices.show({
      topic: "deleted",
      text: "This game has been deleted, and is no longer being saved.",
      actions: [{ label: "Bring it back", run: () => games.undelete(game.id) }],
    });
  }

  function announceFailure(error: unknown): void {
    const open = games.open.peek();
    const left = [...games.unsaved].findLast((game) => game !== open);
    const text = `${causeOf(error)}, so games are not being saved.`;
    const getLink = { label: "Get a link", run: () => screen.openDialog("share") };
    notices.show({
      topic: "storage",
      text: left
        ? `${text} The game that you left could not be saved. Saves has it until this page is closed.`
        : `${text} You can play on, and keep a link to this one.`,
      actions: left ? [{ label: "Go back", run: () => controller.openSaved(left.id) }] : [getLink],
    });
  }

  games.listen((event) => {
    if (event.game !== games.open.peek()) return;
    if (event.kind === "branched") announceBranch(event.game, event.byOtherTab);
    if (event.kind === "deleted") announceDeletion(event.game);
    if (event.kind === "undeleted") notices.dismiss("deleted");
  });
  // What was said of one game is not true of the next.
  games.open.subscribe(() => notices.dismiss("saves", "deleted"));

  // Each turn fails anew, but a warning that was dismissed comes back only if there is more to say.
  let announced: { cause: string; game: SavedGame | null } | null = null;
  effect(() => {
    const [error, game] = [games.failure.value, games.open.value];
    const isOld = announced?.cause === causeOf(error) && announced.game === game;
    announced = error ? { cause: causeOf(error), game } : null;
    if (!error) notices.dismiss("storage");
    else if (!isOld) announceFailure(error);
  });

  askBeforeLeaving(games, controller);
}

/** The browser asks before the page goes with turns that only it has, or with half a paste. */
function askBeforeLeaving(games: SavedGames, { state, typedAhead }: Controller): void {
  const linesWait = computed(() => state.value === "running" && typedAhead.value.length > 1);
  const holdPage = (event: Event) => {
    if (linesWait.peek() || games.unsaved.size > 0) event.preventDefault();
  };
  // Only while it is needed, as a listener keeps the page out of Firefox's back-forward cache.
  effect(() => {
    if (!linesWait.value && !games.failure.value) return;
    addEventListener("beforeunload", holdPage);
    return () => removeEventListener("beforeunload", holdPage);
  });
}
