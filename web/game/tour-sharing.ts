/** What Share is to give of a tour. */
import type { Bytes } from "../bytes";
import type { Controller } from "./controller";
import { addressOf, type Tour } from "./tour-links";

export interface SharedTour {
  readonly title: string;
  /** Of the moment at which the link opens, whose index is `at`. */
  readonly caption: string;
  readonly at: number;
  readonly moments: number;
  /** The titles of the programs, and the user's own files, that travel in it. */
  readonly programs: readonly string[];
  readonly files: readonly string[];
  readonly query: Readonly<Record<string, string>>;
  /** Both are empty for one of ours, which the query names. */
  readonly fragment: string;
  readonly save: Bytes;
}

/** The tour that is being made, or else the one whose moment is on show. */
export async function tourToShare(controller: Controller): Promise<SharedTour | null> {
  const { maker, following, standing } = controller.tours;
  const made = maker.making.peek()?.tour;
  if (made) return made.moments.length > 0 ? written(controller, made, 0) : null;
  const followed = following.peek();
  if (!followed || ["away", "played"].includes(standing.peek())) return null;
  const { source, tour, at } = followed;
  const shared = await written(controller, tour, at);
  if (!("name" in source)) return shared;
  return { ...shared, ...addressOf(source, at), save: new Uint8Array() };
}

async function written(controller: Controller, tour: Tour, at: number): Promise<SharedTour> {
  const { title, games, moments } = tour; // and not a draft's other keys
  const made = await controller.background(
    ({ python }) => python.tours.write({ tour: { title, games, moments } }),
    undefined,
    "question",
  );
  if (!made) throw new Error("Making the tour’s link was stopped.");
  const caption = moments[at]?.caption ?? "";
  const address = addressOf({ fragment: made.fragment }, at);
  return { ...made, ...address, title, caption, at, moments: moments.length };
}
