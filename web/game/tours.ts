/**
 * Following a tour (`pyadvent/browser/tours.py`). Its games are only visited: the player's own stays
 * under Saves, and the tab's history remembers it for the way back. The inspector draws the card.
 */
import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Bytes, bytesOf } from "../bytes";
import type { Requests } from "../protocol";
import type { Place } from "../protocol/places";
import { SessionValue } from "../session";
import type { Visit } from "./autosaver";
import type { Opening } from "./opening";
import { fetchSave } from "./short-links";
import type { Tab } from "./tab";
import { addressOf, type Moment, type Tour, type TourSource } from "./tour-links";
import { TourMaker } from "./tour-maker";
import type { Game, GameStore, Work } from "./work";

export interface Following {
  readonly source: TourSource;
  readonly tour: Tour;
  /** The index of the moment that was last asked for. */
  readonly at: number;
}

/**
 * "played": away, in a game that has been played on and so is saved. "unshown": the moment could
 * not be opened, and a notice says why.
 */
export type Standing = "here" | "away" | "played" | "unshown";

export type TourTab = Pick<Tab, "visit" | "endVisit" | "isVisiting" | "playedInVisit">;

/** What tours need of the controller. */
interface Host {
  readonly python: Requests;
  readonly game: ReadonlySignal<Game | null>;
  open(open: (opening: Opening) => Promise<void>): Promise<void>;
  run<Result>(work: (work: Work) => Promise<Result>): Promise<Result | undefined>;
}

/** A link with one moment and no title is a game to keep, more than a tour to leave. */
export const isCaption = ({ source, tour }: Following) =>
  !("draft" in source) && tour.moments.length === 1 && !tour.title;

const visitOf = (following: Following): Visit => ({
  name: isCaption(following) ? null : `From the tour “${following.tour.title || "Untitled"}”`,
});

export class Tours {
  readonly following = signal<Following | null>(null);
  /** Whether the game stands at that moment. */
  readonly standing = signal<Standing>("away");
  /** Set anew each time that a moment has been put on the page, for the panel to set its view. */
  readonly arrival = signal<{ readonly moment: Moment } | null>(null);
  /** True from before Python first turns to a tour's game, until the player has another. */
  readonly isOn = computed(() => this.isMoving.value || this.following.value !== null);
  private readonly isMoving = signal(false);
  /** Where the player stood in their own game when the tour took the screen. */
  private readonly ownPlace = new SessionValue<Place>("pyadvent.place.1");
  private madeMaker: TourMaker | undefined;

  constructor(
    private readonly host: Host,
    private readonly store: GameStore,
    private readonly tab: TourTab,
  ) {}

  /** It reads the drafts, so it is not made before it is wanted. */
  get maker(): TourMaker {
    this.madeMaker ??= new TourMaker();
    return this.madeMaker;
  }

  /** Begins a tour. The browser's Back leaves it. */
  follow(source: TourSource, at = 0): Promise<void> {
    return this.host.open((opening) => this.begin(opening, source, at, { remembers: true }));
  }

  /** Begins a tour that the open link stands for, and which takes its place in the history. */
  replaceLink(source: TourSource, at: number): Promise<void> {
    return this.host.open((opening) => this.begin(opening, source, at));
  }

  /** Begins a tour within an opening. `save` is a short link's, if it has been fetched. */
  async begin(
    opening: Opening,
    source: TourSource,
    at: number,
    { remembers = false, save }: { remembers?: boolean; save?: Bytes } = {},
  ): Promise<void> {
    const tour = save
      ? await opening.python.tours.read({ data: save })
      : await this.load(opening, source);
    if (!("draft" in source)) this.maker.close();
    const following = { source, tour, at: Math.min(at, tour.moments.length - 1) };
    const played = !remembers && this.tab.playedInVisit;
    // If it has been deleted since, the moment is opened afresh.
    const stored = played && (await this.store.read(played).catch(() => null));
    if (!stored) return this.show(opening, following, remembers);
    await opening.restore(stored, { ...stored.origin, visit: visitOf(following) });
    this.setFollowing(following, false, "played");
  }

  /** Runs an opening that may end a tour, and then stands where the player stood before that. */
  async returning(opening: Opening, open: () => Promise<void>): Promise<void> {
    const place = this.ownPlace.value;
    await open();
    if (!place || this.store.isVisiting) return;
    this.ownPlace.value = null;
    await opening.python.places.return_to({ place });
  }

  /** Goes to a moment of the tour that is being followed. */
  goTo(at: number): Promise<void> {
    return this.host.open(async (opening) => {
      const following = this.following.peek();
      if (following?.tour.moments[at]) await this.show(opening, { ...following, at }, true);
    });
  }

  /** Goes back to the game that the player had. */
  leave(): void {
    if (this.following.peek() && this.tab.isVisiting) this.tab.endVisit();
  }

  /** Ends the tour, and makes its game the player's own. */
  async playOn(): Promise<void> {
    await this.host.run(() => this.store.adoptVisited());
    this.gameShown();
  }

  /** The controller calls this whenever it has shown the game. */
  gameShown(): void {
    if (!this.following.peek()) return;
    if (!this.store.isVisiting) {
      this.following.value = null;
      this.ownPlace.value = null;
    } else if (this.standing.peek() !== "unshown") {
      const stand = (here: boolean) => {
        const away = this.tab.playedInVisit ? "played" : "away";
        if (this.standing.peek() !== "unshown") this.standing.value = here ? "here" : away;
      };
      this.host.python.tours.here().then(stand, () => stand(false));
    }
  }

  /** Keeps the address true when a draft's moments change places, or it gets a new id. */
  followDraft(draft: string, tour: Tour, at: number): void {
    if (this.following.peek() && this.tab.isVisiting)
      this.setFollowing({ source: { draft }, tour, at }, false);
  }

  private async load(opening: Opening, source: TourSource): Promise<Tour> {
    const { tours } = opening.python;
    if ("name" in source) return opening.playTour(source.name);
    if ("fragment" in source) return tours.read({ data: source.fragment });
    if ("shortId" in source)
      return tours.read({ data: await bytesOf(await fetchSave(source.shortId)) });
    const draft = this.maker.find(source.draft);
    if (draft?.moments.length) return draft;
    throw new Error(
      "That tour is a draft, which this browser does not have. Share makes its link.",
    );
  }

  private async show(opening: Opening, following: Following, remembers: boolean): Promise<void> {
    const { tour, at } = following;
    const moment = tour.moments[at] as Moment;
    const { isVisiting } = this.store;
    const place = !isVisiting && this.host.game.peek() && (await opening.python.places.here());
    this.isMoving.value = true;
    try {
      await opening.visit(tour.games[moment.game] ?? "", moment, visitOf(following), isVisiting);
      batch(() => {
        this.setFollowing(following, remembers, "here");
        this.tab.playedInVisit = undefined;
        this.arrival.value = { moment };
      });
    } catch (error) {
      if (this.store.isVisiting) this.setFollowing(following, remembers, "unshown");
      throw error;
    } finally {
      if (place && this.store.isVisiting) this.ownPlace.value = place;
      this.isMoving.value = false;
    }
  }

  private setFollowing(following: Following, remembers: boolean, standing?: Standing): void {
    this.tab.visit(addressOf(following.source, following.at), remembers);
    batch(() => {
      this.following.value = following;
      if (standing) this.standing.value = standing;
    });
  }
}
