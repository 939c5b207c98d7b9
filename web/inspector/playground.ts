/** The program that is being edited. It is stored as a draft at each change, until it is run. */
import { batch, computed, signal } from "@preact/signals";
import type { App } from "../app/panel";
import type { Problem } from "../protocol/diagnostics";
import type { Original } from "../protocol/playground";
import { describeStop } from "./messages";
import type { Moves } from "./moves";
import {
  applyChanges,
  changesFrom,
  type Files,
  openProgramDrafts,
  type ProgramDraft,
} from "./program-drafts";
import type { State } from "./state";

interface Editor {
  /** The open game's program if this is a copy of it; null if this is a new program. */
  readonly original: Original | null;
  readonly files: Files;
  /** As it was last stored. Undefined until it has been changed. */
  readonly draft?: ProgramDraft;
}

const CHECK_AFTER_MS = 500;
const NEW_PROGRAM: Files = {
  "hello.for": `C  Statements start in column 7, or after a tab.

      TYPE 10
   10 FORMAT (' WHAT IS YOUR NAME?')
      ACCEPT 20, NAME
   20 FORMAT (A5)
      TYPE 30, NAME, NAME
   30 FORMAT (' HELLO, ', A5, '.  IN OCTAL YOU ARE ', O12, '.')
      END
`,
};

export class Playground {
  readonly editor = signal<Editor | null>(null);
  /** Null until the text that was opened has been checked. */
  readonly problems = signal<readonly Problem[] | null>(null);
  /** Counts the times that the editor's text was replaced from outside it. */
  readonly timesOpened = signal(0);
  readonly store = openProgramDrafts();
  /** The open game's program, once the editor has asked for it. */
  private readonly playing = signal<Original | null>(null);
  /** The drafts that can be opened beside this game: new programs, and copies of its program. */
  readonly drafts = computed(() =>
    this.store.all.value.filter((draft) => draft.base === null || this.isCopy(draft)),
  );
  /** The hash of the open game's program. */
  private hash: string;
  private checkTimer = 0;
  private starting: Promise<boolean> | null = null;

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly moves: Moves,
  ) {
    this.hash = app.controller.game.value?.program.hash ?? "";
    // A copy is an edit of the open game's program, so it closes when another program opens.
    app.controller.on("change", ({ program }) => {
      if (program.hash === this.hash) return;
      this.hash = program.hash;
      this.playing.value = null;
      if (this.editor.value?.original) this.close();
    });
  }

  /** Goes on with a draft of the open game's program if there is one, and with this tab's first. */
  async editCopy(): Promise<void> {
    try {
      this.playing.value = await this.app.controller.python.playground.original();
    } catch (error) {
      return this.state.showError(error);
    }
    const latestFirst = [this.store.lastInThisTab, ...this.store.all.value];
    const draft = latestFirst.find((each) => each && this.isCopy(each));
    if (draft) this.editDraft(draft);
    else this.open({ original: this.playing.value, files: this.playing.value.files });
  }

  editNew(files = NEW_PROGRAM): void {
    this.open({ original: null, files });
  }

  editDraft(draft: ProgramDraft): void {
    const original = this.isCopy(draft) ? this.playing.value : null;
    this.open({ original, files: applyChanges(original?.files ?? {}, draft.changes), draft });
  }

  setText(name: string, text: string): void {
    const editor = this.editor.value;
    if (!editor) return;
    this.editor.value = this.saved(editor, { ...editor.files, [name]: text });
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check().catch(this.state.showError), CHECK_AFTER_MS);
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

  /** Deletes the draft, and starts again from the original. */
  discard(): void {
    const { original = null, draft } = this.editor.value ?? {};
    if (draft) this.store.remove(draft);
    this.open({ original, files: original?.files ?? NEW_PROGRAM });
  }

  close(): void {
    clearTimeout(this.checkTimer);
    batch(() => {
      this.editor.value = null;
      this.state.editing.value = false;
      this.state.scrollToExecuting();
    });
  }

  /** Starts it as a new saved game, which then holds the edits. False if it did not start. */
  run(): Promise<boolean> {
    // A second press while it compiles must not make a second game.
    this.starting ??= this.start().finally(() => {
      this.starting = null;
    });
    return this.starting;
  }

  private async start(): Promise<boolean> {
    const { state } = this;
    const editor = this.editor.value;
    const problems = await this.check().catch(state.showError);
    if (!editor || !problems) return false;
    const error = problems.find(({ severity }) => severity === "error");
    if (error) {
      if (error.file in editor.files) state.scrollTo(error, true);
      return false;
    }
    let started = false;
    await this.moves.run(async ({ python }, onProgress) => {
      await python.playground.start({ files: editor.files, copy: editor.original !== null });
      started = true;
      this.close();
      return describeStop(
        await python.inspector.run_turn({ new_game: true, stored: null }, onProgress),
      );
    });
    // If more was typed meanwhile, the stored draft is newer than this one and so it stays.
    if (started && editor.draft && (await this.app.controller.isStored())) {
      this.store.remove(editor.draft);
    }
    return started;
  }

  /** Makes what is in the editor the open game, so that Share gives that. */
  async beforeShare(): Promise<void> {
    const editor = this.editor.value;
    if (!editor || (editor.original && !editor.draft) || (await this.run())) return;
    throw new Error(
      "The program in the editor cannot run yet. Correct it, or close the editor to share the game.",
    );
  }

  private isCopy({ base }: ProgramDraft): boolean {
    const program = this.playing.value;
    return base !== null && program !== null && [this.hash, ...program.editions].includes(base);
  }

  private saved({ original, draft }: Editor, files: Files): Editor {
    const changes = changesFrom(original?.files ?? {}, files);
    if (Object.keys(changes).length > 0) {
      const edit = { base: original ? this.hash : null, changes };
      return { original, files, draft: this.store.save(edit, draft) };
    }
    if (draft) this.store.remove(draft);
    return { original, files };
  }

  private replaceFiles(files: Files): void {
    if (this.editor.value) this.open(this.saved(this.editor.value, files));
  }

  private open(editor: Editor): void {
    const { editing, pane, file } = this.state;
    this.moves.halt();
    batch(() => {
      if (!editing.value) this.state.showMessage(null); // It was about the running game.
      pane.value = "source";
      editing.value = true;
      this.editor.value = editor;
      this.problems.value = null;
      if (!(file.value in editor.files)) file.value = Object.keys(editor.files)[0] ?? "";
      this.timesOpened.value++;
    });
    this.check().catch(this.state.showError);
  }

  private async check(): Promise<readonly Problem[]> {
    clearTimeout(this.checkTimer);
    const editor = this.editor.value;
    if (!editor) return [];
    const request = { files: editor.files, copy: editor.original !== null };
    const problems = await this.app.controller.python.playground.diagnose(request);
    if (this.editor.value === editor) this.problems.value = problems;
    return problems;
  }
}
