/** Which parts of the panel are showing. What the user opens or shuts is remembered. */
import { batch, computed, signal } from "@preact/signals";
import { changeSettings, settings } from "../settings";

export const PANES = ["source", "word", "details"] as const;
export type Pane = (typeof PANES)[number];

export class Layout {
  /** The other moves, the slider, the source's bar, the word's other readings and the tabs. */
  readonly more = signal(settings.peek().inspectorMore);
  /** The word and the lower pane are put away. */
  readonly sourceFills = signal(settings.peek().sourceFills);
  /** A small panel has room for one of these at a time, once the tabs are open. */
  readonly pane = signal<Pane>("source");
  private readonly detailsOpen = signal(this.more.peek());
  private readonly whyOpen = signal(false);
  /** What the lower pane holds. The reasons lie over the tabs. */
  readonly lower = computed(() => {
    if (this.sourceFills.value) return null;
    if (this.whyOpen.value) return "why";
    return this.detailsOpen.value ? "details" : null;
  });

  /** Brings a part into view, for this visit only. */
  show(part: Pane | "why" | "moves"): void {
    batch(() => {
      if (part === "moves") this.more.value = true;
      else this.pane.value = part === "why" ? "source" : part;
      if (part !== "source" && part !== "moves") this.sourceFills.value = false;
      if (part === "why" || part === "details") this.whyOpen.value = part === "why";
      if (part === "details") this.detailsOpen.value = true;
    });
  }

  shut(part: "why" | "details"): void {
    batch(() => {
      (part === "why" ? this.whyOpen : this.detailsOpen).value = false;
      this.pane.value = "source";
    });
  }

  toggleMore(): void {
    const more = !this.more.value;
    batch(() => {
      this.more.value = this.detailsOpen.value = more;
      this.sourceFills.value = false;
      this.pane.value = "source";
    });
    changeSettings({ inspectorMore: more, sourceFills: false });
  }

  toggleSourceFills(): void {
    this.sourceFills.value = !this.sourceFills.value;
    changeSettings({ sourceFills: this.sourceFills.value });
  }
}
