/** The program that is being edited. It is stored as a draft at each change. */
import { batch, computed, signal } from "@preact/signals";
import { DRAFT, ORIGINAL, openComparison } from "../app/comparison";
import { originalOf } from "../app/originals";
import type { App } from "../app/panel";
import {
  applyChanges,
  changesFrom,
  type Files,
  identityOf,
  nameOf,
  type ProgramDraft,
  programDrafts,
  unusedName,
} from "../app/program-drafts";
import type { Problem } from "../protocol/diagnostics";
import type { DialectView } from "../protocol/inspector_types";
import type { Edited, Original } from "../protocol/playground";
import { inSession, isFreshArrival } from "../session";
import { touchScreen } from "../settings";
import { describeStop } from "./messages";
import type { Moves } from "./moves";
import type { State } from "./state";

interface Editor {
  readonly name: string;
  /** The hash of the program that this is a copy of, and that program if it could be found. */
  readonly base: string | null;
  readonly original: Original | null;
  readonly files: Files;
  /** As in a draft. */
  readonly dialect?: string | undefined;
  /** As it was last stored. Undefined until it has been changed. */
  readonly draft?: ProgramDraft | undefined;
}

const OPEN_DRAFT = "pyadvent.editing";
const CHECK_AFTER_MS = 500;
const NEW_NAME = "My program";
const NEW_PROGRAM: Files = {
  "hello.for": `C  A label goes in columns 1 to 5, and a
C  statement in 7 to 72.  Just type: the
C  keys keep to them.  Ctrl+Enter runs it.

      TYPE 10
   10 FORMAT (' WHAT IS YOUR NAME?')
      ACCEPT 20, NAME
   20 FORMAT (A5)
      TYPE 30, NAME, NAME
   30 FORMAT (' HELLO, ', A5, '.  IN OCTAL YOU ARE ', O12, '.')
      END
`,
};

const FIRST_EMPTY_LINE = 4;

const forPython = ({ name, files, original, dialect }: Editor): Edited => ({
  name,
  files,
  dialect,
  original: original && { packed: original.packed },
});

