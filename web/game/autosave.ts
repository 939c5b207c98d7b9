/** The open game's save, held here in case Python dies, and written to its one saved game. */
import { signal } from "@preact/signals";
import type { Bytes } from "../bytes";
import type { GameRecord as Summary } from "../storage/database";
import { deleteGame, extendGame, newId } from "../storage/games";
import { spill } from "../storage/spill";
import { rememberBesideLink, rememberInAddress } from "./address";
import { dismiss, type GameState, notify, opens } from "./state";

export const autosave = signal<Autosave | null>(null);

/** Games that were left while storage refused them. They are written as soon as it takes another. */
export const stranded = signal<readonly Autosave[]>([]);

/** Games whose write is under way, or was refused. */
const unwritten = new Set<Autosave>();

addEventListener("pagehide", () => {
  for (const held of unwritten) held.spill();
});

export class Autosave {
  /** How many of the pieces are in storage. */
  private written: number;
  private writing: Promise<void> = Promise.resolve();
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
    rememberBesideLink(this.id);
    this.keep();
  }

  keep(): void {
    if (!this.isStored) unwritten.add(this);
    // One write at a time: a piece must not land if the one before it was refused.
    this.writing = this.writing.then(() => this.write()).catch(warn);
  }

  get isStored(): boolean {
    return this.written === this.pieces.length;
  }

  /** Resolves when every turn so far is written, or has failed to be. */
  settled(): Promise<void> {
    return this.writing;
  }

  spill(): void {
    if (!this.isBlank) spill(this.summary, this.written, this.pieces.slice(this.written));
  }

  async leave(): Promise<void> {
    await this.writing;
    if (this.isBlank) {
      unwritten.delete(this);
      await deleteGame(this.id, { ifUntouched: true }).catch(() => {});
    } else if (unwritten.has(this)) {
      stranded.value = [...stranded.value, this];
    }
  }

  /** A catalogue game in which nothing was ever typed is not worth a place in the list. */
  private get isBlank(): boolean {
    return !this.game.program.own && this.game.lastTurn === 0;
  }

  private get summary(): Summary {
    const { game } = this;
    return {
      id: this.id,
      program: game.program.own ? null : game.program.name,
      title: game.program.title,
      room: game.status?.room ?? null,
      turn: game.status?.turns ?? game.lastTurn,
      finished: game.waiting === "finished" && !game.canResume,
      played: this.played,
    };
  }

  private async write(): Promise<void> {
    const pieces = this.pieces.slice(this.written);
    if (pieces.length === 0) return;
    if (await extendGame(this.summary, this.written, pieces)) {
      this.written += pieces.length;
      if (this.isStored) letGo(this);
      if (autosave.peek() !== this) return;
      rememberInAddress(this.id, this.game);
      warned = false;
      dismiss("storage");
      for (const left of stranded.value) left.keep();
    } else {
      this.id = newId();
      this.written = 0;
      if (autosave.peek() === this) rememberBesideLink(this.id);
      await this.write();
    }
  }
}

/** The page no longer holds on to this game's turns. */
export function letGo(held: Autosave): void {
  unwritten.delete(held);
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
