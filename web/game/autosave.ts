/** The open game's save, held here in case Python dies, and written to its one saved game. */
import { signal } from "@preact/signals";
import type { Bytes } from "../bytes";
import { deleteGame, extendGame } from "../storage/games";
import { rememberedGame, rememberInAddress } from "./address";
import { dismiss, type GameState, notify, opens } from "./state";

/** Random, where an insecure origin has no `randomUUID`. */
const newId = () => crypto.getRandomValues(new BigUint64Array(2)).join("-");

export const autosave = signal<Autosave | null>(null);

/** Games that were left while storage refused them. They are written as soon as it takes another. */
export const stranded = signal<readonly Autosave[]>([]);

export class Autosave {
  /** How many of the pieces are in storage. */
  private written: number;
  private writing: Promise<void> = Promise.resolve();
  private refused = false;
  private played = Date.now();

  /** With an id, the pieces were read from that saved game. Nothing is written until `keep`. */
  constructor(
    readonly pieces: Bytes[],
    private game: GameState,
    public id = "",
  ) {
    this.written = id ? pieces.length : 0;
    this.id ||= newId();
  }

  append(piece: Bytes, game: GameState): void {
    this.pieces.push(piece);
    this.game = game;
    this.played = Date.now();
    this.keep();
  }

  keep(): void {
    // One write at a time: a piece must not land if the one before it was refused.
    this.writing = this.writing
      .then(() => this.write())
      .catch((error) => {
        this.refused = true;
        warn(error);
      });
  }

  get isStored(): boolean {
    return this.written === this.pieces.length;
  }

  /** Resolves when every turn so far is written, or has failed to be. */
  settled(): Promise<void> {
    return this.writing;
  }

  /** A catalogue game in which nothing was ever typed is not worth a place in the list. */
  async leave(): Promise<void> {
    await this.writing;
    if (!this.game.program.own && this.game.lastTurn === 0) {
      await deleteGame(this.id, { ifUntouched: true }).catch(() => {});
    } else if (this.refused) {
      stranded.value = [...stranded.value, this];
    }
  }

  private async write(): Promise<void> {
    const { game, written } = this;
    const pieces = this.pieces.slice(written);
    if (pieces.length === 0) return;
    const summary = {
      id: this.id,
      program: game.program.own ? null : game.program.name,
      title: game.program.title,
      room: game.status?.room ?? null,
      turn: game.lastTurn,
      finished: game.waiting === "finished" && !game.canResume,
      played: this.played,
    };
    if (await extendGame(summary, written, pieces)) {
      this.written += pieces.length;
      this.refused = false;
      unstrand(this);
      if (autosave.peek() !== this) return;
      if (rememberedGame() !== this.id) rememberInAddress(this.id, game);
      warned = false;
      dismiss("storage");
      for (const left of stranded.value) left.keep();
    } else {
      this.id = newId();
      this.written = 0;
      await this.write();
    }
  }
}

export function unstrand(held: Autosave): void {
  if (stranded.value.includes(held)) stranded.value = stranded.value.filter((one) => one !== held);
}

let warned = false;

function warn(error: unknown): void {
  if (warned) return;
  warned = true;
  const full = (error as DOMException)?.name === "QuotaExceededError";
  const cause = full ? "This browser’s storage is full" : "This browser denies the page storage";
  notify({
    topic: "storage",
    text: `${cause}, so the game is not being saved. You can play on, and keep a link to it.`,
    actions: [{ label: "Get a link", run: opens("share") }],
  });
}
