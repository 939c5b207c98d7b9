/**
 * The page's one controller. It owns the queue, the running Python and the game on screen; the
 * teletype, the dialogs and the panels draw its state and ask it for changes.
 */
import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { type Bytes, textToBytes } from "../bytes";
import { isWorkerFailure, PythonError } from "../errors";
import type { Client, Requests } from "../protocol";
import type { Input } from "../protocol/game";
import type { Entry } from "../protocol/library";
import type { Turn, Update } from "../protocol/update";
import type { HomeFolder } from "../storage/home";
import { type Connection, createClient, createRequests } from "../worker/client";
import type { Origin } from "./autosaver";
import { Library, publisherOf } from "./library";
import type { Action, Notices } from "./notices";
import { MissingProgram, Opening, ReplayLimit } from "./opening";
import { CONTINUE, type PlayOptions, TurnPlayer } from "./playing";
import { type Connect, Supervisor } from "./supervisor";
import { DEFAULT_PROGRAM } from "./tab";
import { TaskQueue } from "./task-queue";
import { GameView } from "./view";
import type { Debugger, Game, GameStore, Loading, TurnRunner, Work } from "./work";

/** How long a task runs before the page may cancel it. A typed line waits for one short slice. */
const SLICE_SECONDS = 0.05;
const BACKGROUND_SLICE_SECONDS = 0.005;
/** Stop lights up only for work that lasts this long, so that it does not blink at each turn. */
const BUSY_AFTER_MS = 150;
/** A turn is shown once it is stored, or after this long. */
const WRITE_TIMEOUT_MS = 1000;
/** The share of the progress bar that Python's download takes. */
const DOWNLOAD_SHARE = 0.7;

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
  readonly home: Pick<HomeFolder, "restore" | "store">;
  readonly notices: Notices;
  readonly debugger: Debugger;
  usesEnglish(): boolean;
  showSavedGames(): void;
}

export type Open = (opening: Opening) => Promise<void>;

export class Controller {
  readonly state: ReadonlySignal<PageState>;
  /** Null until a game is open. */
  readonly game: ReadonlySignal<Game | null>;
  /** The turns on the paper. The "paper" event tells of each change. */
  readonly turns: readonly Turn[];
  readonly loading: ReadonlySignal<Loading | null>;
  /** The end of what a long turn has printed so far. */
  readonly tail: ReadonlySignal<string>;
  /** Work that Stop can end has gone on for long enough to notice. */
  readonly busy: ReadonlySignal<boolean>;
  /** The lines that have been sent and not yet answered. */
  readonly typedAhead: ReadonlySignal<readonly string[]>;
  readonly notices: Notices;
  readonly library: Library;
  /** For requests that leave the game where it is. They do not wait in the queue. */
  readonly python: Requests;
  /** Returns the function that stops listening. */
  readonly on: GameView["on"];

  private readonly view = new GameView();
  private readonly queue = new TaskQueue();
  private readonly supervisor: Supervisor;
  private readonly player: TurnPlayer;
  private readonly isBusy = signal(false);
  private readonly unanswered = signal<readonly { line: string }[]>([]);
  /** The opening that waits for a historic program's files. */
  private waitingForFiles: { readonly name: string; readonly retry: () => void } | null = null;
  private lastRewind = new AbortController();
  /** The reply to the last message that queued work sent. */
  private lastReply: Promise<unknown> = Promise.resolve();
  /** A write that has passed its time and not yet ended. */
  private hungWrite: Promise<void> | null = null;

  constructor(private readonly dependencies: Dependencies) {
    const { connect, home, notices } = dependencies;
    this.notices = notices;
    this.supervisor = new Supervisor(connect, (connection) => this.prepare(connection), notices);
    this.python = createRequests(async (message) =>
      (await this.supervisor.connection()).send(message),
    );
    this.library = new Library(this.python, home);
    this.player = new TurnPlayer(this.view, notices, {
      dropWaiting: () => this.queue.dropWaitingMoves(),
      playLater: (input, options) => this.play(input, options),
    });
    this.state = computed(() => this.currentState());
    this.loading = computed(() => this.currentLoading());
    this.typedAhead = computed(() => this.unanswered.value.map(({ line }) => line));
    this.game = this.view.game;
    this.turns = this.view.turns;
    this.tail = this.view.tail;
    this.busy = this.isBusy;
    this.on = (name, listener) => this.view.on(name, listener);
  }

  // The queue

  /**
   * Runs work that moves or changes the game, in its turn, and then stores and shows the game.
   * Resolves to undefined if it was cancelled. It must not await other queued work.
   */
  run<Result>(work: (work: Work) => Promise<Result>, cancel?: AbortSignal) {
    return this.queue.add("move", (signal) => this.perform(work, signal), cancel);
  }

