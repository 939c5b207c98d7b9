/** The world that is being edited: its text, its problems, and what can be done with it. */
import { signal } from "@preact/signals";
import type { App } from "../app/panel";
import { saveAs } from "../dom";
import { type Draft, DraftStore } from "../drafts";
import { messageOf } from "../errors";
import type { ExportFormat, Report, WorldSource } from "../protocol/worlds";
import { STARTER } from "./starter";

const CHECK_AFTER_MS = 150;
/** The 1 is the format's version. */
const DRAFT_PREFIX = "pyadvent.world.1.";

interface EditedWorld extends WorldSource {
  /** The hash of the program that was being played when the text was last changed. */
  readonly playing?: string | undefined;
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
  private checkTimer = 0;
  private lastCheck: Promise<unknown> = Promise.resolve();
  /** The hash of the program that `followGame` last saw. */
  private followed: string | undefined;

  constructor(
    private readonly app: App,
    readonly samples: readonly WorldSource[],
  ) {
    const follow = () => app.visible && this.followGame().catch(this.showError);
    app.controller.on("change", follow);
    app.on("visible", follow);
    this.openLatestDraft();
  }

  open(source: WorldSource): void {
    this.source.value = source;
    this.report.value = this.picture.value = this.cursorTarget.value = null;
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
    this.save({ text, playing: this.programHash });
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

  async play(): Promise<void> {
    await this.ifValid(async (source) => {
      await this.start(source);
      this.app.makeWay();
    }).catch(this.showError);
  }

  /** A link from this button opens at the world's beginning, wherever its author has got to. */
  async share(): Promise<void> {
    await this.ifValid(async (source) => {
      const isAtStart = this.app.controller.game.peek()?.turn === 0;
      if (!isAtStart || !(await this.isPlayed(source))) await this.start(source);
      this.app.share();
    }).catch(this.showError);
  }

  /** The page's Share gives the user's draft, and not an older game behind it. */
  async beforeShare(): Promise<void> {
    if (!isDraft(this.source.value) || (await this.isPlayed(this.source.value))) return;
    if (await this.ifValid((source) => this.start(source))) return;
    const advice = "Mend them, or close the editor to share the game.";
    throw new Error(this.error.value || `Your world has errors. ${advice}`);
  }

  async download(format: ExportFormat | "world"): Promise<void> {
    const { name, text } = this.source.value;
    if (format === "world") return saveAs(name, text);
    await this.ifValid(async (source) => {
      const converted = await this.python.convert({ source, to: format });
      saveAs(name.replace(/\.\w+$/, `.${format}`), converted);
    }).catch(this.showError);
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

  private openLatestDraft(): void {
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

  private start({ name, text, includes }: WorldSource): Promise<void> {
    return this.app.controller.startFiles({ [name]: text, ...includes });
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
      const source = this.source.value;
      const report = await this.python.check({ source }).catch(this.showError);
      if (!report || this.source.value !== source) return false;
      if (isDraft(source) && source.title !== report.title) this.save({ title: report.title });
      this.picture.value = report.svg ?? this.picture.value;
      this.report.value = report;
      return true;
    });
    this.lastCheck = checked;
    return checked;
  }
}
