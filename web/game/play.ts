/** To be deleted: the teletype is to follow the controller by itself. */
import type { Runner, Turn } from "../panel";
import { changeSettings, settings } from "../settings";
import { tellPanels } from "../side/panels";
import { meetWords } from "../teletype/completion";
import { commandHistory } from "../teletype/history";
import { paper } from "../teletype/paper";
import { finishPrinting, printing, printSlowly, skipPrinting } from "../teletype/printer";
import { scrollToLastTurn } from "../teletype/roll";
import { controller, legacy } from "./engine";
import { dismiss, game, notify, reply, rewinding } from "./state";

controller.on("paper", ({ keep, turns, isNewGame }) => {
  const program = game.peek()?.program;
  finishPrinting();
  paper.prose = program?.isGame ?? false;
  paper.replace(keep, turns);
  meetWords(keep, turns);
  scrollToLastTurn();
  if (!isNewGame) return;
  document.title = `${program?.title} · pyadvent`;
  commandHistory.load(turns);
  rewinding.value = false;
});
controller.on("aside", ({ turn, takenBack }) => {
  paper.addAside(turn, takenBack);
  scrollToLastTurn();
});
controller.on("reply", ({ turn, played }) => {
  reply.value = { text: turn.text.trim() };
  if (played) printSlowly();
});
controller.on("undone", ({ typed }) => {
  reply.value = { text: `Took back ${typed || "a turn"}. ${paper.turns.at(-1)?.text.trim()}` };
});
controller.on("change", (changed) => tellPanels("change", changed));

export function setRunner(next: Runner | null): void {
  legacy.runner = next;
}

export const refresh = () => controller.legacyRefresh();

/** Plays a line that the player has written or tapped. */
export async function enter(line: string): Promise<void> {
  commandHistory.add(line);
  const turn = await send(line);
  if (turn && line.trim().split(/\s+/).length > 2) offerEnglish(line, turn).catch(() => {});
}

let englishOffered = false;

/** A newcomer writes sentences, and would never look for the setting. */
async function offerEnglish(line: string, turn: Turn): Promise<void> {
  if (englishOffered || settings.value.english) return;
  const english = await controller.python.game.try_english({ line });
  if (!english) return;
  // The grammar takes a while to load, and the player may have gone on.
  const isLast = () => paper.turns.at(-1) === turn;
  if (!isLast()) return;
  englishOffered = true;
  const run = () => {
    changeSettings({ english: true });
    dismiss("turn");
    if (!isLast() || !english.translates) return;
    void undo();
    void send(line);
  };
  notify({
    topic: "turn",
    text: "This game reads only two words at a time.",
    hint: true,
    actions: [{ label: "Use plain English", run }],
  });
}

export function send(line: string): Promise<Turn | null> {
  finishPrinting();
  rewinding.value = false;
  return controller.send(line);
}

export const { runOn, resume, endInput, undo } = controller;
export const rewind = (turn: number) => controller.rewind(turn);

export function stop(): void {
  if (printing.value) skipPrinting();
  else if (controller.busy.value) controller.stop();
}
