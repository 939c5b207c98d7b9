/** What Share offers: the tour that is on, or else the game as it stands, with its panel. */
import type { Saves } from "../app/saves";
import type { Screen } from "../app/screen";
import type { Poster } from "../embed";
import type { Controller } from "../game/controller";
import type { Shared } from "../protocol/saves";

interface Embed {
  readonly label: string;
  /** The query of its link. */
  readonly search: string;
  readonly poster: Partial<Poster>;
}

/** One of our own tours has no `fragment`, as its name is enough. */
export interface Sharing extends Shared {
  readonly isTour: boolean;
  /** The page's address with the exhibit, if any, and without the game. */
  readonly page: URL;
  /** For a file. */
  readonly name: string;
  readonly title: string;
  /** What follows the title, in the sentence that says what is shared. */
  readonly detail: string;
  /** What an embed could show, the likeliest first. */
  readonly embeds: readonly [Embed, ...Embed[]];
}

export async function whatToShare(
  controller: Controller,
  screen: Screen,
  saves: Saves,
): Promise<Sharing> {
  const tour = screen.isShown("inspector") && (await thisTour(controller, saves.tab.pageUrl));
  return tour || thisMoment(controller, screen, saves);
}

async function thisTour(controller: Controller, page: URL): Promise<Sharing | null> {
  const tour = await controller.tours.share();
  if (!tour) return null;
  const { title, caption, at, moments, programs, query, fragment } = tour;
  page.search = new URLSearchParams(query).toString();
  const length = at
    ? `at moment ${at + 1} of ${moments}.`
    : `in ${moments} ${moments === 1 ? "moment" : "moments"}.`;
  const typed = ` It carries what was typed in ${programs.join(" and ")}, up to its last moment.`;
  return {
    ...tour,
    isTour: true,
    page,
    name: title,
    detail: fragment ? length + typed : length,
    embeds: [{ label: "The tour", search: page.search, poster: { title, caption } }],
  };
}

async function thisMoment(controller: Controller, screen: Screen, saves: Saves): Promise<Sharing> {
  const panel = await screen.shownPanel();
  await panel?.beforeShare?.();
  // After any lines typed ahead; but a turn that may never end is shared as it stands.
  if (!controller.busy.peek()) await controller.run(async () => {});
  const shared = await controller.python.saves.share();
  const { program, turn } = controller.game.peek() ?? {};
  const title = program?.title ?? "";
  const lastReply = controller.turns.at(-1)?.text.replace(/\n{3,}/g, "\n\n");
  const game = { label: "The game", search: "", poster: { title, text: lastReply } };
  const plain: Sharing = {
    ...shared,
    isTour: false,
    page: saves.tab.pageUrl,
    name: saves.games.open.peek()?.label ?? title,
    title,
    detail: turn
      ? `up to turn ${turn}, can rewind it, and plays on in a copy.`
      : "from its beginning.",
    embeds: [game],
  };

  const [exhibit, entry] = [panel?.exhibit?.(), screen.shown.peek()?.entry];
  if (!entry || !exhibit) return plain;
  const page = saves.tab.pageUrl;
  page.searchParams.set(entry.name, exhibit);
  const poster = { title, ...panel?.poster?.() };
  const inPanel = { label: `The ${entry.title.toLowerCase()}`, search: page.search, poster };
  return {
    ...plain,
    page,
    detail: `${plain.detail} It also opens the ${entry.title} as you have set it.`,
    embeds: [inPanel, game],
  };
}
