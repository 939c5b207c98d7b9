/** The world that is being edited: its text, its problems, and what can be done with it. */
import { computed, signal } from "@preact/signals";
import type { App } from "../app/panel";
import { type Draft, DraftStore } from "../drafts";
import { messageOf } from "../errors";
import type { Replay } from "../protocol/replay";
import type { Report, WorldSource } from "../protocol/worlds";
import { Examiner } from "./examiner";
import { Playthrough } from "./playthrough";
import { STARTER } from "./starter";

const CHECK_AFTER_MS = 150;
/** The 1 is the format's version. */
const DRAFT_PREFIX = "pyadvent.world.1.";

interface EditedWorld extends WorldSource {
  /** The hash of the program that was being played when the text was last changed. */
  readonly playing?: string | undefined;
  /** The hash of the last program that was played of this text, or of an earlier version. */
  readonly played?: string | undefined;
}

export type WorldDraft = Draft<EditedWorld>;

export const isDraft = (source: WorldSource): source is WorldDraft => "id" in source;

const isWorld = (stored: object): stored is EditedWorld =>
  "text" in stored && typeof stored.text === "string";

export class WorldModel {
  readonly drafts = new DraftStore(DRAFT_PREFIX, isWorld);
  /** A sample, or somebody's game, becomes a draft at its first change. */
  readonly source = signal<WorldSource>(STARTER);
  /** Counts the times that the text was replaced from outside the editor. */
  readonly timesOpened = signal(0);
  readonly report = signal<Report | null>(null);
  /** The last map that could be drawn, as SVG. */
  readonly picture = signal<string | null>(null);
  readonly error = signal("");
  readonly busy = signal(false);
  /** Where the editor should put its cursor. */
  readonly cursorTarget = signal<{ line: number; column: number } | null>(null);
  /** What the editor should add to the end of the text. */
  readonly addition = signal<{ text: string } | null>(null);
  readonly examiner: Examiner;
  /** The world of the open game, as `followGame` last saw it. */
  private readonly inPlay = signal<{ hash: string; text: string } | null>(null);
  /** The open game is of this world, as it is or as it was before some edits. */
  private readonly isOwnGame = computed(() => {
    const [source, inPlay] = [this.source.value, this.inPlay.value];
    if (!inPlay || inPlay.hash !== this.app.controller.game.value?.program.hash) return false;
    return inPlay.text === source.text || (isDraft(source) && source.played === inPlay.hash);
  });
  /** The author has typed commands into this world. */
  readonly hasPlayed = computed(
    () => this.isOwnGame.value && (this.app.controller.game.value?.turn ?? 0) > 0,
  );
  private readonly playthrough: Playthrough;
  private checkTimer = 0;
  private lastCheck: Promise<unknown> = Promise.resolve();
  /** The hash of the program that `followGame` last saw. */
  private followed: string | undefined;

  constructor(
    private readonly app: App,
    readonly samples: readonly WorldSource[],
  ) {
    this.examiner = new Examiner(app);
    this.playthrough = new Playthrough(app.controller);
    const follow = () => app.visible && this.followGame().catch(this.showError);
    app.controller.on("change", follow);
    app.on("visible", follow);
    this.openLatestDraft();
  }

  open(source: WorldSource): void {
    this.source.value = source;
    this.examiner.forget();
    this.report.value = this.picture.value = this.cursorTarget.value = this.addition.value = null;
    this.error.value = "";
    this.timesOpened.value++;
    void this.check();
  }

  openDropped(files: Readonly<Record<string, string>>): void {
    const names = Object.keys(files);
    const name = [/\.world$/i, /\.txt$/i, /\.pen$/i]
      .map((suffix) => names.find((each) => suffix.test(each)))
      .find(Boolean);
    if (!name) return;
    const { [name]: text = "", ...includes } = files;
    this.open({ title: name, name, text, includes });
  }

  /** When another world is played, shows it, or else the draft that was made while playing it. */
  async followGame(): Promise<void> {
    const hash = this.programHash;
    if (hash === this.followed) return;
    this.followed = hash;
    const played = await this.python.playing();
    this.inPlay.value = played && hash ? { hash, text: played.text } : null;
    if (!played || played.text === this.source.value.text || this.busy.value) return;
    const { all, lastInThisTab } = this.drafts;
    const edited =
      lastInThisTab?.playing === hash
        ? lastInThisTab
        : all.value.find(({ playing, name }) => playing === hash && name === played.name);
    const same = [...all.value, ...this.samples].find(({ text }) => text === played.text);
    this.open(edited ?? same ?? played);
  }

