/**
 * The page's one controller. It owns the queue, the running Python and the game on screen; the
 * teletype, the dialogs and the panels draw its state and ask it for changes.
 */
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { textToBytes } from "../bytes";
import { isNotDownloaded, isWorkerFailure, messageOf } from "../errors";
import type { Requests } from "../protocol";
import type { Input } from "../protocol/game";
import type { Replay } from "../protocol/replay";
import type { Game as ReportedGame, Turn } from "../protocol/update";
import type { HomeFolder } from "../storage/home";
import { type Connection, createRequests } from "../worker/client";
import type { Stored } from "./autosaver";
import { Executor } from "./executor";
import { Library } from "./library";
import type { Notices } from "./notices";
import { MissingProgram, Opening, ReplayLimit, type SaveData } from "./opening";
import { OpeningOffers } from "./opening-offers";
import { CONTINUE, type PlayOptions, TurnPlayer } from "./playing";
import { SparePython } from "./spare";
import { type Connect, Supervisor } from "./supervisor";
import { DEFAULT_PROGRAM } from "./tab";
import { TaskQueue } from "./task-queue";
import { Tours, type TourTab } from "./tours";
import { GameView } from "./view";
import type { Debugger, EarlyOpening, Game, GameStore, Loading, TurnRunner, Work } from "./work";

/** Stop lights up only for work that lasts this long, so that it does not blink at each turn. */
export const BUSY_AFTER_MS = 150;

const STARTING: Loading = { text: "Starting the machine", fraction: 1 };
const FETCHING: Loading = { text: "Loading more of Python" };

export type PageState =
  /** Python is being downloaded and started. Whatever is asked meanwhile waits. */
  | "starting"
  /** It could not start, and Retry is on offer. */
  | "failed"
  /** It died, and a new one is replaying the game. */
  | "recovering"
  /** No game could be opened. A notice says why. */
  | "empty"
  | "opening"
  | "ready"
  /** A turn or another move is under way. */
  | "running";

export interface Dependencies {
  readonly connect: Connect;
  readonly store: GameStore;
  readonly tab: TourTab;
  readonly home: Pick<HomeFolder, "restore" | "store">;
  readonly notices: Notices;
  readonly debugger: Debugger;
  /** Null until the player has chosen. */
  usesEnglish(): boolean | null;
  /** Null in an embed, which has no saved games and takes no files. */
  readonly showSavedGames: (() => void) | null;
}

export type Open = (opening: Opening) => Promise<void>;

export class Controller {
  readonly state: ReadonlySignal<PageState>;
  /** Null until a game is open. */
  readonly game: ReadonlySignal<Game | null>;
  /** That, or else the game whose opening was printed early. It is only for drawing. */
  readonly gameInSight: ReadonlySignal<ReportedGame | null>;
  /** The turns on the paper. The "paper" event tells of each change. */
  readonly turns: readonly Turn[];
  readonly loading: ReadonlySignal<Loading | null>;
  /** The end of what a long turn has printed so far. */
  readonly tail: ReadonlySignal<string>;
  /** Work that Stop can end has gone on for long enough to notice: one piece, or many in a row. */
  readonly busy: ReadonlySignal<boolean>;
  /** The lines that have been sent and not yet answered. */
  readonly typedAhead: ReadonlySignal<readonly string[]>;
  readonly notices: Notices;
  readonly library: Library;
  readonly tours: Tours;
  /** For requests that leave the game where it is. They do not wait in the queue. */
  readonly python: Requests;
  /** For long work that needs no game, and must hold up nothing. */
  readonly spare: SparePython;
  /** Returns the function that stops listening. */
  readonly on: GameView["on"];

  private readonly view = new GameView();
  private readonly queue = new TaskQueue();
  private readonly supervisor: Supervisor;
  private readonly player: TurnPlayer;
  private readonly executor: Executor;
  private readonly offers: OpeningOffers;
  private readonly unanswered = signal<readonly { line: string }[]>([]);
  private lastRewind = new AbortController();
  private rest: Promise<void> | undefined;
  private hasRest = false;

