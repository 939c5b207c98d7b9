/** Exits that are drawn as a tag beside their room, and not as a line to another. */
import type { Bearing, Exit, Place, Way } from "../protocol/map";
import {
  along,
  COMPASS_PORTS,
  centre,
  dot,
  type Point,
  type Port,
  towards,
  unit,
} from "./geometry";
import type { Drawn } from "./places";

export interface Stub {
  readonly key: string;
  readonly place: Place;
  readonly kind: Exit["state"] | "maze";
  readonly label: string;
  readonly description: string;
  readonly bearing: Bearing | null;
  /** Where to put it, if it has no bearing. */
  readonly climb: number;
  /** Set if it can be chosen. */
  readonly exit: Exit | null;
}

export interface PlacedStub extends Stub {
  /** In the drawing's coordinates. */
  readonly port: Port;
}

const SIGNS: Partial<Record<Exit["state"], string>> = { untried: "?", blocked: "×", loop: "↺" };

/** Lines between a maze's rooms would be a tangle, so only those to the next cell are drawn. */
export function isTagged({ bearing, forward }: Way, start: Place, end: Place): boolean {
  if (start.number === null || !forward) return false;
  if (end.kind === "maze") return true;
  if (end.number === null) return false;
  const offset = towards(centre(start), centre(end));
  const nextDoor = Math.max(Math.abs(start.x - end.x), Math.abs(start.y - end.y)) === 1;
  return !(bearing && nextDoor && dot(COMPASS_PORTS[bearing].out, unit(offset)) > 0.95);
}

export function stubOfWay({ bearing, climb, forward }: Way, place: Place, end: Place): Stub {
  const word = forward?.word ?? "";
  return {
    key: `${place.id} ${word} ${end.id}`,
    label: `${prefix(word, bearing, climb)}#${end.number ?? "?"}`,
    description: `${word} to ${end.name}`,
    ...{ place, bearing, climb, kind: "maze", exit: null },
  };
}

export function stubsOfExits({ exits }: Drawn, byId: ReadonlyMap<number, Place>): Stub[] {
  return exits.flatMap((exit) => {
    const { start, state, motion, bearing, climb } = exit;
    const [place, sign] = [byId.get(start), SIGNS[state]];
    if (!place || !sign) return [];
    return {
      key: `${start} ${motion.word}`,
      label: prefix(motion.word, bearing, climb) + sign,
      description: describeExit(exit, place),
      exit: state === "loop" ? null : exit,
      ...{ place, bearing, climb, kind: state },
    };
  });
}

export function describeExit({ motion: { word }, state, said }: Exit, from: Place): string {
  if (state === "blocked") return `${word} from ${from.name} was blocked: “${said}”`;
  return `${word} from ${from.name} ${state === "loop" ? "leads back there" : "is not tried yet"}.`;
}

/** A bearing shows in where the tag is. */
function prefix(word: string, bearing: Bearing | null, climb: number): string {
  if (bearing) return /\d$/.test(word) ? word : "";
  return climb ? (climb > 0 ? "U" : "D") : `${word.toLowerCase()} `;
}

/** The middle of a tag. A wide one keeps clear of the passage north or south. */
export function tagOf({ port, place }: PlacedStub, width: number): Point {
  const { x, y } = along(port.at, port.out, port.out.y ? 19 : 7 + width / 2);
  const middle = centre(place).x;
  return { x: middle + Math.sign(x - middle) * Math.max(Math.abs(x - middle), width / 2 + 5), y };
}