  setText(text: string): void {
    const playing = this.programHash;
    this.save({ text, playing, ...(this.isOwnGame.value && { played: playing }) });
    this.examiner.forget();
    this.error.value = "";
    clearTimeout(this.checkTimer);
    this.checkTimer = window.setTimeout(() => this.check(), CHECK_AFTER_MS);
  }

  deleteDraft(): void {
    const source = this.source.value;
    if (!isDraft(source) || !confirm(`Delete your draft of ${source.title}?`)) return;
    this.drafts.remove(source);
    this.openLatestDraft();
  }

  /** After an edit, it plays the author's commands again. Otherwise it starts afresh. */
  async play(): Promise<void> {
    if (this.busy.value) return; // A second Play would find no edit, and start afresh.
    await this.ifValid(async (source) => {
      const isOwnGame = this.isOwnGame.value;
      const { opening, commands } = this.playthrough;
      if (isOwnGame && (await this.isPlayed(source))) await this.app.controller.newGame();
      else if (isOwnGame && commands.length) await this.start(source, { opening, commands });
      else await this.start(source);
      this.app.makeWay();
    }).catch(this.showError);
  }

  /** Plays the commands of one of the solver's answers, in a new game. */
  async tryOut(lines: readonly string[]): Promise<void> {
    await this.ifValid(async (source) => {
      const commands = lines.map((line) => ({ line, reply: null, counts: true }));
      await this.start(source, { opening: null, commands, seed: this.examiner.seed });
      this.app.makeWay();
    }).catch(this.showError);
  }

  /** Adds the open game to the text, as a script. */
  async makeScript(): Promise<void> {
    const { text } = this.source.value;
    const script = await this.app.controller.python.replay.script({ text }).catch(this.showError);
    if (script) this.addition.value = { text: script };
  }

  /** A friend gets the author's draft from its beginning, and not the end of a test. */
  async beforeShare(): Promise<void> {
    const draft = this.source.value;
    if (!isDraft(draft)) return;
    if (this.app.controller.game.peek()?.turn === 0 && (await this.isPlayed(draft))) return;
    if (await this.ifValid((source) => this.start(source))) return;
    const advice = "Mend them, or close the editor to share the game.";
    throw new Error(this.error.value || `Your world has errors. ${advice}`);
  }

  private get python() {
    return this.app.controller.python.worlds;
  }

  private get programHash(): string | undefined {
    return this.app.controller.game.peek()?.program.hash;
  }

  private readonly showError = (error: unknown): void => {
    this.error.value = messageOf(error);
  };

  openLatestDraft(): void {
    this.open(this.drafts.lastInThisTab ?? this.drafts.all.value[0] ?? STARTER);
  }

  private save(changes: Partial<EditedWorld>): void {
    const before = this.source.value;
    const previous = isDraft(before) ? before : undefined;
    this.source.value = this.drafts.save({ ...before, ...changes }, previous);
  }

  private async isPlayed({ text }: WorldSource): Promise<boolean> {
    return this.programHash !== undefined && (await this.python.playing())?.text === text;
  }

  private async start(source: WorldSource, replay?: Omit<Replay, "source">): Promise<void> {
    const { controller } = this.app;
    const { name, text, includes } = source;
    const timesOpened = this.timesOpened.value;
    if (replay) await controller.replay({ source, ...replay });
    else await controller.startFiles({ [name]: text, ...includes });
    // More may have been typed meanwhile.
    const isEdited = timesOpened === this.timesOpened.value && this.source.value.text !== text;
    if (isEdited) this.save({ playing: this.programHash, played: this.programHash });
  }

  /** Does what needs a world without errors. Else it moves the cursor to the first, and is false. */
  private async ifValid(action: (source: WorldSource) => Promise<void>): Promise<boolean> {
    this.busy.value = true;
    try {
      if (!(await this.check())) return false;
      const error = this.report.value?.problems.find(({ severity }) => severity === "error");
      if (error) this.cursorTarget.value = { ...error };
      else await action(this.source.value);
      return !error;
    } finally {
      this.busy.value = false;
    }
  }

  /** One check runs at a time. True if `report` is then that of the present text. */
  private check(): Promise<boolean> {
    clearTimeout(this.checkTimer);
    const checked = this.lastCheck.then(async () => {
      const [source, timesOpened] = [this.source.value, this.timesOpened.value];
      const report = await this.python.check({ source }).catch(this.showError);
      // A draft is also saved with its text unchanged, and no other check follows that.
      const isStale =
        this.source.value.text !== source.text || this.timesOpened.value !== timesOpened;
      if (!report || isStale) return false;
      if (isDraft(source) && source.title !== report.title) this.save({ title: report.title });
      this.picture.value = report.svg ?? this.picture.value;
      this.report.value = report;
      if (report.canBeSolved) this.examiner.examine(source);
      return true;
    });
    this.lastCheck = checked;
    return checked;
  }
}
