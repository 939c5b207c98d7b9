/** What `pyadvent/browser/map.py` tells, and the words for it. */

export type Bearing =
  "north" | "northeast" | "east" | "southeast" | "south" | "southwest" | "west" | "northwest";

export interface Place {
  readonly id: number;
  readonly kind: "room" | "maze" | "dark";
  readonly name: string;
  /** In cells: east and north. */
  readonly x: number;
  readonly y: number;
  readonly things: readonly string[];
}

/** A passage as it was walked, in one direction. */
export interface Way {
  readonly start: number;
  readonly end: number;
  /** Null out of a maze. */
  readonly word: string | null;
  readonly bearing: Bearing | null;
  /** 1 is up, and -1 down. */
  readonly climb: number;
  readonly magic: boolean;
  /** The word has also led elsewhere. */
  readonly unreliable: boolean;
  /** The word that should lead back, until it has been tried. */
  readonly back: string | null;
  /** That word is safe to try. */
  readonly reversible: boolean;
}

export interface Chart {
  readonly turn: number;
  readonly places: readonly Place[];
  readonly ways: readonly Way[];
  readonly here: number | null;
  readonly dark: boolean;
  /** The program waits for a line in the middle of a passage. */
  readonly passing: boolean;
  /** Why a walk should stop after this turn. */
  readonly surprise: string | null;
}

export type Reply = Chart | { readonly progress: number } | { readonly absent: string };

export function placeOf(chart: Chart, id: number | null): Place | undefined {
  return chart.places.find((place) => place.id === id);
}

/** All that the map shows of a place, as sentences. */
export function describe(chart: Chart, place: Place): string {
  const exits = chart.ways
    .filter((way) => way.start === place.id)
    .map((way) => `${way.word ?? "somehow"} to ${placeOf(chart, way.end)?.name}`);
  const things = place.things.join(", ");
  return [
    place.kind === "maze" && "A maze: the map does not show the way through it.",
    things && `Last seen${place.kind === "maze" ? " somewhere inside" : ""}: ${things}.`,
    exits.length > 0 && `Ways: ${exits.join("; ")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
