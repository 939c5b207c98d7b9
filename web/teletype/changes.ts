/** What the paper shows of the replies that changed when commands were played again. */
import { element } from "../dom";
import type { Action } from "../game/notices";
import type { Change, Replayed } from "../protocol/replay";
import { counted } from "../words";
import "./changes.css";

/** A line that starts at `offset` in its reply, with the new words marked. */
export function withMarks(line: string, offset: number, change: Change): (string | HTMLElement)[] {
  const cuts = change.new.flat().map((at) => Math.max(0, at - offset));
  const pieces = [0, ...cuts].map((from, index) => line.slice(from, cuts[index]));
  return tagEverySecond(pieces, "mark");
}

export function oldReply({ old }: Change): HTMLElement {
  const button = element("button", "", "Changed");
  const reply = element("div", "old-reply", "Was: ", ...tagEverySecond(old, "del"));
  button.title = "Show or hide the old reply";
  button.ariaExpanded = "false";
  button.onclick = () => {
    button.ariaExpanded = String(button.ariaExpanded === "false");
  };
  return element("div", "change", button, reply);
}

const tagEverySecond = (pieces: readonly string[], tag: string) =>
  pieces.map((piece, index) => (index % 2 && piece ? element(tag, "", piece) : piece));

/** An action that goes round the paper's changes, if it has any. */
export function showingChanges(paper: HTMLElement): Action[] {
  const buttons = () => paper.querySelectorAll<HTMLElement>(".change button");
  let next = 0;
  function run(): void {
    const button = buttons()[next++ % buttons().length];
    if (!button) return;
    button.ariaExpanded = "true";
    button.parentElement?.scrollIntoView({ block: "center" });
  }
  const { length } = buttons();
  return length ? [{ label: length > 1 ? "Next change" : "Show the change", run }] : [];
}

export function describeReplay({ played, isCompared, revisions, unplayed }: Replayed): string {
  const commands = counted(played, "command");
  if (!isCompared) return `Played ${commands}. The game that you left is under Saves.`;
  const changes = revisions.filter(({ change }) => change).length;
  const changed = changes ? counted(changes, "reply", "replies") : "No reply";
  const kept = counted(unplayed.length, "more is", "more are");
  const rest = unplayed.length ? ` The game ended, so ${kept} kept for the next Play.` : "";
  return `Replayed ${commands}. ${changed} changed.${rest}`;
}
