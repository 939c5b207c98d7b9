/** Finds the program that a draft is a copy of. */
import type { Controller } from "../game/controller";
import type { Original } from "../protocol/playground";
import type { Edit } from "./program-drafts";

/** Null for a new program, and for a copy whose original is only in a game that is not open. */
export async function originalOf(
  { base, original }: Edit,
  { game, python }: Controller,
): Promise<Original | null> {
  if (base === null) return null;
  if (original) return python.playground.unpack({ packed: original });
  if (base === game.peek()?.program.hash) return python.playground.original();
  return python.playground.find_edition({ edition: base });
}
