/** While its panel is shut, the guide gets ready, offers itself and warns of a lost game. */
import type { Controller } from "../game/controller";
import type { Action } from "../game/notices";
import type { Loss } from "../protocol/guide";
import { settings } from "../settings";
import { curlApostrophes } from "../words";
import type { Screen } from "./screen";

/** The guide gets ready only in a pause, so that it holds up no turn. */
const PAUSE_MS = 2000;
/** Catching up with this many turns takes a small part of the time that a hint may. */
const TURNS_BEHIND = 50;
/** After this many replies that change nothing in the status line, the player seems stuck. */
const FRUITLESS_REPLIES = 3;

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
      const loaded = controller.fetchRest().then(() => screen.load("guide"));
      // If either fails, the panel says why when it is opened.
      void Promise.allSettled([prepared, loaded]);
    }, PAUSE_MS);
  });
}

/** The game tells a stuck player to type HELP, and cannot tell them of the guide. */
export function offerGuideWhenStuck(controller: Controller, screen: Screen): void {
  let standing = "";
  let fruitless = 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const withdraw = () => {
    clearTimeout(timer);
    screen.offersGuide.value = false;
  };
  const offer = () =>
    controller.background(async ({ python }) => {
      const { hasHints } = await python.guide.advice();
      screen.offersGuide.value = hasHints && fruitless >= FRUITLESS_REPLIES;
    });
  controller.on("paper", ({ isNewGame }) => isNewGame && withdraw());
  controller.on("reply", ({ turn }) => {
    const status = controller.game.peek()?.status;
    const before = standing;
    standing = JSON.stringify(status);
    fruitless = status && standing === before ? fruitless + 1 : 0;
    if (status && /\bhelp\b/i.test(turn.typed ?? "")) fruitless = FRUITLESS_REPLIES;
    clearTimeout(timer);
    if (fruitless < FRUITLESS_REPLIES) withdraw();
    else if (!screen.offersGuide.peek())
      timer = setTimeout(() => offer().catch(withdraw), PAUSE_MS);
  });
}

export function warnWhenLost(controller: Controller): void {
  let warnedOf: string | null = null;
  let aborter = new AbortController();
  const withdraw = () => {
    warnedOf = null;
    controller.notices.dismiss("guide");
  };
  controller.on("paper", ({ isNewGame }) => {
    aborter.abort();
    if (isNewGame || !settings.peek().warnWhenLost) withdraw();
    if (!settings.peek().warnWhenLost || !controller.game.peek()?.status) return;
    aborter = new AbortController();
    const check = controller.background(async ({ python, signal }) => {
      const reason = await python.guide.why_lost();
      if (reason === null) return withdraw();
      // A few points that were paid must not silence the warning of something worse.
      const loss = reason === warnedOf ? null : await python.guide.loss();
      if (!loss || signal.aborted) return;
      warnedOf = reason;
      const lead = loss.isTotal ? "" : "Full marks are now out of reach. ";
      const text = `${lead}${curlApostrophes(loss.reason)}`;
      const actions = loss.isMinor ? [] : goBackTo(controller, loss);
      controller.notices.show({ topic: "guide", text, actions });
    }, aborter.signal);
    check.catch(console.error);
  });
}

/** The later turns stay on Rewind's slider until another line is played. */
export function goBackTo(controller: Controller, { turn }: Loss): Action[] {
  if (turn === null) return [];
  return [{ label: `Go back to turn ${turn}`, run: () => void controller.rewind(turn) }];
}
