/** What the guide does while its panel is shut: it gets ready, and warns of a game that is lost. */
import type { Controller } from "../game/controller";
import type { Action } from "../game/notices";
import type { Loss } from "../protocol/guide";
import { settings } from "../settings";
import type { Screen } from "./screen";

/** The guide gets ready only in a pause, so that it holds up no turn. */
const PAUSE_MS = 2000;
/** Catching up with this many turns takes a small part of the time that a hint may. */
const TURNS_BEHIND = 50;

export function keepGuideReady(controller: Controller, screen: Screen): void {
  let ready = { serial: -1, turn: 0 };
  let timer: ReturnType<typeof setTimeout> | undefined;
  controller.on("change", ({ program, status, serial, turn }) => {
    clearTimeout(timer);
    const isReady = serial === ready.serial && turn < ready.turn + TURNS_BEHIND;
    if (isReady || turn === 0 || !program.isGame || !status) return;
    timer = setTimeout(() => {
      ready = { serial, turn };
      const prepared = controller.background(({ python }) => python.guide.prepare());
      // If either fails, the panel says why when it is opened.
      void Promise.allSettled([prepared, screen.load("guide")]);
    }, PAUSE_MS);
  });
}

export function warnWhenLost(controller: Controller): void {
  let hasWarned = false;
  let aborter = new AbortController();
  const withdraw = () => {
    hasWarned = false;
    controller.notices.dismiss("guide");
  };
  controller.on("paper", ({ isNewGame }) => {
    aborter.abort();
    if (isNewGame || !settings.peek().warnWhenLost) withdraw();
    if (!settings.peek().warnWhenLost || !controller.game.peek()?.status) return;
    aborter = new AbortController();
    const check = controller.background(async ({ python, signal }) => {
      if (!(await python.guide.is_lost())) return withdraw();
      const loss = hasWarned ? null : await python.guide.loss();
      if (!loss || signal.aborted) return;
      hasWarned = true;
      const text = `Full marks are now out of reach. ${loss.reason.replaceAll("'", "’")}`;
      controller.notices.show({ topic: "guide", text, actions: goBackTo(controller, loss) });
    }, aborter.signal);
    check.catch(console.error);
  });
}

/** The later turns stay on Rewind's slider until another line is played. */
export function goBackTo(controller: Controller, { turn }: Loss): Action[] {
  if (turn === null) return [];
  return [{ label: `Go back to turn ${turn}`, run: () => void controller.rewind(turn) }];
}