  /** Runs work that leaves the game alone. Other work interrupts it, and it is then run again. */
  background<Result>(work: (work: Omit<Work, "show">) => Promise<Result>, cancel?: AbortSignal) {
    const perform = async (signal: AbortSignal) => {
      const connection = await this.supervisor.connection();
      const send: Connection["send"] = (message) => connection.send(message);
      return work({ python: createClient(send, BACKGROUND_SLICE_SECONDS, signal), signal });
    };
    return this.queue.add("background", perform, cancel);
  }

  /** Cancels the work that is running, and drops the moves that wait. */
  stop(): void {
    this.queue.stop();
    if (this.isBusy.peek()) this.supervisor.restartUnlessSoon(this.lastReply);
  }

  // Playing

  /** Plays a line. Resolves to its turn, or to null if it was refused, stopped or dropped. */
  async send(line: string, runTurn?: TurnRunner): Promise<Turn | null> {
    const sent = { line };
    this.unanswered.value = [...this.unanswered.peek(), sent];
    const turn = await this.move(async (work) => {
      const game = this.game.peek();
      if (!game) return null; // A notice already says why there is none.
      this.notices.dismiss("engine", "opening");
      // A line is meant for the next prompt, so no breakpoint holds up the turn before it.
      if (game.waiting === "midway" && !(await this.player.play(work, CONTINUE))) return null;
      const input: Input = { kind: "line", line, english: this.dependencies.usesEnglish() };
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
        return await this.perform(work, signal).catch((error) => {
          // If Python died before anything came of the work, the next Python gets one try.
          if (!isWorkerFailure(error) || signal.aborted || this.game.peek() !== before) throw error;
          return this.perform(work, signal);
        });
      } catch (error) {
        if (!isWorkerFailure(error) && error !== signal.reason) {
          this.notices.showError("turn", error);
        }
        if (!signal.aborted) this.queue.dropWaitingMoves();
      }
    };
    return this.queue.add("move", attempt, cancel);
  }

  // Opening

  /**
   * Opens a game, and tells the player if that fails. If the way on is a download or "Open it
   * anyway", `open` is run again once the player has chosen it.
   */
  async open(open: Open, uncapped: readonly (string | Bytes)[] = []): Promise<void> {
    await this.queueOpening(open, uncapped).catch((error) => {
      if (error instanceof MissingProgram) {
        this.offerDownload(error.entry, () => this.open(open, uncapped));
      } else if (error instanceof ReplayLimit) {
        const run = () => this.open(open, [...uncapped, error.save]);
        this.showOpeningError(error, { label: "Open it anyway", run });
      } else if (!isWorkerFailure(error) || !this.game.peek()) {
        this.showOpeningError(error);
      }
    });
  }

  startProgram(name: string): Promise<void> {
    return this.open((opening) => opening.start(name));
  }

  /** Starts the user's program, by file name and text. The caller is to show an error. */
  async startFiles(texts: Readonly<Record<string, string>>): Promise<void> {
    const files = Object.entries(texts).map(([name, text]) => [name, textToBytes(text)]);
    await this.queueOpening((opening) => opening.startOwn(Object.fromEntries(files)));
  }

  openSaved(id: string): Promise<void> {
    return this.open(async (opening) => {
      const stored = await this.dependencies.store.read(id);
      await opening.restore(stored, stored.origin);
    });
  }

  readonly newGame = (): Promise<void> =>
    this.open(async (opening) => {
      const left = this.game.peek();
      if (!left) return opening.start(DEFAULT_PROGRAM);
      // The button is easily hit by mistake, and the paper is suddenly blank.
      const wasUnderWay = left.lastTurn > 0 && left.waiting !== "finished";
      const leftId = wasUnderWay && this.dependencies.store.storedId().catch(() => null);
      await opening.startAgain(this.debuggerRunner());
      if (leftId) void leftId.then((id) => id && this.offerWayBack(id));
    });

  /** Says that these programs were imported. True if an opening was waiting for one of them. */
  filesArrived(programs: readonly string[]): boolean {
    const waiting = this.waitingForFiles;
    if (!waiting || !programs.includes(waiting.name)) return false;
    waiting.retry();
    return true;
  }

  private async queueOpening(open: Open, uncapped?: readonly (string | Bytes)[]): Promise<void> {
    if (this.isBusy.peek()) this.stop();
    const { view, notices, library, player } = this;
    const perform = (work: Work) =>
      open(new Opening(work, { view, notices, library, player }, uncapped));
    await this.queue.add("opening", async (signal) => {
      this.waitingForFiles = null;
      notices.dismiss("opening");
      try {
        await this.perform(perform, signal);
        void this.dependencies.home.store(this.python);
      } catch (error) {
        // Lines that were typed for this game must not be played into another.
        if (!signal.aborted) this.queue.dropWaitingMoves();
        throw error === signal.reason ? new Error("Opening that game was stopped.") : error;
      }
    });
  }

  private showOpeningError(error: unknown, ...actions: Action[]): void {
    const waysOut = [
      { label: "Start a new game", run: () => this.startProgram(DEFAULT_PROGRAM) },
      { label: "Saved games", run: () => this.dependencies.showSavedGames() },
    ];
    this.notices.showError("opening", error, this.game.peek() ? actions : [...actions, ...waysOut]);
  }

