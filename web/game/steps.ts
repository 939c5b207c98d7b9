/** Drives Python a slice at a time (`pyadvent/browser/game.py`), and shows how the run ended. */
import type { Turn } from "../panel";
import { paper } from "../teletype/paper";
import { printSlowly } from "../teletype/printer";
import { scrollToLastTurn } from "../teletype/roll";
import { engine } from "./engine";
import type { Entry } from "./library";
import { attempt, stopAll } from "./queue";
import { complain, dismiss, notify, reply, tail } from "./state";
import { apply, type Update } from "./update";

export interface Step {
  readonly running?: { readonly tail?: string; readonly fraction?: number };
  /** The line has reached the machine, and a debugger is to run it. */
  readonly held?: true;
  readonly missing?: Entry;
  readonly update?: Update;
  readonly aside?: Turn;
  readonly trouble?: string;
  readonly overBudget?: true;
  readonly notice?: string | null;
}

/** Each Keep running allows this many times as much as the run before. */
const BUDGET_GROWTH = 5;

/** Asks Python to begin or go on with a turn, given how many of the usual budgets it may use. */
export type Begin = (budgets: number) => Promise<Step>;

export const goOn: Begin = (budgets) => engine.call("game.run", { budgets });

export function readOut(turn: Turn | undefined): void {
  reply.value = { text: turn?.text.trim() ?? "" };
}

interface Run {
  /** Called just before the end of the run is drawn. */
  readonly onEnd?: () => void;
  /** Begins the same run once more, after it was taken back. */
  readonly again: Begin;
  readonly budgets?: number;
}

/** Resolves to what was printed, or to null if the turn was taken back. */
export async function runToEnd(first: Step, stop: AbortSignal, run: Run): Promise<Turn | null> {
  const { onEnd, again, budgets = 1 } = run;
  let step = first;
  while (step.running && !stop.aborted) {
    tail.value = step.running.tail?.replace(/^.*\n/, "") ?? "";
    step = await goOn(budgets);
  }
  const update = step.update ?? (await engine.call<Update>("game.stop"));
  onEnd?.();
  apply(update);
  const standing =
    update.game.waiting === "midway" ? "" : " The game stands where it stood before that line.";
  if (step.aside) {
    paper.addAside(step.aside, step.trouble !== undefined);
    scrollToLastTurn();
  }
  if (step.running) {
    notify({ topic: "turn", text: `Stopped.${standing}` });
    return null;
  }
  if (step.trouble === undefined) {
    const printed = step.aside ?? paper.turns.at(-1);
    readOut(printed);
    if (!step.aside) printSlowly();
    return printed ?? null;
  }
  if (!stop.aborted) stopAll();
  if (step.overBudget) {
    const more = { again, budgets: budgets * BUDGET_GROWTH };
    const keepRunning = () => {
      dismiss("turn");
      void attempt(async (stop) => runToEnd(await again(more.budgets), stop, more));
    };
    complain("turn", `${step.trouble} It was stopped.${standing}`, [
      { label: "Keep running", run: keepRunning },
    ]);
  } else {
    complain("turn", step.trouble);
  }
  return null;
}