  constructor(private readonly dependencies: Dependencies) {
    const { connect, home, notices, store } = dependencies;
    this.notices = notices;
    this.executor = new Executor(this.view, store, notices);
    this.supervisor = new Supervisor(connect, (connection) => this.prepare(connection), notices);
    this.python = createRequests(async (message) =>
      (await this.supervisor.connection()).send(message),
    );
    this.spare = new SparePython(connect);
    this.library = new Library(this.python, home);
    this.player = new TurnPlayer(
      this.view,
      notices,
      {
        dropWaiting: () => this.dropWaiting(),
        playLater: (input, options) => this.play(input, options),
        startAgain: (work) => this.startAgain(this.opening(work)),
      },
      !this.isEmbed,
    );
    const { showSavedGames } = dependencies;
    const waysOut = showSavedGames && [
      { label: "Start a new game", run: () => this.startProgram(DEFAULT_PROGRAM) },
      { label: "Saved games", run: showSavedGames },
    ];
    this.offers = new OpeningOffers(this.view, notices, this.library, waysOut);
    this.state = computed(() => this.currentState());
    this.loading = computed(() => this.currentLoading());
    this.typedAhead = computed(() => this.unanswered.value.map(({ line }) => line));
    this.game = this.view.game;
    this.gameInSight = computed(() => this.game.value ?? this.view.early.value?.game ?? null);
    this.turns = this.view.turns;
    this.tail = this.view.tail;
    this.busy = trueAfter(BUSY_AFTER_MS, () => this.isWorking);
    this.on = (name, listener) => this.view.on(name, listener);
    this.tours = new Tours(this, store, dependencies.tab);
    this.on("change", () => this.tours.gameShown());
  }

  // The queue

  /**
   * Runs work that moves or changes the game, in its turn, and then stores and shows the game.
   * Resolves to undefined if it was cancelled. It must not await other queued work.
   */
  run<Result>(work: (work: Work) => Promise<Result>, cancel?: AbortSignal) {
    return this.queue.add("move", (signal) => this.perform(work, signal), cancel);
  }

  /**
   * Runs work that leaves the game alone. Other work interrupts it, and it is then run again. A
   * "question", which the player is waiting for, goes ahead of the rest of the background.
   */
  background<Result>(
    work: (work: Omit<Work, "show">) => Promise<Result>,
    cancel?: AbortSignal,
    kind: "background" | "question" = "background",
  ) {
    const perform = async (signal: AbortSignal) =>
      this.executor.background(kind, work, await this.supervisor.connection(), signal);
    const add = () => this.queue.add(kind, perform, cancel);
    return kind === "question" || this.hasRest ? add() : this.fetchRest().then(add);
  }

  /**
   * Fetches the Python that a first game does without, once what has been typed is answered.
   * Whatever nobody has asked for waits for this, so that it holds up no reply.
   */
  fetchRest(): Promise<void> {
    this.rest ??= this.queue
      .add("background", () => this.supervisor.connection())
      .then(async (connection) => {
        await connection?.fetchRest();
        this.hasRest = true;
      });
    return this.rest;
  }

  /** Cancels the work that is running, and drops the moves that wait. */
  stop(): void {
    this.queue.stop();
    if (this.busy.peek()) this.supervisor.restartUnlessSoon(this.executor.lastReply);
  }

  private async perform<Result>(work: (work: Work) => Promise<Result>, signal: AbortSignal) {
    return this.executor.foreground(work, await this.supervisor.connection(), signal);
  }

  /** If a download fails before anything has come of the work, it waits in its turn for Retry. */
  private async performOnline<Result>(work: (work: Work) => Promise<Result>, signal: AbortSignal) {
    const place = () => `${this.game.peek()?.serial} ${this.game.peek()?.turn}`;
    const before = place();
    for (;;) {
      try {
        return await this.perform(work, signal);
      } catch (error) {
        if (!isNotDownloaded(error) || place() !== before) throw error;
        await this.notices.offerRetry("download", messageOf(error), signal);
      }
    }
  }

  // Playing

  /** Until the player chooses, the historic programs are played just as they were written. */
  usesEnglish(): boolean {
    const program = this.game.peek()?.program ?? { name: DEFAULT_PROGRAM, isWorld: false };
    return program.isWorld || (this.dependencies.usesEnglish() ?? program.name === DEFAULT_PROGRAM);
  }

  /** Plays a line. Resolves to its last turn, or to null if it was refused, stopped or dropped. */
  async send(line: string, runTurn?: TurnRunner): Promise<Turn | null> {
    // Now, and not when the line is played: a notice that comes meanwhile has not been read.
    const state = this.state.peek();
    if (state === "ready" || state === "running")
      this.notices.dismiss("python", "opening", "saves");
    const sent = { line };
    this.unanswered.value = [...this.unanswered.peek(), sent];
    const turn = await this.move(async (work) => {
      const game = this.game.peek();
      if (!game) return null; // A notice already says why there is none.
      // A line is meant for the next prompt, so no breakpoint holds up the turn before it.
      if (game.waiting === "midway" && !(await this.player.play(work, CONTINUE))) return null;
      const input: Input = { kind: "line", line, english: this.usesEnglish() };
      return this.player.play(work, input, { runTurn: runTurn ?? this.debuggerRunner() });
    });
    this.unanswered.value = this.unanswered.peek().filter((each) => each !== sent);
    return turn ?? null;
  }

