/** Scrolls the paper, and keeps its newest line in view until the player scrolls back. */
import { signal } from "@preact/signals";
import type { Paper } from "./paper";

/** Within this many pixels of its end, the paper counts as being there. */
const END_TOLERANCE = 16;

export class Scroller {
  /** The end of the paper is out of view. */
  readonly scrolledBack = signal(false);
  private view!: HTMLElement;
  private lastTop = 0;
  private frame = 0;

  constructor(private readonly paper: Paper) {}

  /** For the scrolling element's `ref`. */
  readonly attach = (view: HTMLElement | null): void => {
    if (!view?.firstElementChild) return;
    this.view = view;
    view.addEventListener("scroll", () => this.onScroll());
    // The paper grows, or a notice or the keyboard takes space.
    const sizes = new ResizeObserver(() => {
      if (this.scrolledBack.value) this.onScroll();
      else this.scrollTo(view.scrollHeight);
    });
    sizes.observe(view);
    sizes.observe(view.firstElementChild);
  };

  /**
   * Shows the last turn: from its start, if it is too long to fit. It waits for the frame, so that
   * the page is laid out once, however many turns came and whatever else they changed.
   */
  showLastTurn(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      const { view, paper } = this;
      if (!paper.last) return;
      const below = paper.last.getBoundingClientRect().top - view.getBoundingClientRect().top;
      this.scrollTo(view.scrollTop + below);
    });
  }

  scrollPages(pages: number): void {
    this.view.scrollBy(0, pages * this.view.clientHeight * 0.9);
  }

  private scrollTo(top: number): void {
    this.view.scrollTop = top;
    this.lastTop = this.view.scrollTop;
    this.scrolledBack.value = !this.isAtEnd;
  }

  private onScroll(): void {
    if (this.isAtEnd) this.scrolledBack.value = false;
    else if (this.view.scrollTop < this.lastTop) this.scrolledBack.value = true;
    this.lastTop = this.view.scrollTop;
  }

  private get isAtEnd(): boolean {
    const { scrollHeight, clientHeight, scrollTop } = this.view;
    return scrollHeight - clientHeight - scrollTop < END_TOLERANCE;
  }
}
