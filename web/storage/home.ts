/** Python's data folder is in memory. This keeps it between visits: imported files, and caches. */
import type { Python } from "../worker/client";
import { database, type HomeFile } from "./database";

/** This script's name holds a hash of the whole build. */
const BUILD = import.meta.url;

/** Also held here, for a Python that is restarted where storage is denied. */
const kept = new Map<string, HomeFile>();

export async function restoreHome(python: Python): Promise<void> {
  try {
    const store = await database();
    for (const file of await store.getAll("home")) {
      if (file.build === null || file.build === BUILD) kept.set(file.path, file);
      else await store.delete("home", file.path);
    }
  } catch {
    // The autosave tells the player when storage is denied.
  }
  if (kept.size > 0) await python.call("home.restore", { files: [...kept.values()] });
}

export async function keepHome(python: Pick<Python, "call">): Promise<void> {
  try {
    const made = await python.call<{ path: string; base64: string; cache: boolean }[]>("home.news");
    const files = made.map(({ path, base64, cache }) => ({
      path,
      base64,
      build: cache ? BUILD : null,
    }));
    for (const file of files) kept.set(file.path, file);
    for (const file of files) await (await database()).put("home", file);
  } catch {
    // All of it can be fetched or compiled again.
  }
}
