/** Finds and describes the places of a chart. */
import type { Chart, Exit, Place } from "../protocol/map";

/** What is drawn: the explored chart or, with spoilers on, the whole one. */
export type Drawn = Pick<Chart, "places" | "ways" | "exits" | "here">;

export function placeOf(chart: Drawn, id: number | null): Place | undefined {
  return chart.places.find((place) => place.id === id);
}

/** All that the map shows of a place, as sentences. */
export function describe(chart: Drawn, place: Place, spoilers = false): string {
  const ways = chart.ways
    .filter((way) => way.start === place.id)
    .map((way) => `${way.forward?.word ?? "somehow"} to ${placeOf(chart, way.end)?.name}`);
  const things = place.things.join(", ");
  const listed = (heading: string, state: Exit["state"]) => {
    const words = chart.exits
      .filter((exit) => exit.start === place.id && exit.state === state)
      .map(({ motion, said }) => (said ? `${motion.word} (“${said}”)` : motion.word));
    return words.length > 0 && `${heading}: ${words.join(", ")}.`;
  };
  return [
    place.note && `Note: “${place.note}”`,
    place.kind === "maze" &&
      (spoilers ? "A maze." : "A maze: the map draws only those rooms that you can tell apart."),
    listed("Not tried", "untried"),
    things &&
      `${spoilers ? "Now" : "Last seen"}${place.kind === "maze" ? " somewhere inside" : spoilers ? " here" : ""}: ${things}.`,
    ways.length > 0 && `Ways: ${ways.join("; ")}.`,
    listed("Blocked", "blocked"),
    listed("Leads back here", "loop"),
    listed("No way", "closed"),
  ]
    .filter(Boolean)
    .join(" ");
}
