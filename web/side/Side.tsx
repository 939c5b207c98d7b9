/**
 * Where the panels stand. One is at the side of a wide screen, or in the sheet of a narrow one. If
 * the map is open too, it is above the teletype. A panel loads once the game is idle.
 */
import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { ChevronsDown, ChevronsUp, X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type PanelSlot, useScreen } from "../app/screen";
import { useBackCloses } from "../back";
import { messageOf } from "../errors";
import { useController } from "../game/context";
import { Splitter } from "../Splitter";
import { reloadIfReplaced } from "../worker/page-build";

export function Side() {
  const screen = useScreen();
  const tall = useSignal(false);
  const [slot, second] = screen.showing.value;

  useLayoutEffect(() => {
    tall.value = slot?.entry.isEditor ?? false;
  }, [slot]);

  // In a tour, Back leaves the tour, and its sheet goes with it.
  const isInTour = useController().tours.isOn.value;
  useBackCloses(Boolean(slot) && screen.isNarrow.value && !isInTour, () => screen.show(null));

  const Resize = tall.value ? ChevronsDown : ChevronsUp;
  return (
    <>
      <aside
        id="side"
        class={tall.value ? "side tall" : "side"}
        data-panel={slot?.entry.name}
        aria-label={slot?.entry.title}
        hidden={!slot}
      >
        <Splitter name="side" label="Size of the panel" edge="left" min={0.3} />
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
            onClick={() => slot && screen.hide(slot.entry.name)}
          >
            <X class="icon" />
          </button>
        </div>
        {screen.slots.map((each) => each !== second && <Host key={each.entry.name} slot={each} />)}
      </aside>
      {second && (
        <aside class="above" aria-label={second.entry.title}>
          <Host slot={second} />
          <Splitter name="above" label="Size of the map" edge="bottom" />
        </aside>
      )}
    </>
  );
}

/** Holds a panel, and loads it when it is first shown. */
function Host({ slot }: { slot: PanelSlot }) {
  const controller = useController();
  const { game, loading } = controller;
  const screen = useScreen();
  const wait = useRef<HTMLParagraphElement>(null);
  const failure = useSignal("");
  const hasGame = useComputed(() => game.value !== null);
  const shown = useComputed(() => screen.isShown(slot.entry.name));

  useLayoutEffect(() => wait.current?.before(slot.host), []);
  useLayoutEffect(() => {
    slot.host.hidden = !shown.value;
  }, [shown.value]);

  const load = async () => {
    failure.value = "";
    await controller.fetchRest();
    await screen.load(slot.entry.name).catch((error) => {
      failure.value = messageOf(error);
    });
  };
  const retry = () => {
    void reloadIfReplaced();
    load();
  };
  useSignalEffect(() => {
    failure.value = "";
    if (!shown.value || !hasGame.value) return;
    // After the paper has been painted.
    const frame = requestAnimationFrame(() => setTimeout(load));
    return () => cancelAnimationFrame(frame);
  });

  const noGame = loading.value
    ? "This opens once the game has started."
    : "Open a game to look inside it.";
  return (
    <p ref={wait} class="panel-wait" hidden={!shown.value || slot.panel.value !== null}>
      {failure.value ? (
        <>
          This panel could not be loaded.
          <small>{failure}</small>
          <button type="button" onClick={retry}>
            Retry
          </button>
        </>
      ) : hasGame.value ? (
        "Loading…"
      ) : (
        noGame
      )}
    </p>
  );
}
