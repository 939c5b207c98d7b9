/** Loads a panel, and gives it the page as `panel.ts` describes it. */
import { readyToType } from "../dom";
import { engine } from "../game/engine";
import { startFiles, startProgram } from "../game/open";
import { refresh, send, setRunner } from "../game/play";
import { game, notify, opens } from "../game/state";
import { hadStops } from "../inspector/kept";
import type { App, Panel } from "../panel";
import { paper } from "../teletype/paper";
import { type Slot, show, showing, slotNamed, wideScreen } from "./panels";

export function mounted(slot: Slot): Promise<Panel> {
  slot.mounted ??= slot.load().then(
    ({ mount }) => mount(slot.host, appFor(slot)),
    (error) => {
      slot.mounted = null;
      throw error;
    },
  );
  return slot.mounted;
}

export function reveal(slot: Slot): Promise<Panel> {
  show(slot);
  return mounted(slot);
}

/** Stops last through a reload, so the first line typed loads the inspector, shown or not. */
export function honourKeptStops(): void {
  const inspector = slotNamed("inspector");
  if (!hadStops || !inspector) return;
  setRunner(async (stop) => {
    const panel = await mounted(inspector).catch((error) => {
      setRunner(null);
      throw error;
    });
    await panel.runTurn?.(stop);
  });
}

function appFor(slot: Slot): App {
  return {
    get game() {
      return game.peek();
    },
    get visible() {
      return showing.peek() === slot;
    },
    paper: paper.turns,
    call: (method, params) => engine.call(method, params),
    on(name, listener) {
      const hear = (event: Event) => listener((event as CustomEvent).detail);
      slot.events.addEventListener(name, hear);
      if (name === "printed") slot.wantsLines.value = true;
      return () => slot.events.removeEventListener(name, hear);
    },
    send,
    refresh,
    start: startFiles,
    play: startProgram,
    setRunner,
    reveal: () => show(slot),
    makeWay() {
      if (!wideScreen.matches) show(null);
      requestAnimationFrame(readyToType);
    },
    share: opens("share"),
    notify: (text) => notify({ topic: "turn", text }),
  };
}
