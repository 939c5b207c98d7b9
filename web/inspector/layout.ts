/** Which parts of the panel are showing. Only what the user switches is remembered. */
import { batch, computed, signal } from "@preact/signals";
import { isEmbed } from "../embed";
import { changeSettings, settings } from "../settings";

export const PANES = ["source", "word", "details"] as const;
export type Pane = (typeof PANES)[number];

export class Layout {
  /** The other moves, the slider, the source's bar and the word's other readings are showing. */
  readonly more = signal(false);
  /** The word and the lower pane are put away. */
  readonly sourceFills = signal(false);
  /** A small panel has room for one of these at a time, once the tabs are open. */
  readonly pane = signal<Pane>("source");
  private readonly detailsOpen = signal(false);
  /** The reasons are kept while the source fills the panel. */
  readonly whyOpen = signal(false);
  /** What the lower pane holds. The reasons lie over the tabs. */
  readonly lower = computed(() => {
    if (this.sourceFills.value) return null;
    if (this.whyOpen.value) return "why";
    return this.detailsOpen.value ? "details" : null;
  });
  /** The user has shut More in this visit, so a stop does not open it again. */
  private declinedMore = false;

  constructor() {
    this.restore();
  }

  /** Goes back to what the user last switched. */
  restore(): void {
    const { inspectorMore, sourceFills } = settings.peek();
    batch(() => {
      this.more.value = this.detailsOpen.value = inspectorMore;
      this.sourceFills.value = sourceFills;
      this.whyOpen.value = false;
      this.pane.value = "source";
    });
  }

  /** Brings a part into view, for this visit only. */
  show(part: Pane | "why" | "moves"): void {
    batch(() => {
      if (part === "moves") {
        if (!this.declinedMore && !isEmbed) this.more.value = this.detailsOpen.value = true;
        return;
      }
      this.pane.value = part === "why" ? "source" : part;
      if (part !== "source") this.sourceFills.value = false;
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
    this.declinedMore = this.more.value;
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
