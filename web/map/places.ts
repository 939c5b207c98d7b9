/** Finds and describes the places of a chart. */
import type { Chart, Place } from "../protocol/map";

/** What is drawn: the explored chart or, with spoilers on, the whole one. */
export type Drawn = Pick<Chart, "places" | "ways" | "here">;

export function placeOf(chart: Drawn, id: number | null): Place | undefined {
  return chart.places.find((place) => place.id === id);
}

/** All that the map shows of a place, as sentences. */
export function describe(chart: Drawn, place: Place, spoilers = false): string {
  const exits = chart.ways
    .filter((way) => way.start === place.id)
    .map((way) => `${way.forward?.word ?? "somehow"} to ${placeOf(chart, way.end)?.name}`);
  const things = place.things.join(", ");
  return [
    place.kind === "maze" && "A maze: the map does not show the way through it.",
    things &&
      `${spoilers ? "Now" : "Last seen"}${place.kind === "maze" ? " somewhere inside" : spoilers ? " here" : ""}: ${things}.`,
    exits.length > 0 && `Ways: ${exits.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
