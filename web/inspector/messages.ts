/** What the status bar says after a move. */
import type { StopView, WriteView } from "../protocol/inspector_types";
import { unitName } from "./format";
import type { Message } from "./state";

/** What a store does, after a form of the verb "change" or "set". */
function change({ name, old, new: value }: WriteView, changes: string, sets: string): string {
  if (old === value) return `${sets} ${name} to ${value} again`;
  return `${changes} ${name} from ${old} to ${value}`;
}

export function describeStop({ reason, write, message }: StopView, back = false): Message | null {
  const isStop = reason === "breakpoint" || reason === "watchpoint";
  if (write?.place) {
    const { place } = write;
    if (back)
      return { text: `This statement is about to ${change(write, "change", "set")}.`, isStop };
    const writer = `Line ${place.line} of ${unitName(place.unit)}`;
    return { text: `${writer} has just ${change(write, "changed", "set")}.`, line: place, isStop };
  }
  switch (reason) {
    case "breakpoint":
      return { text: "Stopped at a breakpoint, before this statement.", isStop };
    case "beginning":
      return { text: "This is the first statement of the game." };
    case "trouble":
      return { text: `Stopped here: ${message}`, isError: true };
    default:
      return null;
  }
}

export function describeWrite(write: WriteView): Message {
  const when = `Turn ${write.position[0]}`;
  return write.place
    ? { text: `${when}: this statement ${change(write, "changes", "sets")}.` }
    : { text: `${when}: ${write.name} was set to ${write.new} by hand, at this moment.` };
}