  /** Runs the rest of a turn that was left midway. */
  readonly runOn = () => this.play(CONTINUE);
  /** Restarts a suspended game. */
  readonly resume = () => this.play({ kind: "restart" });
  readonly endInput = () => this.play({ kind: "end" });

  readonly undo = async (): Promise<void> => {
    await this.move(async ({ python, show }) => {
      const typed = this.turns.at(-1)?.typed ?? null;
      await python.game.undo();
      await show();
      this.view.emit("undone", { typed });
    });
  };

  /** A slider asks faster than Python answers, so each call cancels the one before. */
  async rewind(turn: number): Promise<void> {
    this.lastRewind.abort();
    this.lastRewind = new AbortController();
    await this.move(async ({ python, show }) => {
      await python.game.seek({ turn });
      await show();
      this.view.announce();
    }, this.lastRewind.signal);
  }

  private async play(input: Input, options: PlayOptions = {}): Promise<void> {
    await this.move((work) =>
      this.player.play(work, input, { runTurn: this.debuggerRunner(), ...options }),
    );
  }

  private debuggerRunner(): TurnRunner | undefined {
    const { debugger: debug } = this.dependencies;
    return debug.wantsTurns() ? (work) => debug.runTurn(work) : undefined;
  }

  /** As `run`, but an error is shown to the player and drops the moves that wait. */
  private move<Result>(work: (work: Work) => Promise<Result>, cancel?: AbortSignal) {
    const attempt = async (signal: AbortSignal) => {
      this.notices.dismiss("turn");
      await this.supervisor.connection();
      const before = this.game.peek();
      try {
        return await this.performOnline(work, signal).catch((error) => {
          // If Python died before anything came of the work, the next Python gets one try.
          if (!isWorkerFailure(error) || signal.aborted || this.game.peek() !== before) throw error;
          return this.perform(work, signal);
        });
      } catch (error) {
        if (!isWorkerFailure(error) && error !== signal.reason) {
          this.notices.showError("turn", error);
        }
        if (!signal.aborted) this.dropWaiting();
      }
    };
    return this.queue.add("move", attempt, cancel);
  }

  /** The lines that wait counted on one that has failed. */
  private dropWaiting(): void {
    if (this.queue.dropWaitingMoves()) this.notices.extend("turn", "Later lines were not played.");
  }

  // Opening

  /**
   * Opens a game, and tells the player if that fails. If the way on is a download or "Open it
   * anyway", `open` is run again once the player has chosen it.
   */
  open(open: Open): Promise<void> {
    return this.openWithOffers(open, []);
  }

  /** Prints the opening of the game that is waiting for Python, or takes it off the paper. */
  showEarly(opening: EarlyOpening | null): void {
    if (["starting", "failed"].includes(this.state.peek())) this.view.showEarly(opening);
  }

  startProgram(name: string): Promise<void> {
    return this.open((opening) => opening.start(name));
  }

  /** Starts the user's program, by file name and text. The caller is to show an error. */
  async startFiles(texts: Readonly<Record<string, string>>): Promise<void> {
    const files = Object.entries(texts).map(([name, text]) => [name, textToBytes(text)]);
    await this.queueOpening((opening) => opening.startOwn(Object.fromEntries(files)), {
      onError: (error) => Promise.reject(error),
    });
  }

  /** Starts a world, and plays commands in it. The caller is to show an error. */
  async replay(replay: Replay): Promise<void> {
    await this.queueOpening((opening) => opening.replay(replay), {
      onError: (error) => Promise.reject(error),
    });
  }

  openSaved(id: string): Promise<void> {
    return this.open(async (opening) => {
      const stored = await this.dependencies.store.read(id);
      await opening.restore(stored, stored.origin);
    });
  }

  readonly newGame = (): Promise<void> => this.open((opening) => this.startAgain(opening));

  /** Whether the game on screen is in storage, so that the player could come back to it. */
  async isStored(): Promise<boolean> {
    return (await this.dependencies.store.storedId().catch(() => null)) !== null;
  }

  /** Says that these programs were imported. True if an opening was waiting for one of them. */
  filesArrived(programs: readonly string[]): boolean {
    return this.offers.filesArrived(programs);
  }

