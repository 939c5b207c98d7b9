/** Python's data folder is in memory. This stores it between visits: imported files, and caches. */
import type { Requests } from "../protocol";
import type { Database, HomeFile } from "./database";

/** This script's name holds a hash of the whole build. */
const BUILD = import.meta.url;

export class HomeFolder {
  /** Also held here, for a Python that is restarted where storage is denied. */
  private readonly files = new Map<string, HomeFile>();

  constructor(private readonly database: Database) {}

  async restore(python: Requests): Promise<void> {
    try {
      const stores = await this.database.open();
      for (const file of await stores.getAll("home")) {
        if (file.build === null || file.build === BUILD) this.files.set(file.path, file);
        else await stores.delete("home", file.path);
      }
    } catch {
      // The autosave tells the player when storage is denied.
    }
    if (this.files.size > 0) await python.home.restore({ files: [...this.files.values()] });
  }

  /** Never rejects. */
  async store(python: Requests): Promise<void> {
    try {
      const files = (await python.home.new_files()).map((file) => ({
        ...file,
        build: file.path.startsWith("cache/") ? BUILD : null,
      }));
      for (const file of files) this.files.set(file.path, file);
      for (const file of files) await (await this.database.open()).put("home", file);
    } catch {
      // All of it can be fetched or compiled again.
    }
  }
}
