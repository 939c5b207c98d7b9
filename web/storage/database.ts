/**
 * The browser's storage. What is written here must open in every later release: a change of shape
 * needs a new version, with an upgrade from this one.
 */
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Bytes } from "../bytes";

export interface Summary {
  readonly id: string;
  /** The catalogue's name for it; null for the user's own. */
  readonly program: string | null;
  readonly title: string;
  readonly room: string | null;
  /** As the status line counts them, where the program keeps a count. */
  readonly turn: number;
  readonly finished: boolean;
  /** Milliseconds since 1970. */
  readonly played: number;
}

export interface HomeFile {
  readonly path: string;
  readonly base64: string;
  /** The build that a cache is tied to; null for a file that lasts. */
  readonly build: string | null;
}

interface Stores extends DBSchema {
  games: { key: string; value: Summary };
  /** A game's pieces, joined in order, are a save (docs/saves.md). */
  pieces: { key: [id: string, number: number]; value: Bytes };
  /** Apart from `games`, so that a turn in one tab cannot undo a renaming in another. */
  names: { key: string; value: string };
  home: { key: string; value: HomeFile };
}

let opened: Promise<IDBPDatabase<Stores>> | undefined;

function forget(): void {
  opened = undefined;
}

/** Rejects if storage is denied, and tries again next time. */
export async function database(): Promise<IDBPDatabase<Stores>> {
  opened ??= openDB<Stores>("pyadvent", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("games", { keyPath: "id" });
      fresh.createObjectStore("pieces");
      fresh.createObjectStore("names");
      fresh.createObjectStore("home", { keyPath: "path" });
    },
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: forget,
  });
  opened.catch(forget);
  return opened;
}
