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

  /** With null, the word follows the statement again. A `character` picks one of its strings. */
  chooseWord(word: string | number | null, character: number | null = null): Promise<boolean> {
    return this.send((python) => python.choose({ word, character }));
  }

  /** Chooses a word, and on a small panel turns to it. */
  async showWord(address: number, character: number | null = null): Promise<void> {
    if (await this.chooseWord(address, character)) this.state.layout.show("word");
  }

  toggleBreakpoint({ file, line }: SourceLine): void {
    void this.send((python) => python.toggle_breakpoint({ file, line }));
  }
}