  private async startAgain(opening: Opening): Promise<void> {
    const left = this.game.peek();
    if (!left) return opening.start(DEFAULT_PROGRAM);
    // The button is easily hit by mistake, and the paper is suddenly blank.
    const wasUnderWay = left.lastTurn > 0 && left.waiting !== "finished";
    const leftId = wasUnderWay && this.dependencies.store.storedId().catch(() => null);
    const unsaved = wasUnderWay && this.isEmbed && this.dependencies.store.current();
    await opening.startAgain(this.debuggerRunner());
    if (unsaved) this.offerWayBack("This page saves no games.", () => this.reopen(unsaved));
    if (!leftId || unsaved) return;
    const text = "The game that you left is under Saves.";
    void leftId.then((id) => id && this.offerWayBack(text, () => this.openSaved(id)));
  }

  private openWithOffers(open: Open, uncapped: readonly SaveData[]): Promise<void> {
    const onError = async (error: unknown) => {
      if (error instanceof MissingProgram) {
        this.offers.offerDownload(error.entry, () => this.openWithOffers(open, uncapped));
      } else if (error instanceof ReplayLimit) {
        const run = () => this.openWithOffers(open, [...uncapped, error.save]);
        this.offers.showError(error, { label: "Open it anyway", run });
      } else if (!isWorkerFailure(error) || !this.game.peek()) {
        this.offers.showError(error);
      }
    };
    return this.queueOpening(open, { onError, uncapped });
  }

  private async queueOpening(
    open: Open,
    options: { onError: (error: unknown) => Promise<void>; uncapped?: readonly SaveData[] },
  ): Promise<void> {
    if (this.busy.peek()) this.stop();
    await this.queue.add("opening", async (signal) => {
      this.offers.withdraw();
      try {
        await this.performOnline((work) => open(this.opening(work, options.uncapped)), signal);
        void this.library.storeImported();
      } catch (error) {
        this.view.showEarly(null);
        // Lines that were typed for this game must not be played into another.
        if (!signal.aborted) this.queue.dropWaitingMoves();
        const wasStopped = error === signal.reason;
        await options.onError(wasStopped ? new Error("Opening that game was stopped.") : error);
      }
    });
  }

  private opening(work: Work, uncapped: readonly SaveData[] = []): Opening {
    const { view, notices, library, player } = this;
    return new Opening(work, { view, notices, library, player }, uncapped);
  }

  private offerWayBack(text: string, run: () => void): void {
    this.notices.show({ topic: "opening", text, hint: true, actions: [{ label: "Go back", run }] });
  }

  private reopen(stored: Stored): Promise<void> {
    return this.open(async (opening) => {
      await opening.restore(stored, stored.origin);
    });
  }

  // The lifecycle

  private currentState(): PageState {
    const python = this.supervisor.state.value;
    if (python !== "up") return python;
    const work = this.queue.current.value;
    if (work === "opening") return "opening";
    if (!this.view.game.value) return "empty";
    return work === "move" ? "running" : "ready";
  }

  private get isEmbed(): boolean {
    return this.dependencies.showSavedGames === null;
  }

  private get isWorking(): boolean {
    return this.state.value === "opening" || this.state.value === "running";
  }

  private currentLoading(): Loading | null {
    const { state, view, supervisor, busy } = this;
    if (state.value === "failed") return null;
    if (busy.value && supervisor.progress.value.stage === "fetching") return FETCHING;
    if (view.loading.value) return view.loading.value;
    if (state.value === "starting" || state.value === "recovering") {
      const { stage, fraction } = supervisor.progress.value;
      return stage === "downloading" ? { text: "Loading Python", fraction } : STARTING;
    }
    if (view.early.value) return STARTING;
    return busy.value && view.isCompiling.value ? { text: "Compiling" } : null;
  }

  /** Gives a new Python its files and the game on screen. */
  private async prepare(connection: Connection): Promise<void> {
    const { home, store } = this.dependencies;
    await home.restore(createRequests((message) => connection.send(message)));
    const stored = this.view.game.peek() && store.current();
    if (!stored) return;
    await connection.ready;
    const recover = (work: Work) => this.opening(work).restore(stored, { kind: "recovered" });
    try {
      await this.executor.foreground(recover, connection, new AbortController().signal);
    } catch (error) {
      // Otherwise a game that kills Python would do so at every Retry.
      this.view.game.value = null;
      this.offers.showError("That game could not be reopened.");
      throw error;
    }
    this.view.emit("restarted", null);
  }
}

/** True once `condition` has held for so long without a break. */
function trueAfter(milliseconds: number, condition: () => boolean): ReadonlySignal<boolean> {
  const [holds, hasHeld] = [computed(condition), signal(false)];
  effect(() => {
    hasHeld.value = false;
    if (!holds.value) return;
    const timer = setTimeout(() => {
      hasHeld.value = true;
    }, milliseconds);
    return () => clearTimeout(timer);
  });
  return hasHeld;
}
