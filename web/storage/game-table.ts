/**
 * The saved games in IndexedDB. Each is a sequence of pieces that only grows, so a turn writes one
 * small record however long the game is, and two tabs cannot both write the next piece.
 */
import { type Bytes, sameContent } from "../bytes";
import type { Database, Files, GameRecord } from "./database";

export interface ListedGame extends GameRecord {
  /** What the player called it, or what a branch was called for them. */
  readonly name: string | undefined;
}

export interface WholeGame {
  readonly record: GameRecord;
  readonly name: string | undefined;
  readonly pieces: readonly Bytes[];
  readonly files: Files;
}

/** "diverged": another tab has played other turns in this game. */
export type WriteResult = "written" | "diverged" | "deleted";

const STORES = ["games", "pieces", "names", "files"] as const;

/** Random, where an insecure origin has no `randomUUID`. */
export const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

const piecesOf = (id: string, first = 0) =>
  IDBKeyRange.bound([id, first], [id, Number.POSITIVE_INFINITY]);

export class GameTable {
  constructor(private readonly database: Database) {}

  async list(): Promise<ListedGame[]> {
    const stores = (await this.database.open()).transaction(["games", "names"]);
    const records = await stores.objectStore("games").getAll();
    const names = await Promise.all(records.map(({ id }) => stores.objectStore("names").get(id)));
    return records.map((record, index) => ({ ...record, name: names[index] }));
  }

  async read(id: string): Promise<WholeGame | undefined> {
    const stores = (await this.database.open()).transaction(STORES);
    const [record, name, pieces] = await Promise.all([
      stores.objectStore("games").get(id),
      stores.objectStore("names").get(id),
      stores.objectStore("pieces").getAll(piecesOf(id)),
    ]);
    if (!record) return undefined;
    const files = record.filesId && (await stores.objectStore("files").get(record.filesId));
    return { record, name, pieces, files: files || {} };
  }

  /** Writes all of a game or nothing, given that the pieces before `first` were written earlier. */
  async write(game: WholeGame, first: number): Promise<WriteResult> {
    const { record, name, files } = game;
    const { id, filesId } = record;
    // The last piece that was written is compared too. It has a digest of the game before it.
    const from = Math.max(first - 1, 0);
    const pieces = game.pieces.slice(from);
    const connection = await this.database.open();
    const stores = connection.transaction(STORES, "readwrite", { durability: "relaxed" });
    const done = stores.done.catch((error) => Promise.reject(stores.error ?? error));
    done.catch(() => {}); // Nobody awaits it after an early return or a throw.
    const [exists, found, hasFiles] = await Promise.all([
      stores.objectStore("games").getKey(id),
      stores.objectStore("pieces").getAll(piecesOf(id, from)),
      !filesId || stores.objectStore("files").getKey(filesId),
    ]);
    if (first > 0 && !exists) return "deleted";
    // Another tab deleted it, and brought back fewer of its turns.
    if (first > 0 && found.length === 0) return this.write(game, 0);
    const common = found.slice(0, pieces.length);
    if (common.some((piece, index) => !sameContent(piece, pieces[index] ?? ""))) return "diverged";
    // Another tab has played these same turns and more, so the record is better as it is.
    if (found.length > pieces.length) return "written";

    const requests: Promise<unknown>[] = [];
    try {
      for (const [index, piece] of [...pieces.entries()].slice(found.length)) {
        requests.push(stores.objectStore("pieces").add(piece, [id, from + index]));
      }
      requests.push(stores.objectStore("games").put(record));
      if (name && !exists) requests.push(stores.objectStore("names").put(name, id));
      if (!hasFiles) requests.push(stores.objectStore("files").put(files, filesId));
      stores.commit();
    } catch (error) {
      stores.abort();
      throw error;
    } finally {
      void Promise.allSettled(requests); // `done` rejects with the first of their errors.
    }
    await done;
    return "written";
  }

  async rename(id: string, name: string): Promise<void> {
    const connection = await this.database.open();
    await (name ? connection.put("names", name, id) : connection.delete("names", id));
  }

  /** Its files go too, unless another game has them. */
  async delete(id: string): Promise<void> {
    const stores = (await this.database.open()).transaction(STORES, "readwrite");
    const records = await stores.objectStore("games").getAll();
    const filesId = records.find((record) => record.id === id)?.filesId;
    const isShared = records.some((record) => record.id !== id && record.filesId === filesId);
    await Promise.all([
      stores.objectStore("games").delete(id),
      stores.objectStore("names").delete(id),
      stores.objectStore("pieces").delete(piecesOf(id)),
      filesId && !isShared && stores.objectStore("files").delete(filesId),
      stores.done,
    ]);
  }
}
