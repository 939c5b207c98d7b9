/**
 * All the player's games: those in storage, and those that only this page has, because storage
 * refused them or because they were deleted and can still be brought back.
 */
import { signal } from "@preact/signals";
import type { GameTable, ListedGame } from "./game-table";
import { branchName, nameOf, SavedGame } from "./saved-game";

/** The player is warned of a write that takes this long. */
const SLOW_MS = 3000;

export interface Entry extends ListedGame {
  /** "unsaved": storage lacks some or all of it. */
  readonly state: "stored" | "unsaved" | "deleted";
}

export type GameEvent =
  | { readonly kind: "written" | "deleted" | "undeleted"; readonly game: SavedGame }
  | { readonly kind: "branched"; readonly game: SavedGame; readonly byOtherTab: boolean };

export class DeletedGame extends Error {
  constructor() {
    super("That game has been deleted, perhaps in another tab.");
  }
}

export class SavedGames {
  /** The game on screen, if any. */
  readonly open = signal<SavedGame | null>(null);
  /** Why the last write failed; null once a write succeeds with nothing left over. */
  readonly failure = signal<unknown>(null);
  /** Games that wait to be written. */
  readonly unsaved = new Set<SavedGame>();
  /** Two may have one id: what storage had, and the game on screen if that differed. */
  private readonly deleted = new Set<SavedGame>();
  private readonly listeners = new Set<(event: GameEvent) => void>();
  private last: Promise<unknown> = Promise.resolve();

  constructor(private readonly table: GameTable) {}

  /** Returns the function that stops listening. */
  listen(listener: (event: GameEvent) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  isDeleted(game: SavedGame): boolean {
    return this.deleted.has(game);
  }

  /** The most recently played comes first. If storage fails, it has this page's games alone. */
  list(): Promise<Entry[]> {
    return this.inOrder(() => this.entries());
  }

  /** From memory if this page has more of it than storage has. Rejects with DeletedGame. */
  get(id: string): Promise<SavedGame> {
    return this.inOrder(() => this.find(id));
  }

  /** Writes this game, and any that were refused before. Never rejects: see `failure`. */
  store(game: SavedGame): Promise<void> {
    if (!this.isDeleted(game)) this.unsaved.add(game);
    return this.inOrder(() => this.writeUnsaved());
  }

  rename(id: string, name: string): Promise<void> {
    return this.inOrder(async () => {
      const game = await this.find(id);
      if (game.written.pieces > 0) await this.table.rename(id, name);
      for (const copy of [game, this.open.value]) {
        if (copy?.id === id) copy.name = name || undefined;
      }
    });
  }

  /** Frees its storage at once. The page keeps the game, for `undelete`. */
  delete(id: string): Promise<void> {
    return this.inOrder(async () => {
      await this.writeUnsaved(); // This finds the turns that another tab has added meanwhile.
      const found = await this.find(id);
      if (found.written.pieces > 0) await this.table.delete(id);
      for (const game of new Set([found, this.open.value])) {
        if (game?.id === id) this.markDeleted(game);
      }
      await this.writeUnsaved(); // There may be room now.
    });
  }

  /** For a branch of a deleted game too, which must not bring its story back. */
  markDeleted(game: SavedGame): void {
    this.unsaved.delete(game);
    this.deleted.add(game);
    this.emit({ kind: "deleted", game });
  }

  async undelete(id: string): Promise<void> {
    for (const game of [...this.deleted].filter((each) => each.id === id)) {
      this.deleted.delete(game);
      game.written = { ...game.written, pieces: 0 };
      this.emit({ kind: "undeleted", game });
      await this.store(game);
    }
  }

  /** One thing at a time: a piece must not be written before the one before it. */
  private inOrder<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.last.then(work);
    this.last = result.catch(() => {});
    return result;
  }

  private emit(event: GameEvent): void {
    for (const listener of this.listeners) listener(event);
  }

  private async entries(): Promise<Entry[]> {
    const stored = await this.table.list().catch((error) => {
      this.failure.value = error;
      return [];
    });
    const entries = new Map<string, Entry>();
    const add = (games: Iterable<SavedGame>, state: Entry["state"]) => {
      for (const { id, record, name } of games) entries.set(id, { ...record, name, state });
    };
    for (const game of stored) entries.set(game.id, { ...game, state: "stored" });
    add([...this.deleted].reverse(), "deleted");
    add(this.unsaved, "unsaved");
    return [...entries.values()].sort((one, other) => other.played - one.played);
  }

  private async find(id: string): Promise<SavedGame> {
    const unsaved = [...this.unsaved].find((game) => game.id === id);
    if (unsaved) return unsaved;
    const stored = await this.table.read(id);
    if (!stored) throw new DeletedGame();
    const open = this.open.value;
    const isOpen = open?.id === id && open.hasPieces(stored.pieces);
    const game = isOpen ? open : new SavedGame(stored);
    game.name = stored.name;
    game.written = { pieces: stored.pieces.length, turn: stored.record.lastTurn ?? null };
    return game;
  }

  private async writeUnsaved(): Promise<void> {
    let failure: unknown = null;
    const slow = setTimeout(() => {
      this.failure.value = new DOMException("", "TimeoutError");
    }, SLOW_MS);
    // A small game may fit where a large one did not, so each is tried.
    for (const game of [...this.unsaved]) {
      await this.write(game).catch((error) => {
        failure = error;
      });
    }
    clearTimeout(slow);
    this.failure.value = failure;
  }

  private async write(game: SavedGame, byOtherTab = false): Promise<void> {
    if (game.record.parent && !game.name && !game.written.pieces) {
      await this.nameBranch(game, game.record.parent);
      this.emit({ kind: "branched", game, byOtherTab });
    }
    const reached = { pieces: game.pieces.length, turn: game.record.lastTurn ?? null };
    const result = await this.table.write(game, game.written.pieces);
    if (result === "deleted") return this.markDeleted(game);
    if (result === "diverged") {
      game.branchFrom(game, game.written.turn);
      return this.write(game, true);
    }
    game.written = reached;
    if (game.isStored) this.unsaved.delete(game);
    this.emit({ kind: "written", game });
  }

  private async nameBranch(game: SavedGame, parent: Entry["parent"] & object): Promise<void> {
    const entries = await this.entries();
    // Another tab may have renamed it.
    const listed = entries.find(({ id }) => id === parent.id);
    const name = listed ? nameOf(listed) : parent.name;
    game.update({ parent: { ...parent, name } });
    game.name = branchName(name, entries.map(nameOf));
  }
}
