/** The open comparison: its files, its two games, and the work that is under way for them. */
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { type Comparison, comparison, importedMeanwhile, openComparison } from "../app/comparison";
import { isEmbed } from "../embed";
import { messageOf } from "../errors";
import type { Controller } from "../game/controller";
import { MAX_LINK_LENGTH } from "../game/links";
import type { Contents, Played, Script, Side } from "../protocol/compare";
import type { Entry } from "../protocol/library";
import { turnInWords } from "../words";
import { sideNamed } from "./sides";

export const PARTS = ["source", "data", "play"] as const;
export type Part = (typeof PARTS)[number];

export class CompareModel {
  readonly wanted = computed<Comparison>(() => comparison.value ?? { sides: ["", ""] });
  /** Until one is chosen, the first that has a change. */
  readonly part = computed((): Part => {
    const asked = PARTS.find((each) => each === this.wanted.value.show);
    return asked ?? this.contents.value?.pairs.find(({ count }) => count > 0)?.part ?? "source";
  });
  readonly entries = signal<readonly Entry[]>([]);
  /** The chosen programs whose files have yet to be downloaded. */
  readonly missing = signal<readonly Entry[]>([]);
  readonly downloaded = signal<number | null>(null);
  readonly contents = signal<Contents | null>(null);
  readonly failure = signal("");

  readonly script = computed((): Script | null => {
    const { commands, clock, seed } = this.wanted.value;
    const usual = this.contents.value?.scripts.usual;
    if (!usual || commands === undefined) return usual ?? null;
    // Python refuses a seed that is no number.
    const number = seed === undefined ? null : /^\d+$/.test(seed) ? Number(seed) : -1;
    return { commands, clock: clock ?? usual.clock, seed: number };
  });
  /** The turn that the two games have reached, while they are being played. */
  readonly playing = signal<number | null>(null);
  readonly played = signal<Played | null>(null);
  readonly wasStopped = signal(false);
  readonly playFailure = signal("");

