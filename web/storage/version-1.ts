/**
 * Turns that the first release left in localStorage, because its page closed before they were in
 * IndexedDB. A tab of that release may still be open and leave more, so every start looks.
 */
import { keysStartingWith, readStored } from "../local-storage";
import type { GameRecord } from "./database";
import type { GameTable } from "./game-table";
import { branchName, SavedGame } from "./saved-game";

const PREFIX = "pyadvent.spill.1.";

interface UnwrittenTurns {
  readonly summary: GameRecord;
  /** The number of the first of the pieces, which are in base64. */
  readonly first: number;
  readonly pieces: readonly string[];
}

const decode = (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

/**
 * Moves them to the saved games. Those that storage refuses stay for the next start.
 * Resolves to the id that the game of this tab has now, given the one that it had.
 */
export async function importUnwrittenTurns(
  table: GameTable,
  tabGame: string | undefined,
): Promise<string | undefined> {
  let id = tabGame;
  for (const key of keysStartingWith(PREFIX)) {
    try {
      // The tab that left them marked them. After this start it plays on without them.
      const leftByThisTab = sessionStorage.getItem(key) !== null;
      sessionStorage.removeItem(key);
      const turns = readStored(key) as UnwrittenTurns;
      const storedAs = await store(table, turns, key.slice(PREFIX.length));
      if (leftByThisTab && turns.summary.id === tabGame) id = storedAs;
      localStorage.removeItem(key);
    } catch {
      // The next write tells the player if storage is full or denied.
    }
  }
  return id;
}

export const hasUnwrittenTurns = () => keysStartingWith(PREFIX).length > 0;

/** Some of the pieces may have been written after all, or another tab may have played on. */
async function store(table: GameTable, turns: UnwrittenTurns, copyId: string): Promise<string> {
  const { summary, first } = turns;
  const stored = await table.read(summary.id);
  const game = new SavedGame({
    record: { ...stored?.record, ...summary, lastTurn: undefined },
    name: stored?.name,
    pieces: [...(stored?.pieces.slice(0, first) ?? []), ...turns.pieces.map(decode)],
    files: stored?.files ?? {},
  });
  const wasDeleted = (stored?.pieces.length ?? 0) < first;
  if (wasDeleted || (await table.write(game, first)) === "written") return game.id;

  const parentName = game.label;
  const names = (await table.list()).flatMap(({ name }) => name ?? []);
  game.branchFrom(game, null);
  game.update({ id: copyId }); // Two tabs that start at once make one copy.
  game.name = branchName(parentName, names);
  await table.write(game, 0);
  return copyId;
}
