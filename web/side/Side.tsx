/** The side of a wide screen, or the sheet of a narrow one. A panel loads after the first prompt. */
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { ChevronsDown, ChevronsUp, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { game, loading, messageOf } from "../game/state";
import { mounted } from "./mount";
import { type Slot, show, showing, slots } from "./panels";

export function Side() {
  const aside = useRef<HTMLElement>(null);
  const tall = useSignal(false);
  const ready = useSignal<readonly Slot[]>([]);
  const failure = useSignal("");
  const hasGame = useComputed(() => game.value !== null);
  const slot = showing.value;

  useLayoutEffect(() => aside.current?.append(...slots.map(({ host }) => host)), []);
  useLayoutEffect(() => {
    for (const each of slots) each.host.hidden = each !== slot;
    tall.value = slot?.sheet.opensRaised ?? false;
  }, [slot]);

  useSignalEffect(() => {
    const wanted = showing.value;
    failure.value = "";
    if (!wanted || !hasGame.value) return;
    // After the paper has been painted.
    const frame = requestAnimationFrame(() =>
      setTimeout(async () => {
        try {
          await mounted(wanted);
          ready.value = [...new Set([...ready.value, wanted])];
        } catch (error) {
          failure.value = `This panel could not be loaded. ${messageOf(error)}`;
        }
      }),
    );
    return () => cancelAnimationFrame(frame);
  });

  const Resize = tall.value ? ChevronsDown : ChevronsUp;
  const waiting = hasGame.value || loading.value ? "Loading…" : "Open a game to look inside it.";
  return (
    <aside
      ref={aside}
      id="side"
      class={tall.value ? "side tall" : "side"}
      aria-label={slot?.title}
      hidden={!slot}
    >
      <div class="sheet-head">
        <h2>{slot?.title}</h2>
        <button
          type="button"
          class="quiet"
          aria-label={tall.value ? "Lower the sheet" : "Raise the sheet"}
          onClick={() => {
            tall.value = !tall.value;
          }}
        >
          <Resize class="icon" />
        </button>
        <button type="button" class="quiet" aria-label="Close the sheet" onClick={() => show(null)}>
          <X class="icon" />
        </button>
      </div>
      <p class="panel-wait" hidden={!slot || ready.value.includes(slot)}>
        {failure.value || waiting}
      </p>
    </aside>
  );
}
