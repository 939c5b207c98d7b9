/** Beneath the word's name: what its value means, and what it is for. */
import type { WordView } from "../../protocol/inspector_types";
import { purposeOf } from "../format";
import { Value } from "../Value";

export function WordMeaning({ word }: { word: WordView }) {
  const purpose = purposeOf(word.about, word.subject) ?? "";
  if (!purpose && !word.meaning) return null;
  return (
    <p class="word-meaning">
      {word.meaning && <Value of={word} />}
      <span class="muted" title={purpose}>
        {word.meaning && purpose && " — "}
        {purpose}
      </span>
    </p>
  );
}
