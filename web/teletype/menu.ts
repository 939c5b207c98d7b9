/** The one menu that a tap opens: on a word of the paper, a thing in the status line, or the pad. */
import { signal } from "@preact/signals";
import { repeats } from "../double-clicks";
import type { Controller } from "../game/controller";
import type { Ask, Choice, Menu } from "../protocol/touch";

/** What was tapped. A line of the paper can also be asked about. */
export interface Source {
  readonly element: HTMLElement;
  readonly box: DOMRect;
  readonly why?: (() => void) | undefined;
}

export class CommandMenu {
  readonly shown = signal<(Menu & { readonly source: Source }) | null>(null);
  /** Counts the requests, so that a late answer opens nothing. */
  private asked = 0;

  constructor(
    private readonly controller: Controller,
    private readonly enter: (line: string) => void,
  ) {
    controller.on("paper", () => this.shown.peek() && this.close());
  }

  /** For a button's `onClick`. A later click shuts its menu. */
  toggle(event: MouseEvent, ask: Ask): void {
    if (repeats(event)) return;
    const element = event.currentTarget as HTMLElement;
    if (this.shown.peek()?.source.element === element) this.close();
    else void this.open(ask, { element, box: element.getBoundingClientRect() });
  }

  async open(ask: Ask, source: Source): Promise<void> {
    const { controller } = this;
    const asked = ++this.asked;
    try {
      // In its turn, since a command that was tapped just before changes what is at hand.
      const menu = await controller.background(
        ({ python }) => python.touch.menu({ ask, english: controller.usesEnglish() }),
        undefined,
        "question",
      );
      const isEmpty = !(menu?.choices.length || menu?.empty || source.why);
      if (asked === this.asked) this.shown.value = menu && !isEmpty ? { ...menu, source } : null;
    } catch (error) {
      controller.notices.showError("turn", error);
    }
  }

  choose({ line, opens }: Choice): void {
    const source = this.shown.peek()?.source;
    if (opens && source) {
      void this.open(opens, source);
    } else {
      this.close();
      this.enter(line);
    }
  }

  readonly close = (): void => {
    this.asked++;
    this.shown.value = null;
  };
}
