/** One game in this page's memory, which may have turns that storage does not. */
import { type Bytes, sameContent } from "../bytes";
import type { Files, GameRecord, Summary } from "./database";
import { newId, type WholeGame } from "./game-table";

export const nameOf = (game: { name?: string | undefined; title: string }) =>
  game.name ?? game.title;

/** "Name (2)", or the first such name that is not taken. A branch of "Name (2)" is "Name (3)". */
export function branchName(parent: string, taken: readonly string[]): string {
  const stem = parent.replace(/ \(\d{1,3}\)$/, "");
  for (let number = 2; ; number++) {
    const name = `${stem} (${number})`;
    if (name !== parent && !taken.includes(name)) return name;
  }
}

function sameFiles(one: Files, other: Files): boolean {
  const files = Object.entries(one);
  return (
    files.length === Object.keys(other).length &&
    files.every(([name, content]) => sameContent(content, other[name] ?? ""))
  );
}

export class SavedGame implements WholeGame {
  record: GameRecord;
  name: string | undefined;
  readonly pieces: Bytes[];
  readonly files: Files;
  /** How many of the pieces are in storage, and the turn that they reach. */
  written: { pieces: number; turn: number | null } = { pieces: 0, turn: 0 };

  constructor(game: WholeGame) {
    this.record = game.record;
    this.name = game.name;
    this.pieces = [...game.pieces];
    this.files = game.files;
  }

  /** If `previous` has the same files, the two games share one stored copy of them. */
  static create(save: Bytes, summary: Summary, files: Files = {}, previous?: SavedGame): SavedGame {
    let record: GameRecord = { ...summary, id: newId() };
    if (Object.keys(files).length > 0) {
      const shared = previous && sameFiles(files, previous.files) && previous.record.filesId;
      record = { ...record, filesId: shared || newId() };
    }
    return new SavedGame({ record, name: undefined, pieces: [save], files });
  }

  get id(): string {
    return this.record.id;
  }

  get label(): string {
    return this.name ?? this.record.title;
  }

  get isStored(): boolean {
    return this.written.pieces === this.pieces.length;
  }

  hasPieces(pieces: readonly Bytes[]): boolean {
    const isAsLong = pieces.length === this.pieces.length;
    return isAsLong && sameContent(pieces.at(-1) ?? "", this.pieces.at(-1) ?? "");
  }

  update(changes: Partial<GameRecord>): void {
    this.record = { ...this.record, ...changes };
  }

  /** Takes the last turn that a replay found, which a record of version 1 does not say. */
  counted(lastTurn: number): void {
    this.update({ lastTurn });
    this.written.turn ??= lastTurn;
  }

  /** Makes this a new game that branched from `parent`. It is named when it is first written. */
  branchFrom(parent: SavedGame, turn: number | null): void {
    this.update({ id: newId(), parent: { id: parent.id, name: parent.label, turn } });
    this.name = undefined;
    this.written = { pieces: 0, turn: 0 };
  }
}
