/** At the foot of the word's card: moving the thing or the player whose place the word holds. */
import type { WordView } from "../../protocol/inspector_types";

export function MoveTo(_: { word: WordView }) {
  return null;
}
