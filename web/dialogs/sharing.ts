/** What Share offers: the tour that is on, or else the game as it stands, with its panel. */
import type { Saves } from "../app/saves";
import type { Screen } from "../app/screen";
import type { Poster } from "../embed";
import type { Controller } from "../game/controller";
import { type SharedTour, tourToShare } from "../game/tour-sharing";
import type { Shared } from "../protocol/saves";

/** What a link opens, and an embed shows. */
export interface View {
  readonly label: string;
  /** The query of its link. */
  readonly search: string;
  readonly poster: Partial<Poster>;
}

/** One of our own tours has no `fragment`, as its name is enough. */
export interface Sharing extends Shared {
  readonly isTour: boolean;
  /** The page's address, with no query and no game. */
  readonly page: URL;
  /** For a file. */
  readonly name: string;
  readonly title: string;
  /** What follows the title, in the sentence that says what is shared. */
  readonly detail: string;
  /** The likeliest is first. */
  readonly views: readonly [View, ...View[]];
}

export async function whatToShare(
  controller: Controller,
  screen: Screen,
  saves: Saves,
): Promise<Sharing> {
  const tour = screen.isShown("inspector") && (await tourToShare(controller));
  if (!tour) return thisMoment(controller, screen, saves);
  // While a tour is being made, the statement on show need not be that of its first moment.
  const panel = controller.tours.maker.making.peek() ? null : await screen.shownPanel();
  return thisTour(tour, saves.tab.pageUrl, panel?.poster?.().text);
}

function thisTour(tour: SharedTour, page: URL, statement: string | undefined): Sharing {
  const { caption, at, moments, programs, query, fragment } = tour;
  const title = tour.title || programs.join(" and ");
  // A tour of one moment is an exhibit with a caption.
  const isTour = moments > 1;
  const where = at
    ? `as a tour, at moment ${at + 1} of ${moments}.`
    : `as a tour of ${moments} moments.`;
  const typed = fragment && ` It carries what was typed in ${programs.join(" and ")} to get there.`;
  const poster = { subject: isTour ? "tour" : "inspector", title, caption, text: statement };
  return {
    ...tour,
    isTour,
    page,
    name: title,
    title,
    detail: (isTour ? where : "at this moment, with your caption.") + typed,
    views: [{ label: "The tour", search: `?${new URLSearchParams(query)}`, poster }],
  };
}

async function thisMoment(controller: Controller, screen: Screen, saves: Saves): Promise<Sharing> {
  await (await screen.shownPanel())?.beforeShare?.();
  // After any lines typed ahead; but a turn that may never end is shared as it stands.
  if (!controller.busy.peek()) await controller.run(async () => {});
  const shared = await controller.python.saves.share();
  const { program, turn } = controller.game.peek() ?? {};
  const title = program?.title ?? "";
  const last = controller.turns.at(-1);
  const typed = last?.typed ? `> ${last.typed.toUpperCase()}\n` : "";
  const text = typed + (last?.text.trim().replace(/\n{3,}/g, "\n\n") ?? "");
  const game = { label: "The game", search: "", poster: { title, text } };
  const views: [View, ...View[]] = [game];
  for (const { entry, panel } of screen.showing.peek().toReversed()) {
    const exhibit = panel.peek()?.exhibit?.();
    if (!exhibit) continue;
    views.unshift({
      label: `The ${entry.title.toLowerCase()}`,
      search: `?${new URLSearchParams({ [entry.name]: exhibit })}`,
      poster: { title, text, ...panel.peek()?.poster?.() },
    });
  }
  return {
    ...shared,
    isTour: false,
    page: saves.tab.pageUrl,
    name: saves.games.open.peek()?.label ?? title,
    title,
    detail: turn
      ? `up to turn ${turn}, can rewind it, and plays on in a copy.`
      : "from its beginning.",
    views,
  };
}
