/**
 * The browser's IndexedDB. What is written here must open in every later release: a change of
 * shape needs a new version, with an upgrade from this one (docs/saves.md lists the stores).
 */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "../bytes";

const VERSION = 2;
/** How long a tab with an older version open is given to close it. */
const BLOCKED_MS = 3000;
/** No game opens until storage has, so after this long the page does without it. */
const HUNG_MS = 10_000;

/** What the list of saved games shows of one. */
export interface Summary {
  /** The catalogue's name for it; null for the user's own. */
  readonly program: string | null;
  readonly title: string;
  readonly room: string | null;
  /** Version 1 lacks it. Its `turn` is the program's own count, which is not used. */
  readonly lastTurn?: number | undefined;
  readonly finished: boolean;
  /** Milliseconds since 1970. */
  readonly played: number;
}

export interface GameRecord extends Summary {
  readonly id: string;
  /** Its key in `files`, if the user gave the program files that the save does not hold. */
  readonly filesId?: string;
  /** The game that it branched from, with that game's name at the time. */
  readonly parent?: { readonly id: string; readonly name: string; readonly turn: number | null };
  /** It was uploaded and has never been opened, so it is replayed as a stranger's. */
  readonly untrusted?: boolean;
}

export type Files = Readonly<Record<string, Bytes>>;

export interface HomeFile {
  readonly path: string;
  readonly base64: string;
  /** The build that a cache is tied to; null for a file that lasts. */
  readonly build: string | null;
}

interface Stores extends DBSchema {
  games: { key: string; value: GameRecord };
  /** A game's pieces, joined in order, are a save (docs/saves.md). */
  pieces: { key: [id: string, number: number]; value: Bytes };
  /** Apart from `games`, so that a turn in one tab cannot undo a renaming in another. */
  names: { key: string; value: string };
  /** Apart from `pieces`, so that they are in no link or download. Branches share them. */
  files: { key: string; value: Files };
  home: { key: string; value: HomeFile };
}

export type Connection = IDBPDatabase<Stores>;

/** An upgrade only adds stores. It rewrites no record, so it needs no room in full storage. */
function upgrade(database: Connection, from: number): void {
  if (from < 1) {
    database.createObjectStore("games", { keyPath: "id" });
    database.createObjectStore("pieces");
    database.createObjectStore("names");
    database.createObjectStore("home", { keyPath: "path" });
  }
  if (from < 2) database.createObjectStore("files");
}

export class Database {
  private connection: Promise<Connection> | undefined;

  /** Rejects if storage cannot be used, and tries again at the next call. */
  open(): Promise<Connection> {
    this.connection ??= this.connect();
    return this.connection;
  }

  private connect(): Promise<Connection> {
    const forget = () => {
      this.connection = undefined;
    };
    return new Promise((resolve, reject) => {
      const hung = setTimeout(reject, HUNG_MS, new DOMException("", "TimeoutError"));
      const opened = async () => {
        const connection = await openDB<Stores>("pyadvent", VERSION, {
          upgrade,
          // The request stays, and sets `connection` when the other tab lets it through.
          blocked: () => setTimeout(reject, BLOCKED_MS, new DOMException("", "BlockedError")),
          blocking: () => {
            connection.close();
            forget();
          },
          terminated: forget,
        });
        this.connection = Promise.resolve(connection);
        return connection;
      };
      opened()
        .then(resolve, (error) => {
          forget();
          reject(error);
        })
        .finally(() => clearTimeout(hung));
    });
  }
}

/** Why storage failed, as the start of a sentence. */
export function causeOf(error: unknown): string {
  switch ((error as DOMException | undefined)?.name) {
    case "QuotaExceededError":
      return "This browser’s storage is full";
    case "BlockedError":
      return "Another tab, with an older version of this page, is holding the storage";
    case "VersionError":
      return "A newer version of this page has taken over the storage";
    case "TimeoutError":
      return "This browser’s storage is not answering";
    default:
      return "This browser denies the page storage";
  }
}