  private sides: readonly [Side, Side] | null = null;
  private loading = new AbortController();
  private running = new AbortController();
  /** So that a run which is being stopped has ended before the next begins. */
  private lastRun: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly controller: Controller,
    /** The page's address, with no link in it. */
    private readonly page: URL,
  ) {}

  /** Follows the address until the function that it returns is called. */
  start(): () => void {
    const names = computed(() => `${this.wanted.value.sides} ${importedMeanwhile.value}`);
    const script = computed(() => JSON.stringify(this.script.value));
    const stops = [
      effect(() => void (names.value && comparison.peek() && untracked(() => this.load()))),
      effect(() => void (script.value && comparison.peek() && untracked(() => this.play()))),
    ];
    return () => {
      for (const stop of stops) stop();
      this.loading.abort();
      this.running.abort();
      void this.lastRun.then(() => this.controller.python.compare.forget()).catch(() => {});
    };
  }

  change(changes: Partial<Comparison>): void {
    openComparison({ ...this.wanted.peek(), ...changes });
  }

  /** What is being compared, with its commands even if they are the usual ones. */
  get inFull(): Comparison {
    const script = this.script.value;
    return { ...this.wanted.value, ...(script?.commands ? detailsOf(script) : {}) };
  }

  playScript(script: Script): void {
    const isSame = JSON.stringify(script) === JSON.stringify(this.script.peek());
    this.change(detailsOf(script));
    if (isSame) this.play();
  }

  stop(): void {
    this.wasStopped.value = true;
    this.running.abort();
  }

  async download(): Promise<void> {
    const { library } = this.controller;
    const names = this.missing.peek().map(({ name }) => name);
    if (this.downloaded.peek() !== null) return;
    this.downloaded.value = 0;
    this.failure.value = "";
    try {
      for (const [index, name] of names.entries()) {
        // Two programs may share a file, which the first download has then brought.
        const entry = (await library.entries()).find((each) => each.name === name);
        if (!entry) continue;
        await library.download(entry, (fraction) => {
          this.downloaded.value = (index + fraction) / names.length;
        });
      }
      if (!this.loading.signal.aborted) await this.load();
    } catch (error) {
      this.failure.value = messageOf(error);
    } finally {
      this.downloaded.value = null;
    }
  }

  /** Leaves for one side's game at a turn. It is an entry of the history, so Back returns. */
  async goOn(side: number, turn: number): Promise<void> {
    const { controller } = this;
    const title = this.contents.peek()?.titles[side];
    const game = await controller
      .background(({ python }) => python.compare.game_at({ side, turn }), this.loading.signal)
      .catch((error) => {
        this.playFailure.value = messageOf(error);
      });
    const left = this.wanted.peek();
    if (!game || !comparison.peek()) return;
    const link = `${this.page}#${game.fragment}`;
    // A frame shares its history with the page around it.
    const pushes = top === self && !isEmbed;
    if (pushes) history.pushState(null, "", link.length <= MAX_LINK_LENGTH ? link : this.page);
    comparison.value = null;
    await controller.open(async (opening) => {
      const source = { save: new Blob([game.save]), files: game.files, trusted: true };
      await opening.restore(source, { kind: "link" });
      const back = () => (pushes ? history.back() : openComparison(left));
      controller.notices.show({
        topic: "opening",
        text: `${title}, from the comparison. ${turnInWords(turn)}.`,
        actions: [{ label: "Back to the comparison", run: back }],
      });
    });
  }

  private async load(): Promise<void> {
    const { controller } = this;
    const { library } = controller;
    const names = this.wanted.peek().sides;
    this.loading.abort();
    this.loading = new AbortController();
    const { signal } = this.loading;
    batch(() => {
      this.contents.value = null;
      this.missing.value = [];
      this.failure.value = "";
    });
    const lacking = async () => {
      this.entries.value = await library.entries();
      const chosen = [...new Set(names)].flatMap((each) =>
        this.entries.value.filter(({ name }) => name === each),
      );
      return chosen.filter(({ missing }) => missing.length > 0);
    };
    try {
      for (const entry of await lacking()) await library.takeFromSite(entry);
      const missing = await lacking();
      if (signal.aborted || names.includes("")) return;
      this.missing.value = missing;
      if (missing.length > 0) return;
      // In the queue, so that the page's own game has been opened.
      const found = await controller.background(async ({ python }) => {
        const left = await sideNamed(names[0], controller);
        const right = await sideNamed(names[1], controller);
        return { left, right, contents: await python.compare.contents({ left, right }) };
      }, signal);
      if (!found || signal.aborted) return;
      this.sides = [found.left, found.right];
      this.contents.value = found.contents;
    } catch (error) {
      if (!signal.aborted) this.failure.value = messageOf(error);
    }
  }

  private play(): void {
    const script = this.script.peek();
    this.running.abort();
    const running = new AbortController();
    this.running = running;
    batch(() => {
      this.played.value = null;
      this.playFailure.value = "";
      this.wasStopped.value = false;
      this.playing.value = script && 0;
    });
    if (!script || !this.sides) return;
    const [left, right] = this.sides;
    const isLatest = () => this.running === running;
    const run = async () => {
      let hasBegun = false;
      await this.controller.background(({ python }) => {
        hasBegun = true;
        return python.compare.play_both({ left, right, script }, (turn) => {
          if (isLatest()) this.playing.value = turn;
        });
      }, running.signal);
      const played = hasBegun ? await this.controller.python.compare.played() : null;
      if (isLatest()) this.played.value = played;
    };
    this.lastRun = this.lastRun
      .then(run)
      .catch((error) => {
        if (isLatest()) this.playFailure.value = messageOf(error);
      })
      .finally(() => {
        if (isLatest()) this.playing.value = null;
      });
  }
}

const detailsOf = ({ commands, clock, seed }: Script) => ({
  commands,
  clock,
  seed: seed?.toString(),
});

export function changesInWords(count: number): string {
  return count === 1 ? "1 change" : `${count || "no"} changes`;
}
