/** The tour that is being made. Every change is stored at once, as a draft. */
import { batch, signal } from "@preact/signals";
import { type Draft, DraftStore } from "../drafts";
import { tabNamed } from "../inspector-tabs";
import { SessionValue } from "../session";
import type { Moment, Tour } from "./tour-links";

export type TourDraft = Draft<Tour>;

/** As in `tours/model.py` and `exhibits.py`. */
export const LIMITS = { moments: 50, title: 80, caption: 500 } as const;

const PREFIX = "pyadvent.tour.1.";

const EMPTY: Tour = { title: "", games: [], moments: [] };

function isTour(stored: object): stored is Tour {
  const { title, games, moments } = stored as Partial<Tour>;
  if (typeof title !== "string" || !Array.isArray(games) || !Array.isArray(moments)) return false;
  return moments.every((moment) => typeof games[moment?.game] === "string");
}

function withPresentTabs(draft: TourDraft): TourDraft {
  const moments = draft.moments.map((moment) => {
    const tab = tabNamed(moment.tab);
    return tab ? { ...moment, tab } : moment;
  });
  return { ...draft, moments };
}

function withoutUnusedGames({ title, games, moments }: Tour): Tour {
  const used = [...new Set(moments.map(({ game }) => game))];
  return {
    title,
    games: used.map((index) => games[index] ?? ""),
    moments: moments.map((moment) => ({ ...moment, game: used.indexOf(moment.game) })),
  };
}

export interface Making {
  readonly tour: Tour;
  /** The index of the moment whose caption is being written. */
  readonly selected: number;
  /** Its stored form. A new tour, or a copy, has none until it is changed. */
  readonly draft: TourDraft | undefined;
}

export class TourMaker {
  readonly drafts = new DraftStore(PREFIX, isTour, withPresentTabs);
  /** Null while the editor is shut. */
  readonly making = signal<Making | null>(null);
  /** How things stood before a moment was removed or replaced. The next change forgets it. */
  readonly undoable = signal<(Making & { readonly what: "removed" | "replaced" }) | null>(null);
  private readonly onShow = new SessionValue<{ id: string; selected: number }>(
    "pyadvent.making-tour.1",
  );

  constructor() {
    const { id = null, selected = 0 } = this.onShow.value ?? {};
    const draft = this.find(id);
    if (draft) this.open(draft, Math.min(selected, draft.moments.length - 1));
    this.making.subscribe((making) => {
      this.onShow.value = making?.draft ? { id: making.draft.id, selected: making.selected } : null;
    });
  }

  find(id: string | null): TourDraft | undefined {
    return this.drafts.all.peek().find((draft) => draft.id === id);
  }

  open(draft: TourDraft, selected = draft.moments.length - 1): void {
    this.show({ tour: draft, selected, draft });
  }

  /** Begins a new tour, which may be a copy of another. */
  begin(tour = EMPTY, selected = 0): void {
    this.show({ tour, selected, draft: undefined });
  }

  close(): void {
    this.show(null);
  }

  select(selected: number): void {
    const making = this.making.peek();
    if (making) this.making.value = { ...making, selected };
  }

  retitle(title: string): void {
    this.change(({ tour }) => ({ ...tour, title }));
  }

  write(words: Pick<Moment, "heading" | "caption">): void {
    this.change(({ tour, selected }) => {
      const moments = tour.moments.map((each, at) =>
        at === selected ? { ...each, ...words } : each,
      );
      return { ...tour, moments };
    });
  }

  /** Puts a moment after the selected one. `games` are the tour's, with the moment's own. */
  add(moment: Moment, games: Tour["games"]): void {
    const { tour = EMPTY, selected = 0 } = this.making.peek() ?? {};
    const at = Math.min(selected + 1, tour.moments.length);
    this.change(() => ({ ...tour, games, moments: tour.moments.toSpliced(at, 0, moment) }), at);
  }

  /** The selected moment keeps its words, and gets another place and view. */
  replace(moment: Moment, games: Tour["games"]): void {
    this.undoably("replaced", ({ tour, selected }) => {
      const { heading, caption, compare } = tour.moments[selected] ?? {};
      const kept = { ...(heading && { heading }), ...(caption && { caption }) };
      const replaced = { ...moment, ...kept, ...(compare && { compare }) };
      return { ...tour, games, moments: tour.moments.with(selected, replaced) };
    });
  }

  remove(): void {
    this.undoably("removed", ({ tour, selected }) => ({
      ...tour,
      moments: tour.moments.toSpliced(selected, 1),
    }));
  }

  /** Moves the selected moment one place earlier or later. */
  move(by: -1 | 1): void {
    const { tour = EMPTY, selected = 0 } = this.making.peek() ?? {};
    const [moment, to] = [tour.moments[selected], selected + by];
    if (!moment || !tour.moments[to]) return;
    const moments = tour.moments.toSpliced(selected, 1).toSpliced(to, 0, moment);
    this.change(() => ({ ...tour, moments }), to);
  }

  undo(): void {
    const before = this.undoable.peek();
    if (before) this.change(() => before.tour, before.selected);
  }

  /** The draft. It is made now of an unchanged copy, or if another tab has taken the last one. */
  stored(): TourDraft | undefined {
    const draft = this.making.peek()?.draft;
    if (!draft || this.find(draft.id)?.changed !== draft.changed) this.change(({ tour }) => tour);
    return this.making.peek()?.draft;
  }

  private undoably(what: "removed" | "replaced", change: (making: Making) => Tour): void {
    const before = this.making.peek();
    batch(() => {
      this.change(change);
      this.undoable.value = before && { ...before, what };
    });
  }

  private change(change: (making: Making) => Tour, selected?: number): void {
    const making = this.making.peek();
    if (!making) return;
    const draft = this.drafts.save(withoutUnusedGames(change(making)), making.draft);
    const last = Math.max(0, draft.moments.length - 1);
    this.open(draft, Math.min(selected ?? making.selected, last));
  }

  private show(making: Making | null): void {
    batch(() => {
      this.making.value = making && { ...making, selected: Math.max(0, making.selected) };
      this.undoable.value = null;
    });
  }
}