  private offerWayBack(id: string): void {
    this.notices.show({
      topic: "opening",
      text: "The game that you left is under Saves.",
      hint: true,
      actions: [{ label: "Go back", run: () => this.openSaved(id) }],
    });
  }

  private offerDownload(entry: Entry, retry: () => void): void {
    const waiting = { name: entry.name, retry };
    this.waitingForFiles = waiting;
    const run = async () => {
      this.notices.dismiss("opening");
      try {
        await this.library.download(entry, (fraction) => {
          this.view.loading.value = { text: `Downloading ${entry.title}`, fraction };
        });
        if (this.waitingForFiles === waiting) retry();
      } catch (error) {
        this.notices.showError("opening", error, [{ label: "Try again", run }]);
      } finally {
        this.view.loading.value = null;
      }
    };
    this.notices.show({
      topic: "opening",
      text:
        `This needs ${entry.title}, which is not part of pyadvent. Download it from ` +
        `${publisherOf(entry)}, or drop your own copy on the page.`,
      actions: [{ label: "Download", run }],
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

  private currentLoading(): Loading | null {
    const { state, view, supervisor, isBusy } = this;
    if (state.value === "failed") return null;
    if (view.loading.value) return view.loading.value;
    if (state.value === "starting" || state.value === "recovering") {
      const { stage, fraction } = supervisor.progress.value;
      return stage === "downloading"
        ? { text: "Loading Python", fraction: fraction * DOWNLOAD_SHARE }
        : { text: "Starting the machine", fraction: 0.9 };
    }
    const isSilent = state.value === "opening" && isBusy.value && view.tail.value === "";
    return isSilent ? { text: "Opening the game", fraction: 0.95 } : null;
  }

  /** Gives work the running Python, and afterwards stores and shows what it did. */
  private async perform<Result>(work: (work: Work) => Promise<Result>, signal: AbortSignal) {
    const connection = await this.supervisor.connection();
    signal.throwIfAborted();
    let isShown = true;
    const send: Connection["send"] = (message) => {
      isShown = false;
      const reply = connection.send(message);
      this.lastReply = reply;
      return reply;
    };
    const python = createClient(send, SLICE_SECONDS, signal);
    const show = async (origin?: Origin) => {
      const update = python.game.update();
      isShown = true;
      await this.show(await update, origin);
    };
    const timer = setTimeout(() => {
      this.isBusy.value = true;
    }, BUSY_AFTER_MS);
    try {
      try {
        return await work({ python, signal, show });
      } finally {
        if (!isShown) await show();
      }
    } finally {
      clearTimeout(timer);
      this.isBusy.value = false;
      this.view.tail.value = "";
      this.view.loading.value = null;
    }
  }

  /** An update is stored first, so that a crash loses nothing that the player has seen. */
  private async show(update: Update | null, origin?: Origin): Promise<void> {
    if (!update) return;
    const write = this.dependencies.store.record(update, origin).catch(console.error);
    if (!this.hungWrite && !(await endsWithin(write, WRITE_TIMEOUT_MS))) {
      this.hungWrite = write.finally(() => {
        this.hungWrite = null;
      });
    }
    if (update.began === "game") this.notices.dismiss("turn", "opening");
    this.view.apply(update);
  }

  /** Gives a new Python its files and the game on screen. */
  private async prepare(connection: Connection): Promise<void> {
    const python = createClient((message) => connection.send(message), SLICE_SECONDS);
    await this.dependencies.home.restore(python);
    if (!this.view.game.peek()) return;
    await connection.ready;
    try {
      await this.recover(python);
    } catch (error) {
      // Otherwise a game that kills Python would do so at every Retry.
      this.view.game.value = null;
      this.showOpeningError("That game could not be reopened.");
      throw error;
    } finally {
      this.view.loading.value = null;
    }
  }

  private async recover(python: Client): Promise<void> {
    const stored = this.dependencies.store.current();
    if (!stored) throw new Error("No game is held.");
    const { view, notices, library, player } = this;
    const show = async (origin?: Origin) => this.show(await python.game.update(), origin);
    const work = { python, show, signal: new AbortController().signal };
    await new Opening(work, { view, notices, library, player }).restore(stored, {
      kind: "recovered",
    });
    view.emit("restarted", null);
  }

  // biome-ignore lint/suspicious/noExplicitAny: to be deleted
  async legacyCall(method: string, params: object = {}): Promise<any> {
    const reply = await (await this.supervisor.connection()).send({ method, params });
    if ("error" in reply) throw new PythonError(reply.error.kind, reply.error.message);
    return "result" in reply ? reply.result : undefined;
  }

  async legacyRefresh(): Promise<void> {
    await this.show(await this.python.game.update());
  }
}

async function endsWithin(promise: Promise<unknown>, milliseconds: number): Promise<boolean> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<false>((resolve) => {
    timer = setTimeout(resolve, milliseconds, false);
  });
  return Promise.race([promise.then(() => true), late]).finally(() => clearTimeout(timer));
}
