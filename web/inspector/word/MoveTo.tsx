/** On the word's card: moving the thing or the player whose place the word holds. */
import { useSignal } from "@preact/signals";
import { Move } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { askAboutWord, tiedWords } from "../../app/moving";
import type { WordView } from "../../protocol/inspector_types";
import { useInspector } from "../context";

export function MoveTo({ word: { address } }: { word: WordView }) {
  const { app, state } = useInspector();
  const tied = useSignal<ReadonlySet<number> | null>(null);
  // Once the source has been read, which is the sign that the page has time to spare.
  const outline = state.outline.value;
  useEffect(() => {
    tied.value = null;
    if (outline) tiedWords(app.controller).then((found) => (tied.value = found), state.showError);
  }, [outline]);

  async function ask(): Promise<void> {
    const outcome = await askAboutWord(app.controller, { address, text: null, form: "decimal" });
    if (outcome.kind === "moved") state.showMessage({ text: outcome.text });
  }

  if (!tied.value?.has(address)) return null;
  return (
    <button type="button" class="quiet move-to" onClick={() => ask().catch(state.showError)}>
      <Move class="icon" aria-hidden="true" />
      Move to…
    </button>
  );
}
