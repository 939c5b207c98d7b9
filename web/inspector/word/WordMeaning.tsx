/** Beneath the word's name: what it is for, and what its value means. */
import type { WordView } from "../../protocol/inspector_types";

export function WordMeaning({ word }: { word: WordView }) {
  return word.takesTyping ? <p class="muted">What you type lands here.</p> : null;
}