export class Playground {
  readonly editor = signal<Editor | null>(null);
  /** Null until the text that was opened has been checked. */
  readonly problems = signal<readonly Problem[] | null>(null);
  /** The dialect that the text was last checked in. */
  readonly dialect = signal<DialectView | null>(null);
  /** Counts the times that the editor's text was replaced from outside it. */
  readonly timesOpened = signal(0);
  readonly store = programDrafts();
  /** The open game was run from one of the drafts. */
  readonly isPlayingDraft = computed(() => {
    const program = this.app.controller.game.value?.program;
    return !!program && this.store.all.value.some(({ ran }) => ran === identityOf(program));
  });
  private checkTimer = 0;
  private starting: Promise<boolean> | null = null;

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly moves: Moves,
  ) {
    let shown = this.playing?.hash;
    // Whoever opens another program wants to see that one. The draft stays under Programs.
    app.controller.on("change", ({ program }) => {
      if (shown !== undefined && program.hash !== shown && this.editor.value?.base) this.close();
      shown = program.hash;
    });
    // A tour needs the panel.
    const { arrival, maker } = app.controller.tours;
    const makeWay = () => this.editor.peek() && this.close();
    arrival.subscribe(makeWay);
    computed(() => maker.making.value !== null).subscribe((makes) => makes && makeWay());
    this.store.all.subscribe((drafts) => this.followStore(drafts));
    this.reopenAfterReload();
  }

  /** Goes on with the draft that the open game was run from, or with one that is a copy of it. */
  async editCopy(): Promise<void> {
    const program = this.playing;
    const original = await this.python.original().catch(this.state.showError);
    if (!original || !program) return;
    const drafts = [this.store.lastInThisTab ?? [], this.store.all.value].flat();
    const hashes: (string | null)[] = [program.hash, ...original.editions];
    const draft =
      drafts.find(({ ran }) => ran === identityOf(program)) ??
      drafts.find(({ base, ran }) => !ran && hashes.includes(base));
    if (draft) return this.editDraft(draft);
    const name = this.unused(original.copyName);
    this.open({ name, base: program.hash, original, files: original.files });
  }

  /** With null, starts a new program. */
  async openDraft(id: string | null): Promise<void> {
    const draft = this.store.all.value.find((each) => each.id === id);
    if (draft) await this.editDraft(draft);
    else this.open({ name: this.unused(NEW_NAME), base: null, original: null, files: NEW_PROGRAM });
    // The cursor waits in the editor, but a phone's keyboard comes up only when asked.
    const place = { file: this.state.file.value, line: draft ? 1 : FIRST_EMPTY_LINE };
    if (this.editor.value)
      requestAnimationFrame(() => this.state.scrollTo(place, !touchScreen.matches));
  }

  /** For files that were dropped. */
  editNew(files: Files): void {
    const stem = Object.keys(files)[0]?.replace(/\.[^.]*$/, "");
    this.open({ name: this.unused(stem || NEW_NAME), base: null, original: null, files });
  }

  rename(name: string): void {
    const editor = this.editor.value;
    if (editor && name && name !== editor.name) this.save({ ...editor, name });
  }

  chooseDialect(dialect: string): void {
    if (!this.editor.value) return;
    this.save({ ...this.editor.value, dialect });
    this.check().catch(this.state.showError);
  }

  setText(name: string, text: string): void {
    const editor = this.editor.value;
    if (!editor) return;
    this.save({ ...editor, files: { ...editor.files, [name]: text } });
    clearTimeout(this.checkTimer);
    this.checkTimer = window.setTimeout(
      () => this.check().catch(this.state.showError),
      CHECK_AFTER_MS,
    );
  }

  async addFiles(added: readonly File[]): Promise<void> {
    const texts = await Promise.all(added.map((file) => file.text()));
    const files = { ...this.editor.value?.files };
    for (const [index, { name }] of added.entries()) {
      const text = texts[index] ?? "";
      if (text.includes("\uFFFD")) {
        throw new Error(`${name} is not UTF-8 text. Drop it on the page, with the sources.`);
      }
      const known = Object.keys(files).find((each) => each.toUpperCase() === name.toUpperCase());
      files[known ?? name] = text;
    }
    this.replaceFiles(files);
  }

  removeFile(name: string): void {
    const { [name]: _, ...others } = this.editor.value?.files ?? {};
    this.replaceFiles(others);
  }

  /** Deletes a copy's draft, and starts again from the original. */
  discard(): void {
    const editor = this.editor.value;
    if (!editor?.original) return;
    this.open({ ...editor, files: editor.original.files, dialect: undefined, draft: undefined });
    if (editor.draft) this.store.remove(editor.draft);
  }

  compareWithOriginal(): void {
    const id = this.editor.value?.draft?.id;
    if (id) openComparison({ sides: [ORIGINAL + id, DRAFT + id] });
  }

  close(): void {
    clearTimeout(this.checkTimer);
    batch(() => {
      this.editor.value = null;
      this.state.editing.value = false;
      this.state.scrollToExecuting();
    });
  }

  /** Starts it as a new saved game. False if it did not start. */
  run(): Promise<boolean> {
    // A second press while it compiles must not make a second game.
    this.starting ??= this.start().finally(() => {
      this.starting = null;
    });
    return this.starting;
  }

  /** Makes what is in the editor the open game, so that Share gives that. */
  async beforeShare(): Promise<void> {
    const editor = this.editor.value;
    if (!editor || (await this.isPlayed(editor)) || (await this.run())) return;
    throw new Error(
      "The program in the editor cannot run yet. Correct it, or close the editor to share the game.",
    );
  }

  private reopenAfterReload(): void {
    let wanted = isFreshArrival() ? null : inSession.get(OPEN_DRAFT);
    const forget = () => {
      wanted = null;
    };
    // The panel may have been opened for something else.
    this.app.on("printed", forget);
    computed(() => this.editor.value?.draft?.id ?? "").subscribe((id) =>
      inSession.set(OPEN_DRAFT, id),
    );
    if (!wanted) return;
    const { controller } = this.app;
    // In the queue, so that the game, which may be the draft's original, has been opened.
    controller
      .background(async () => {
        const draft = this.store.all.value.find(({ id }) => id === wanted);
        const isFree = !this.editor.value && !controller.tours.following.value;
        if (draft && isFree) await this.openDraft(draft.id);
      })
      .catch(this.state.showError);
  }

  private get python() {
    return this.app.controller.python.playground;
  }

  private get playing() {
    return this.app.controller.game.peek()?.program;
  }

  private unused(name: string): string {
    return unusedName(name, this.store.all.value);
  }

  private async isPlayed({
    name,
    base,
    original,
    files,
    dialect,
    draft,
  }: Editor): Promise<boolean> {
    if (!draft) return base === this.playing?.hash;
    if (name !== this.playing?.title) return false;
    const played = await this.python.original();
    if (played.dialect !== (dialect ?? original?.dialect ?? "")) return false;
    return Object.keys(changesFrom(played.files, files)).length === 0;
  }

  private async start(): Promise<boolean> {
    const { state, playing } = this;
    const editor = this.editor.value;
    const problems = await this.check().catch(state.showError);
    if (!editor || !problems) return false;
    const error = problems.find(({ severity }) => severity === "error");
    if (error) {
      if (error.file in editor.files) state.scrollTo(error, true);
      return false;
    }
    const keep_stops = Boolean(
      playing && (editor.base === playing.hash || editor.draft?.ran === identityOf(playing)),
    );
    let started = false;
    await this.moves.run(async ({ python, show }, onProgress) => {
      await python.playground.start({ edited: forPython(editor), keep_stops });
      started = true;
      // More may have been typed meanwhile.
      const latest = this.editor.value ?? editor;
      this.close();
      try {
        return describeStop(
          await python.inspector.run_turn({ new_game: true, stored: null }, onProgress),
        );
      } finally {
        await show();
        await this.noteRun(latest);
      }
    });
    return started;
  }

  /** Lets Edit, in the game that has just started, go on with the same draft. */
  private async noteRun(editor: Editor): Promise<void> {
    const { playing } = this;
    if (!playing) return;
    if (editor.original?.packed !== null) {
      this.stored(editor, identityOf(playing));
    } else if (editor.draft && (await this.app.controller.isStored())) {
      // Its original was too large to keep, so the saved game takes the draft's place.
      this.store.remove(editor.draft);
    }
  }

  private async editDraft(draft: ProgramDraft): Promise<void> {
    const original = await originalOf(draft, this.app.controller).catch(this.state.showError);
    if (original === undefined) return;
    const name = draft.name ?? (original ? this.unused(original.copyName) : nameOf(draft));
    const files = applyChanges(original?.files ?? {}, draft.changes);
    const changed = Object.keys(draft.changes).filter((each) => each in files);
    const { file } = this.state;
    batch(() => {
      if (changed[0] && !changed.includes(file.value)) file.value = changed[0];
      this.open({ name, base: draft.base, original, files, dialect: draft.dialect, draft });
    });
  }

  /** Programs, or another tab, may change or delete the draft that is open. */
  private followStore(drafts: readonly ProgramDraft[]): void {
    const editor = this.editor.peek();
    if (!editor?.draft) return;
    const draft = drafts.find(({ id }) => id === editor.draft?.id);
    if (draft === editor.draft) return;
    if (!draft) {
      this.close();
      return;
    }
    const renamed = { ...editor, name: draft.name ?? editor.name, dialect: draft.dialect, draft };
    const isSameText = JSON.stringify(draft.changes) === JSON.stringify(editor.draft.changes);
    if (isSameText && draft.dialect === editor.dialect) {
      this.editor.value = renamed;
    } else {
      this.open({ ...renamed, files: applyChanges(editor.original?.files ?? {}, draft.changes) });
    }
  }

  private save(editor: Editor): void {
    batch(() => {
      this.editor.value = { ...editor, draft: this.stored(editor) };
    });
  }

  private stored(editor: Editor, ran = editor.draft?.ran): ProgramDraft {
    const { name, base, original, files, dialect, draft } = editor;
    const changes = changesFrom(original?.files ?? {}, files);
    const edit = { name, base, original: original?.packed ?? undefined, changes, dialect, ran };
    return this.store.save(edit, draft);
  }

  private replaceFiles(files: Files): void {
    if (!this.editor.value) return;
    this.save({ ...this.editor.value, files });
    this.open(this.editor.value);
  }

  private open(editor: Editor): void {
    const { editing, layout, file } = this.state;
    this.moves.halt();
    batch(() => {
      if (!editing.value) this.state.showMessage(null); // It was about the running game.
      layout.show("source");
      editing.value = true;
      this.editor.value = editor;
      this.problems.value = this.dialect.value = null;
      if (!(file.value in editor.files)) file.value = Object.keys(editor.files)[0] ?? "";
      this.timesOpened.value++;
    });
    this.check().catch(this.state.showError);
  }

  private async check(): Promise<readonly Problem[]> {
    clearTimeout(this.checkTimer);
    const editor = this.editor.value;
    if (!editor) return [];
    const { problems, dialect } = await this.python.diagnose({ edited: forPython(editor) });
    const latest = this.editor.value;
    if (latest?.files === editor.files && latest.dialect === editor.dialect) {
      batch(() => {
        [this.problems.value, this.dialect.value] = [problems, dialect];
      });
    }
    return problems;
  }
}
