/** Scrolls the paper, and keeps its newest line in view until the player scrolls back. */
import { signal } from "@preact/signals";
import type { Paper } from "./paper";

/** Within this many pixels of its end, the paper counts as being there. */
const END_TOLERANCE = 16;
/** A line that is scrolled to gets this many pixels of its neighbours beside it. */
const LINE_MARGIN = 40;
const TOP_MARGIN = 4;
/** A page keeps this many pixels of the one before, since Read on lay over them. */
const PAGE_OVERLAP = 56;

export class Scroller {
  /** The end of the paper is out of view. */
  readonly scrolledBack = signal(false);
  private view!: HTMLElement;
  private lastTop = 0;
  private frame = 0;
  private kept: HTMLElement | null = null;
  /** The paper is where `showLastTurn` left it. */
  private isOnLastTurn = false;

  constructor(private readonly paper: Paper) {}

  /** For the scrolling element's `ref`. */
  readonly attach = (view: HTMLElement | null): void => {
    if (!view?.firstElementChild) return;
    this.view = view;
    const measure = () => `${view.clientWidth} ${view.clientHeight}`;
    let size = measure();
    view.addEventListener("scroll", () => {
      // The paper has been wrapped afresh, as when a phone is turned. The player did not move it.
      if (size !== measure()) return;
      if (view.scrollTop !== this.lastTop) this.isOnLastTurn = false;
      this.onScroll();
    });
    // The paper grows, or a notice or the keyboard takes space.
    const sizes = new ResizeObserver((changes) => {
      size = measure();
      const isResized = changes.some(({ target }) => target === view);
      if (!this.scrolledBack.value) this.scrollTo(view.scrollHeight);
      else if (isResized && this.isOnLastTurn)
        this.scrollToLastTurn(); // it was wrapped afresh
      else this.onScroll();
      if (isResized) this.keepInView(this.kept);
    });
    sizes.observe(view);
    sizes.observe(view.firstElementChild);
  };

  /**
   * Shows the last turn: from its start, if it is too long to fit. It waits for the frame, so that
   * the page is laid out once, however many turns came and whatever else they changed.
   */
  showLastTurn(): void {
    this.kept = null;
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.scrollToLastTurn();
      this.keepInView(this.kept);
    });
  }

  /** Shows a line, and again whenever a panel or a keyboard takes space, until more is printed. */
  keepInView(line: HTMLElement | null): void {
    this.kept = line;
    if (!line?.isConnected) return;
    const [inner, outer] = [line.getBoundingClientRect(), this.view.getBoundingClientRect()];
    const room = Math.max(0, Math.min(LINE_MARGIN, (outer.height - inner.height) / 2));
    const [above, below] = [inner.top - outer.top - room, inner.bottom - outer.bottom + room];
    if (inner.top < outer.top) this.scrollTo(this.view.scrollTop + above);
    else if (inner.bottom > outer.bottom) this.scrollTo(this.view.scrollTop + below);
  }

  scrollPages(pages: number): void {
    const height = this.view.clientHeight;
    this.view.scrollBy(0, pages * Math.max(height / 2, height - PAGE_OVERLAP));
  }

  private scrollToLastTurn(): void {
    const { view, paper } = this;
    if (!paper.last) return;
    // Not the turn's own top, whose margin would cost a small screen a line.
    const first = paper.last.firstElementChild ?? paper.last;
    const below = first.getBoundingClientRect().top - view.getBoundingClientRect().top;
    this.scrollTo(view.scrollTop + below - TOP_MARGIN);
    this.isOnLastTurn = true;
  }

  private scrollTo(top: number): void {
    this.isOnLastTurn = false;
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
