/** What the player is told and offered when a game does not open. */
import type { Entry } from "../protocol/library";
import { type Library, publisherOf } from "./library";
import type { Action, Notices } from "./notices";
import type { GameView } from "./view";

export class OpeningOffers {
  /** The opening that waits for a historic program's files. */
  private waiting: { readonly name: string; readonly retry: () => void } | null = null;

  /** `waysOut` are offered with an error when there is no game to go on with. An embed has none. */
  constructor(
    private readonly view: GameView,
    private readonly notices: Notices,
    private readonly library: Library,
    private readonly waysOut: readonly Action[] | null,
  ) {}

  /** Another opening has begun. */
  withdraw(): void {
    this.waiting = null;
    this.notices.dismiss("opening");
  }

  showError(error: unknown, ...actions: Action[]): void {
    const waysOut = this.view.game.peek() ? [] : (this.waysOut ?? []);
    this.notices.showError("opening", error, [...actions, ...waysOut]);
  }

  offerDownload(entry: Entry, retry: () => void): void {
    const waiting = { name: entry.name, retry };
    this.waiting = waiting;
    const run = async () => {
      this.notices.dismiss("opening");
      try {
        await this.library.download(entry, (fraction) => {
          this.view.loading.value = { text: `Downloading ${entry.title}`, fraction };
        });
        if (this.waiting === waiting) retry();
      } catch (error) {
        this.notices.showError("opening", error, [{ label: "Try again", run }]);
      } finally {
        this.view.loading.value = null;
      }
    };
    const needs =
      `This needs ${entry.title}, which pyadvent does not include. Download from ` +
      `${publisherOf(entry)}${this.waysOut ? ", or drop your own copy on the page" : ""}.`;
    this.notices.show({
      topic: "opening",
      text: `${needs} ${entry.notice}`.trim(),
      actions: [{ label: "Download", run }],
    });
  }

  /** True if an opening was waiting for one of these programs, and is now run again. */
  filesArrived(programs: readonly string[]): boolean {
    if (!this.waiting || !programs.includes(this.waiting.name)) return false;
    this.waiting.retry();
    return true;
  }
}
