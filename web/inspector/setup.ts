/** Choosing words, and setting stops and watches. None of it moves the game. */
import type { Requests } from "../protocol";
import type { SourceLine } from "../protocol/inspector_types";
import type { State } from "./state";
import type { Views } from "./views";

export class Setup {
  constructor(
    private readonly python: Requests["inspector"],
    private readonly state: State,
    private readonly views: Views,
  ) {}

  /** Sends a request and redraws the panel. If it is refused, shows why and returns false. */
  async send(request: (python: Requests["inspector"]) => Promise<void>): Promise<boolean> {
    try {
      await this.views.loadOutline();
      await request(this.python);
      this.state.showMessage(null);
      return true;
    } catch (error) {
      this.state.showError(error);
      return false;
    } finally {
      await this.views.refresh();
    }
  }

  /** With null, the word follows the statement again. */
  chooseWord(word: string | number | null): Promise<boolean> {
    return this.send((python) => python.choose({ word }));
  }

  /** Chooses a word, and on a small panel turns to it. */
  async showWord(address: number): Promise<void> {
    if (await this.chooseWord(address)) this.state.layout.show("word");
  }

  toggleBreakpoint({ file, line }: SourceLine): void {
    void this.send((python) => python.toggle_breakpoint({ file, line }));
  }

  isWatched(address: number): boolean {
    const spans = this.state.view.value?.watchpoints ?? [];
    return spans.some((span) => span.address === address && span.words === 1);
  }

  toggleWatchpoint(address: number): void {
    const watched = this.isWatched(address);
    void this.send((python) =>
      watched
        ? python.clear_watchpoint({ address, words: 1 })
        : python.set_watchpoint({ word: address }),
    );
  }
}
