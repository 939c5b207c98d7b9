/** What the status bar says after a move. */
import type { StopView, WriteView } from "../protocol/inspector_types";
import { unitName } from "./format";
import type { Message } from "./state";

function change(write: WriteView): string {
  return write.old === write.new ? `${write.new} again` : `${write.new} in place of ${write.old}`;
}

export function describeStop({ reason, write, message }: StopView, back = false): Message | null {
  const isStop = reason === "breakpoint" || reason === "watchpoint";
  if (write?.place) {
    const { name, place } = write;
    if (back) return { text: `This statement is about to give ${name} ${change(write)}.`, isStop };
    const writer = `Line ${place.line} of ${unitName(place.unit)}`;
    return { text: `${writer} has just given ${name} ${change(write)}.`, line: place, isStop };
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
    ? { text: `${when}: this statement gives ${write.name} ${change(write)}.` }
    : { text: `${when}: ${write.name} was set to ${write.new} by hand, at this moment.` };
}
