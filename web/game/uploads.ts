/**
 * Saves that the player brings as files. All are stored before one is opened, so that one which is
 * damaged, very long or in need of a download holds up no other.
 */
import { bytesOf } from "../bytes";
import { messageOf } from "../errors";
import type { Requests } from "../protocol";
import type { Description, Identity } from "../protocol/saves";
import { askForPersistence } from "../storage/persistence";
import { SavedGame } from "../storage/saved-game";
import type { SavedGames } from "../storage/saved-games";
import { toRestore } from "./autosaver";
import type { Controller } from "./controller";
import { isTourFile } from "./tour-links";

interface Uploaded {
  readonly id: string;
  readonly needsDownload: boolean;
  readonly isNew: boolean;
}

export function uploadSaves(controller: Controller, games: SavedGames, files: readonly File[]) {
  const uploader = new Uploader(controller.python, games);
  const waiting = [...files];
  const uploaded: Uploaded[] = [];
  const faults: string[] = [];
  // This is run again after a download or "Open it anyway", with no files left waiting.
  return controller.open(async (opening) => {
    const [only] = files.length === 1 ? await Promise.all(files.map(bytesOf)) : [];
    if (only && isTourFile(only)) {
      const tour = await opening.python.tours.read({ data: only });
      const { fragment } = await opening.python.tours.write({ tour });
      return controller.tours.begin(opening, { fragment }, 0, { remembers: true });
    }
    for (const file of waiting.splice(0)) {
      opening.signal.throwIfAborted();
      try {
        uploaded.push(await uploader.add(file));
      } catch (error) {
        faults.push(`${file.name}: ${messageOf(error)}`);
      }
    }
    const chosen = uploaded.findLast(({ needsDownload }) => !needsDownload) ?? uploaded.at(-1);
    if (!chosen) throw new Error(faults.join("\n"));
    try {
      askForPersistence();
      const saved = toRestore(await games.get(chosen.id));
      await opening.restore(saved, saved.origin);
    } finally {
      const text = summary(uploaded);
      if (text) controller.notices.show({ topic: "saves", text });
      if (faults.length > 0) controller.notices.showError("turn", faults.join("\n"));
    }
  });
}

function summary(uploaded: readonly Uploaded[]): string {
  if (uploaded.length > 1) {
    const count = new Set(uploaded.map(({ id }) => id)).size;
    return count === 1 ? "Those saves are of one game." : `These ${count} games are under Saves.`;
  }
  return uploaded[0]?.isNew === false ? "That game was already under Saves." : "";
}

const isSameGame = (one: Identity, other: Identity) =>
  one.journal === other.journal &&
  Object.entries(one.files).every(([name, hash]) => (other.files[name] ?? hash) === hash);

class Uploader {
  /** By the id of a saved game; null for one that cannot be read. */
  private readonly identities = new Map<string, Identity | null>();

  constructor(
    private readonly python: Requests,
    private readonly games: SavedGames,
  ) {}

  async add(file: File): Promise<Uploaded> {
    const found = await this.python.saves.describe({ content: await bytesOf(file) });
    const { program, title, needsDownload } = found;
    const twin = await this.findTwin(found);
    if (twin) return { id: twin, needsDownload, isNew: false };

    const played = found.played ?? file.lastModified;
    const summary = { program, title, room: null, lastTurn: found.turns, finished: false, played };
    const game = SavedGame.create(found.save, summary);
    game.update({ untrusted: true });
    // A file that the page did not export is known to the player by its own name.
    const name = found.played === null ? file.name.replace(/\.\w+$/, "") : found.name;
    game.name = name && name !== title && name !== program ? name : undefined;
    this.identities.set(game.id, found.identity);
    await this.games.store(game);
    return { id: game.id, needsDownload, isNew: true };
  }

  private async findTwin({ program, identity }: Description): Promise<string | undefined> {
    for (const { id, state, ...entry } of await this.games.list()) {
      if (state === "deleted" || entry.program !== program) continue;
      if (!this.identities.has(id)) this.identities.set(id, await this.identify(id));
      const known = this.identities.get(id);
      if (known && isSameGame(identity, known)) return id;
    }
  }

  private async identify(id: string): Promise<Identity | null> {
    try {
      const { pieces } = await this.games.get(id);
      return await this.python.saves.identify({ save: await bytesOf(new Blob(pieces)) });
    } catch {
      return null;
    }
  }
}
