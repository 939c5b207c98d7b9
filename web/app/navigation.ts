/** Opens the game that the address asks for, at the start and whenever the address changes. */
import { computed } from "@preact/signals";
import { bytesOf } from "../bytes";
import { readyToType } from "../dom";
import { isEmbed } from "../embed";
import { isNotDownloaded, messageOf } from "../errors";
import { toRestore } from "../game/autosaver";
import type { Controller } from "../game/controller";
import { type Link, linkIn } from "../game/links";
import { MissingProgram, type Opening, ReplayLimit } from "../game/opening";
import { fetchSave } from "../game/short-links";
import { type Address, DEFAULT_PROGRAM, type Tab } from "../game/tab";
import { isTourFile, isTourLink, momentIn, namedTour } from "../game/tour-links";
import { isCaption } from "../game/tours";
import type { EarlyOpening } from "../game/work";
import type { GameRecord } from "../storage/database";
import type { GameTable } from "../storage/game-table";
import type { SavedGames } from "../storage/saved-games";
import { hasUnwrittenTurns, importUnwrittenTurns } from "../storage/version-1";
import { isKeptOffline } from "../worker/kept";
import type { PanelName, Screen } from "./screen";

export class Navigation {
  /** The panel that was showing when the tour began. */
  private panelBefore: PanelName | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly screen: Screen,
    private readonly tab: Tab,
    private readonly games: SavedGames,
    private readonly table: GameTable,
  ) {
    tab.onNavigate = this.followAddress;
    const { isOn, arrival, following } = controller.tours;
    isOn.subscribe((on) => {
      if (on) this.panelBefore = screen.shown.peek()?.entry.name;
    });
    arrival.subscribe((arrived) => arrived && screen.show("inspector"));
    const isHidden = computed(
      () => !!following.value && !isCaption(following.value) && !screen.isShown("inspector"),
    );
    isHidden.subscribe((hidden) =>
      hidden ? this.remindOfTour() : controller.notices.dismiss("tour"),
    );
  }

  readonly followAddress = (): Promise<void> => {
    // The address may change again before the opening has its turn.
    const address = this.tab.address;
    const { tours } = this.controller;
    return this.controller.open(async (opening) => {
      const wasInTour = tours.isOn.peek();
      await tours.returning(opening, () => this.openAddress(opening, address));
      if (wasInTour && !tours.isOn.peek() && !tours.maker.making.peek()) this.restorePanel();
    });
  };

  /** Shows the opening at once, if it is the one that `followAddress` will give. */
  async foresee(opening: EarlyOpening): Promise<void> {
    const { address } = this.tab;
    const query = new URL(address.href).searchParams;
    const clock = query.get("clock");
    if (clock !== null && Number.isNaN(Date.parse(clock))) return;
    const showGiven = (games: readonly GameRecord[]) => {
      const to = this.tab.destination(address, games);
      const isIt = to.kind === "new" && to.program === opening.game.program.name;
      this.controller.showEarly(isIt ? opening : null);
    };
    try {
      if (namedTour(query) || linkIn(address.href, this.panels) || hasUnwrittenTurns()) return;
      // Storage can be slow to open, so it is waited for only if there is a sign of a game in it.
      const bookmarks = [address.bookmark, this.tab.lastOnScreen];
      if (!isKeptOffline() && !bookmarks.some((each) => each && !each.blank)) showGiven([]);
      showGiven(await this.savedGames());
    } catch {
      // `followAddress` says what is wrong with the address.
    }
  }

  private get panels(): PanelName[] {
    return this.screen.slots.map(({ entry }) => entry.name);
  }

  private async savedGames() {
    return (await this.games.list()).filter(({ state }) => state !== "deleted");
  }

  private restorePanel(): void {
    if (this.panelBefore === "inspector") return;
    this.screen.hide("inspector");
    if (this.panelBefore) this.screen.show(this.panelBefore);
    readyToType();
  }

  private async openAddress(opening: Opening, address: Address): Promise<void> {
    const own = await importUnwrittenTurns(this.table, address.bookmark?.game);
    const bookmark = own ? { ...address.bookmark, game: own } : null;
    if (own && own === this.games.open.peek()?.id && this.controller.game.peek()) return;
    const games = await this.savedGames();
    const query = new URL(address.href).searchParams;
    const tour = namedTour(query);
    if (tour) return this.controller.tours.begin(opening, tour, momentIn(query));
    // A link stays in the address until the game that was played on from it is stored.
    const link = games.some(({ id }) => id === own) ? null : linkIn(address.href, this.panels);
    if (link) return this.openLink(opening, link, momentIn(query));

    const destination = this.tab.destination({ ...address, bookmark }, games);
    const clock = query.get("clock");
    const start = (program: string) =>
      opening.start(program, clock, { kind: "new", byAddress: true });
    if (destination.kind === "new") {
      const reason = this.games.failure.peek()
        ? "Your saved games could not be read"
        : "This tab’s game is no longer among the saved games";
      await start(destination.program);
      if (destination.replaces) this.explain(reason);
      return;
    }
    const saved = toRestore(await this.games.get(destination.id));
    try {
      await opening.restore(saved, { ...saved.origin, byAddress: true });
    } catch (error) {
      const hasWayOn = error instanceof MissingProgram || error instanceof ReplayLimit;
      if (hasWayOn || isNotDownloaded(error) || opening.signal.aborted) throw error;
      await start(games.find(({ id }) => id === destination.id)?.program ?? DEFAULT_PROGRAM);
      this.explain("Your last game could not be opened", error);
    }
  }

  /** `at` is the moment to open at, if the link is a tour's. */
  private async openLink(opening: Opening, link: Link<PanelName>, at: number): Promise<void> {
    const [{ source, exhibit }, { tours }] = [link, this.controller];
    const game =
      "fragment" in source ? { link: source.fragment } : { save: await fetchSave(source.shortId) };
    if (game.save) {
      const save = await bytesOf(game.save);
      if (isTourFile(save)) return tours.begin(opening, source, at, { save });
    } else if (isTourLink(game.link)) {
      return tours.begin(opening, source, at);
    }
    const { differs } = await opening.restore(game, { kind: "link" });
    if (exhibit) {
      // Not awaited: the panel has work of its own to queue.
      this.screen
        .reveal(exhibit.panel)
        .then((panel) => panel.showExhibit?.(exhibit.text))
        .catch((error) => this.controller.notices.showError("turn", error));
    } else if (!differs && !isEmbed) {
      const text = "A shared game. You play on in your own copy.";
      this.controller.notices.show({ topic: "opening", text, hint: true });
    }
  }

  /** With its card out of sight, a tour's game could be taken for the player's own. */
  private remindOfTour(): void {
    const { notices, tours } = this.controller;
    notices.show({
      topic: "tour",
      text: "This game belongs to a tour.",
      actions: [
        { label: "Show the tour", run: () => this.screen.show("inspector") },
        { label: "Back to my game", run: () => tours.leave() },
      ],
    });
  }

  /** Says why a new game was started in place of the one that was wanted. */
  private explain(reason: string, error?: unknown): void {
    const cause = error ? ` ${messageOf(error).split("\n")[0]}` : "";
    this.controller.notices.show({
      topic: "opening",
      text: `${reason}, so this is a new one.${cause}`,
      isError: Boolean(error),
      actions: isEmbed
        ? []
        : [{ label: "Saved games", run: () => this.screen.openDialog("saves") }],
    });
  }
}
