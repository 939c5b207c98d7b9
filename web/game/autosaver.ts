/** Keeps the game on screen among the saved games, and the tab's address pointing at it. */
import type { Game, Update } from "../protocol/update";
import type { Files, Summary } from "../storage/database";
import { askForPersistence } from "../storage/persistence";
import { SavedGame } from "../storage/saved-game";
import type { GameEvent, SavedGames } from "../storage/saved-games";
import type { Bookmark, Tab } from "./tab";

/** A game of this many turns is worth asking the browser to keep. */
const TURNS_WORTH_KEEPING = 20;

/** A tour's game is saved once it is played on, as a link's is, but the tab keeps the tour's address. */
export interface Visit {
  /** What Saves is to call it. A captioned link has none: played on, its game is the player's own. */
  readonly name: string | null;
}

/** Where a game that has just been opened came from. Without one, the player asked for a new game. */
export type Origin = {
  /** It did not replay as it was played. */
  readonly differs?: boolean;
  /** The address asked for it, so the player may be only looking. */
  readonly byAddress?: boolean;
  readonly visit?: Visit;
} & (
  | { readonly kind: "new" | "link" | "recovered" }
  | { readonly kind: "saved"; readonly game: SavedGame }
);

/** A saved game, as an opening restores it. */
export interface Stored {
  readonly save: Blob;
  readonly files: Files;
  readonly trusted: boolean;
  readonly origin: Origin;
}

const summaryOf = (game: Game): Summary => ({
  program: game.program.own ? null : game.program.name,
  title: game.program.title,
  room: game.status?.room ?? null,
  lastTurn: game.lastTurn,
  finished: game.waiting === "finished" && !game.canResume,
  played: Date.now(),
});

export class Autosaver {
  /** Set while the game on screen is a tour's. */
  private visit: Visit | undefined;
  /** Set while the game on screen is a catalogue program in which nothing has been typed. */
  private blank: string | undefined;
  /** The player chose the game on screen, or has played in it. */
  private chosen = false;
  private hasAskedForPersistence = false;

  constructor(
    private readonly games: SavedGames,
    private readonly tab: Tab,
  ) {
    games.listen((event) => this.follow(event));
  }

  get isVisiting(): boolean {
    return this.visit !== undefined;
  }

  /** Takes each update before it is shown. Resolves when it is stored or refused; never rejects. */
  async record(update: Update, origin: Origin = { kind: "new" }): Promise<void> {
    const open = this.games.open.value;
    if (origin.kind === "recovered" && !origin.differs) return;
    if (update.began === "game" || !open) return this.begin(update, origin, open);
    if (update.began === "branch") return this.branch(update, open);
    if (update.piece.length === 0) return;
    open.pieces.push(update.piece);
    open.update(summaryOf(update.game));
    if (update.game.lastTurn >= TURNS_WORTH_KEEPING && !this.hasAskedForPersistence) {
      this.hasAskedForPersistence = true;
      askForPersistence();
    }
    return this.keep(open);
  }

  /** The game on screen, from memory, to put back into a new Python. */
  current(): Stored | null {
    const game = this.games.open.value;
    return game && { ...toRestore(game), trusted: true };
  }

  /** The id of the game on screen, if the player could come back to it. */
  async storedId(): Promise<string | null> {
    const game = this.games.open.value;
    const entry = (await this.games.list()).find(({ id }) => id === game?.id);
    return entry?.state === "stored" ? entry.id : null;
  }

  async read(id: string): Promise<Stored> {
    return toRestore(await this.games.get(id));
  }

  /** Makes a tour's game the player's own. */
  async adoptVisited(): Promise<void> {
    const game = this.games.open.value;
    if (!game || !this.isVisiting) return;
    this.visit = undefined;
    this.tab.rememberAlone(this.bookmark(game), game.record.program);
    await this.keep(game);
  }

  /** For when this tab comes to the front. */
  markOnScreen(): void {
    const game = this.games.open.value;
    if (game && this.chosen) this.tab.lastOnScreen = this.bookmark(game);
  }

  private async begin(update: Update, origin: Origin, left: SavedGame | null): Promise<void> {
    const { game: state, piece, files } = update;
    const original = origin.kind === "saved" ? origin.game : origin.kind === "recovered" && left;
    const isOriginal = original && !origin.differs;
    const game = isOriginal
      ? original
      : SavedGame.create(piece, summaryOf(state), files, original || left || undefined);
    // A game that replays differently is played on in a copy, and the original is kept.
    if (original && !isOriginal) game.branchFrom(original, state.turn);
    if (isOriginal) game.counted(state.lastTurn);
    this.blank = origin.kind === "new" && !state.program.own ? state.program.name : undefined;
    if (origin.kind !== "recovered") this.visit = origin.visit;
    this.chosen = !origin.byAddress && origin.kind !== "link" && !this.isVisiting;
    this.games.open.value = game;

    // A link, or such a copy, becomes a saved game only once it is played on.
    if (origin.kind === "link" || this.isVisiting) return;
    const bookmark = this.bookmark(original || game);
    if (this.blank && origin.byAddress) this.tab.remember(bookmark);
    else this.tab.rememberAlone(bookmark, game.record.program);
    if (this.chosen) this.tab.lastOnScreen = bookmark;

    if (isOriginal && game.record.untrusted) {
      game.update({ ...summaryOf(state), played: game.record.played, untrusted: false });
      await this.games.store(game);
    } else if (origin.kind === "new" && !this.blank) {
      await this.games.store(game);
    }
  }

  private branch(update: Update, parent: SavedGame): Promise<void> {
    const { game: state, piece, files } = update;
    const game = SavedGame.create(piece, summaryOf(state), files, parent);
    this.games.open.value = game;
    if (this.isVisiting && parent.written.pieces === 0) return this.keep(game);
    game.branchFrom(parent, update.branchedAt ?? state.turn);
    if (this.games.isDeleted(parent)) this.games.markDeleted(game);
    else if (!parent.isStored) void this.games.store(parent);
    return this.keep(game);
  }

  private async keep(game: SavedGame): Promise<void> {
    const name = this.visit?.name;
    if (name && game.written.pieces === 0 && !game.record.parent) game.name = name;
    this.blank = undefined;
    this.chosen = !name;
    if (this.visit) this.tab.playedInVisit = game.id;
    else this.tab.remember(this.bookmark(game));
    this.markOnScreen();
    return this.games.store(game);
  }

  private follow({ kind, game }: GameEvent): void {
    if (game !== this.games.open.value) return;
    if (kind === "branched") this.markOnScreen();
    if (kind !== "written") return;
    if (this.visit) this.tab.playedInVisit = game.id;
    else this.tab.rememberAlone(this.bookmark(game), game.record.program);
  }

  private bookmark({ id }: SavedGame): Bookmark {
    return this.blank ? { game: id, blank: this.blank } : { game: id };
  }
}

export function toRestore(game: SavedGame): Stored {
  return {
    save: new Blob(game.pieces),
    files: game.files,
    trusted: !game.record.untrusted,
    origin: { kind: "saved", game },
  };
}
