/**
 * Saved games. Each is a row of pieces that only grows, so a turn writes one small record however
 * long the game is, and two tabs cannot both write the next piece.
 */
import type { Bytes } from "../bytes";
import { database, type GameRecord as Summary } from "./database";

export interface SavedGame extends Summary {
  /** What the player called it. */
  readonly name: string | undefined;
}

/** Random, where an insecure origin has no `randomUUID`. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

const piecesOf = (id: string) => IDBKeyRange.bound([id, 0], [id, Number.POSITIVE_INFINITY]);

/** The most recently played comes first. */
export async function savedGames(): Promise<SavedGame[]> {
  const stores = (await database()).transaction(["games", "names"]);
  const summaries = await stores.objectStore("games").getAll();
  const names = await Promise.all(summaries.map(({ id }) => stores.objectStore("names").get(id)));
  return summaries
    .map((summary, index) => ({ ...summary, name: names[index] }))
    .sort((one, other) => other.played - one.played);
}

export async function readGame(id: string): Promise<Bytes[]> {
  return (await database()).getAll("pieces", piecesOf(id));
}

/**
 * Adds pieces, numbered from `first`. Resolves to false if the game is no longer ours to write:
 * another tab has played on, or it was deleted.
 */
export async function extendGame(summary: Summary, first: number, pieces: readonly Bytes[]) {
  const { id } = summary;
  const stores = (await database()).transaction(["games", "pieces"], "readwrite");
  const row = stores.objectStore("pieces");
  stores.done.catch(() => {}); // Nobody awaits it if a write below throws at once.
  try {
    // No answer is awaited before the commit, so the write needs nothing more from this page.
    const added = pieces.map((piece, index) => row.add(piece, [id, first + index]));
    const beginning = row.getKey([id, 0]);
    const requests = [...added, beginning, stores.objectStore("games").put(summary), stores.done];
    stores.commit();
    await Promise.all(requests);
    if (await beginning) return true;
    await deleteGame(id);
    return false;
  } catch (error) {
    if ((error as DOMException).name === "ConstraintError") return false;
    throw error;
  }
}

export async function renameGame(id: string, name: string): Promise<void> {
  const names = await database();
  await (name ? names.put("names", name, id) : names.delete("names", id));
}

export async function deleteGame(id: string, { ifUntouched = false } = {}): Promise<void> {
  const stores = (await database()).transaction(["games", "pieces", "names"], "readwrite");
  if (ifUntouched) {
    const played = await stores.objectStore("pieces").getKey([id, 1]);
    if (played || (await stores.objectStore("names").getKey(id))) return;
  }
  await Promise.all([
    stores.objectStore("games").delete(id),
    stores.objectStore("names").delete(id),
    stores.objectStore("pieces").delete(piecesOf(id)),
    stores.done,
  ]);
}
