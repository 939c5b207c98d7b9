/**
 * Which game an address without a link opens. The tab's history entry names its own game, so that
 * each tab resumes its own, and localStorage names the game that was last on screen in any tab.
 */
import type { GameRecord } from "../storage/database";

export const DEFAULT_PROGRAM = "cave";

const LAST_GAME_KEY = "pyadvent.last.1";

export interface Bookmark {
  readonly game: string;
  /** Set while nothing has been typed in it: it is not stored, and this program starts afresh. */
  readonly blank?: string;
}

export interface Address {
  readonly href: string;
  readonly bookmark: Bookmark | null;
}

/** The state of a tour's entry in the history. */
interface Visit {
  /** Where leaving it goes, if the tab had a game. */
  readonly cameFrom: Address | null;
  /** The saved game that has been played on from its moment. */
  readonly played?: string | undefined;
}

export type Destination =
  | { readonly kind: "saved"; readonly id: string }
  /** `replaces`: this tab had a game, which storage no longer has. */
  | { readonly kind: "new"; readonly program: string; readonly replaces?: boolean };

type Browser = Pick<Window, "location" | "history" | "localStorage" | "top" | "self">;

const isSame = (one: Bookmark, other: Bookmark | null) =>
  one.game === other?.game && one.blank === other.blank;

export class Tab {
  /** Called when this has changed the address to that of another game. */
  onNavigate = () => {};

  constructor(private readonly browser: Browser) {}

  /** The page's own address, without a query or a fragment. */
  get pageUrl(): URL {
    const { pathname, href } = this.browser.location;
    return new URL(pathname, href);
  }

  get address(): Address {
    return { href: this.browser.location.href, bookmark: this.bookmark };
  }

  private get bookmark(): Bookmark | null {
    return this.browser.history.state?.game ? this.browser.history.state : null;
  }

  /** Leaves the address as it is: if the game is never stored, a reload still has its link. */
  remember(bookmark: Bookmark, url = this.browser.location.href): void {
    const { history, location } = this.browser;
    // Browsers limit how often the history may be changed.
    if (isSame(bookmark, this.bookmark) && url === location.href) return;
    history.replaceState(bookmark, "", url);
  }

  /** Also drops any link from the address, so that a reload keeps the turns played since. */
  rememberAlone(bookmark: Bookmark, program: string | null): void {
    const query: Record<string, string> = program && program !== DEFAULT_PROGRAM ? { program } : {};
    this.remember(bookmark, this.hrefWith(query));
  }

  /** Gives the tab a tour's address. If it `remembers` the player's own, Back returns to that. */
  visit(to: { query: Record<string, string>; fragment: string }, remembers: boolean): void {
    const { history, location } = this.browser;
    const href = this.hrefWith(to.query) + (to.fragment && `#${to.fragment}`);
    const visit = this.currentVisit;
    if (!visit && remembers) this.push({ cameFrom: this.address } satisfies Visit, href);
    else if (!visit || href !== location.href) {
      history.replaceState(visit ?? ({ cameFrom: null } satisfies Visit), "", href);
    }
  }

  /** Goes to the address from before the tour, or else to the game that was last on screen. */
  endVisit(): void {
    const { href = this.hrefWith({}), bookmark = null } = this.currentVisit?.cameFrom ?? {};
    this.push(bookmark, href);
    this.onNavigate();
  }

  get isVisiting(): boolean {
    return this.currentVisit !== null;
  }

  /** A reload opens this game, and not the tour's moment. */
  get playedInVisit(): string | undefined {
    return this.currentVisit?.played;
  }

  set playedInVisit(played: string | undefined) {
    const { currentVisit: visit, browser } = this;
    if (!visit || visit.played === played) return;
    browser.history.replaceState({ ...visit, played } satisfies Visit, "", browser.location.href);
  }

  private get currentVisit(): Visit | null {
    const { state } = this.browser.history;
    return state?.cameFrom === undefined ? null : state;
  }

  /** A frame shares its history with the page around it, whose Back is not ours to take. */
  private push(state: Visit | Bookmark | null, href: string): void {
    const { history, top, self } = this.browser;
    if (top === self) history.pushState(state, "", href);
    else history.replaceState(state, "", href);
  }

  private hrefWith(query: Record<string, string>): string {
    const url = this.pageUrl;
    // A comparison lies over whatever game the page has.
    const before = [...new URL(this.browser.location.href).searchParams];
    const lasting = before.filter(([key]) => key.startsWith("compare"));
    url.search = new URLSearchParams([...Object.entries(query), ...lasting]).toString();
    return url.href;
  }

  get lastOnScreen(): Bookmark | null {
    try {
      return JSON.parse(this.browser.localStorage.getItem(LAST_GAME_KEY) ?? "null");
    } catch {
      return null;
    }
  }

  set lastOnScreen(bookmark: Bookmark) {
    try {
      if (!isSame(bookmark, this.lastOnScreen)) {
        this.browser.localStorage.setItem(LAST_GAME_KEY, JSON.stringify(bookmark));
      }
    } catch {
      // Then `/` opens the game that was played last.
    }
  }

  /** `games` are the saved ones, with the most recently played first. */
  destination({ href, bookmark }: Address, games: readonly GameRecord[]): Destination {
    const query = new URL(href).searchParams;
    const last = this.lastOnScreen;
    const asked = query.get("program")?.toLowerCase();
    const program = asked || DEFAULT_PROGRAM;
    if (bookmark) {
      if (games.some(({ id }) => id === bookmark.game)) return { kind: "saved", id: bookmark.game };
      return { kind: "new", program: bookmark.blank ?? program, replaces: !bookmark.blank };
    }
    if (query.has("clock")) return { kind: "new", program };
    if (!asked && last?.blank) return { kind: "new", program: last.blank };
    const candidates = games.filter((game) => !asked || game.program === asked);
    const found = candidates.find(({ id }) => id === last?.game) ?? candidates[0];
    return found ? { kind: "saved", id: found.id } : { kind: "new", program };
  }
}
