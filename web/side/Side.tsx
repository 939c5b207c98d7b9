/** The side of a wide screen, or the sheet of a narrow one. A panel loads after the first prompt. */
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { ChevronsDown, ChevronsUp, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "../app/screen";
import { messageOf } from "../errors";
import { useController } from "../game/context";

export function Side() {
  const { game, loading } = useController();
  const screen = useScreen();
  const aside = useRef<HTMLElement>(null);
  const tall = useSignal(false);
  const failure = useSignal("");
  const hasGame = useComputed(() => game.value !== null);
  const slot = screen.shown.value;

  useLayoutEffect(() => aside.current?.append(...screen.slots.map(({ host }) => host)), []);
  useLayoutEffect(() => {
    for (const each of screen.slots) each.host.hidden = each !== slot;
    tall.value = slot?.entry.opensTall ?? false;
  }, [slot]);

  useSignalEffect(() => {
    const wanted = screen.shown.value;
    failure.value = "";
    if (!wanted || !hasGame.value) return;
    // After the paper has been painted.
    const frame = requestAnimationFrame(() =>
      setTimeout(() =>
        screen.load(wanted.entry.name).catch((error) => {
          failure.value = `This panel could not be loaded. ${messageOf(error)}`;
        }),
      ),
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
      aria-label={slot?.entry.title}
      hidden={!slot}
    >
      <div class="sheet-head">
        <h2>{slot?.entry.title}</h2>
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
        <button
          type="button"
          class="quiet"
          aria-label="Close the sheet"
          onClick={() => screen.show(null)}
        >
          <X class="icon" />
        </button>
      </div>
      <p class="panel-wait" hidden={!slot || slot.panel.value !== null}>
        {failure.value || waiting}
      </p>
    </aside>
  );
}
