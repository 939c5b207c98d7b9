/** What the panel shows. Components read it; `Views` and the actions write it. */
import { batch, computed, signal } from "@preact/signals";
import { messageOf } from "../errors";
import { tabNamed } from "../inspector-tabs";
import type { Tab } from "../protocol/inspector";
import type {
  LineRuns,
  ListWindow,
  ProgramView,
  Routine,
  SourceLine,
  View,
  WriteView,
} from "../protocol/inspector_types";
import type { ReasonView } from "../protocol/why";
import { changeSettings, settings } from "../settings";
import { Layout } from "./layout";

/** A sentence for the status bar. */
export interface Message {
  readonly text: string;
  readonly isError?: boolean;
  /** A breakpoint or a watchpoint was hit. */
  readonly isStop?: boolean;
  /** A move forwards found the program waiting, so a field for the line is offered. */
  readonly wantsLine?: boolean;
  /** Another line that it refers to. */
  readonly line?: SourceLine;
}

export class State {
  readonly program = signal<ProgramView | null>(null);
  /** Null until Python has parsed the source. */
  readonly outline = signal<readonly Routine[] | null>(null);
  readonly view = signal<View | null>(null);
  readonly heat = signal<readonly LineRuns[]>([]);
  /** Null while it is being searched for. */
  readonly history = signal<readonly WriteView[] | null>(null);
  readonly historyLimit = signal(20);
  readonly hasStops = computed(() =>
    Boolean(this.view.value?.breakpoints.length || this.view.value?.watchpoints.length),
  );
  readonly moment = computed(() => {
    const { turn, count, state } = this.view.value ?? {};
    return `${turn} ${count} ${state}`;
  });

  /** The game was replaced while the panel was shut, and the new one's view has not come yet. */
  readonly isOfAnotherGame = signal(false);

  readonly listWindow = signal<ListWindow>({});
  readonly layout = new Layout();
  readonly tab = signal<Tab>(tabNamed(settings.peek().inspectorTab) ?? "variables");
  /** Null while the tabs are out of sight, when Python need not fill one. */
  readonly shownTab = computed(() =>
    this.layout.lower.value === "details" ? this.tab.value : null,
  );

  readonly file = signal("");
  /** A world file is on show, so a step is one of its lines. */
  readonly byLine = computed(
    () => !this.editing.value && this.file.value === this.program.value?.worldFile,
  );
  /** In a world file, nothing is executing while the engine runs or waits. */
  readonly executing = computed(
    () => (this.byLine.value ? this.view.value?.written : this.view.value?.current) ?? null,
  );
  /** The line to scroll to. Each new object scrolls again. */
  readonly scrollTarget = signal<(SourceLine & { readonly select: boolean }) | null>(null);
  /** The statement of a reason that is pointed at, and when it ran. */
  readonly pointed = signal<ReasonView | null>(null);
  /** Under a reason of another turn, this turn's counts would mislead. */
  readonly shownHeat = computed(() => {
    const pointed = this.pointed.value;
    return pointed && pointed.position[0] !== this.view.value?.turn ? [] : this.heat.value;
  });
  /** The source has been scrolled away from the executing line. */
  readonly executingHidden = signal(false);
  readonly cursor = signal<SourceLine | null>(null);
  /** The editor holds a draft, which may have other files than the running program. */
  readonly editing = signal(false);

  /** A move is under way; `progress` is set once it has taken long enough to notice. */
  readonly moving = signal(false);
  readonly progress = signal<string | null>(null);

  private readonly lastMessage = signal<{ message: Message | null; moment: string } | null>(null);
  /** A message lasts until the game moves. */
  readonly message = computed(() => {
    const last = this.lastMessage.value;
    return last?.moment === this.moment.value ? last.message : null;
  });

  private userChoseTab = false;

  showMessage(message: Message | null): void {
    this.lastMessage.value = { message, moment: this.moment.value };
  }

  readonly showError = (error: unknown): void => this.showMessage(errorMessage(error));

  scrollTo({ file, line }: SourceLine, select = false): void {
    this.file.value = file;
    this.scrollTarget.value = { file, line, select };
  }

  scrollToExecuting(): void {
    if (this.executing.value && !this.editing.value) this.scrollTo(this.executing.value);
  }

  /** Turns to a world's FORTRAN, or back to its file, at the same moment. */
  showFortran(wanted: boolean): void {
    const worldFile = this.program.value?.worldFile;
    if (!worldFile || !this.view.value || this.editing.value) return;
    batch(() => {
      this.cursor.value = null;
      this.file.value = wanted ? (this.view.value?.current.file ?? "") : worldFile;
      const pointed = this.pointed.value;
      const reason = pointed && (wanted ? pointed : pointed.rule);
      if (reason) this.scrollTo(reason);
      else this.scrollToExecuting();
    });
  }

  /** Shows and selects a line that the user asked for. */
  selectLine(line: SourceLine): void {
    this.layout.show("source");
    this.scrollTo(line, true);
  }

  chooseTab(name: Tab): void {
    this.userChoseTab = true;
    changeSettings({ inspectorTab: name });
    this.showTab(name);
  }

  /** Until the user picks a tab, it follows what the program is doing. */
  suggestTab(name: Tab): void {
    if (!this.userChoseTab) this.showTab(name);
  }

  showTab(name: Tab): void {
    if (name === this.tab.value) return;
    this.listWindow.value = {};
    this.tab.value = name;
  }

  changeListWindow(changes: ListWindow): void {
    this.listWindow.value = { ...this.listWindow.peek(), ...changes };
  }
}

export const errorMessage = (error: unknown): Message => ({
  text: messageOf(error),
  isError: true,
});
