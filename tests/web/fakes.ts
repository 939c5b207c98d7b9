/** A stand-in for Python that speaks the wire protocol, and a page made of stand-ins. */
import { setImmediate } from "node:timers/promises";
import { PythonError } from "../../web/errors";
import type { Stored } from "../../web/game/autosaver";
import { Controller } from "../../web/game/controller";
import { Notices } from "../../web/game/notices";
import type { Debugger, GameStore } from "../../web/game/work";
import type { Answered, Input, Outcome, Played } from "../../web/protocol/game";
import type { Missing, Opened, OverCap } from "../../web/protocol/opening";
import type { Update } from "../../web/protocol/update";
import type { Connection, ConnectionListener } from "../../web/worker/client";
import type { Message, Reply } from "../../web/worker/messages";

const nextTick = setImmediate; // Taken now, so that a test may mock the timers.

/** Lets everything happen that needs no timer. A task that never ends runs some slices. */
export async function settle(): Promise<void> {
  for (let tick = 0; tick < 60; tick++) await nextTick();
}

const OPENED: Opened = { kind: "opened", notice: null };
const PROGRAM = {
  title: "",
  credits: "",
  hash: "",
  own: false,
  isGame: true,
  isWorld: false,
  keepsCase: false,
};

/**
 * Its game is the list of lines that were played, and a save is those lines joined by commas.
 * "forever" never ends, "long" needs a larger budget, "fault" faults and "refused" is an error.
 */
export class FakePython implements Connection {
  readonly calls: string[] = [];
  readonly started = Promise.withResolvers<void>();
  readonly ready = this.started.promise;
  /** While set, no message is answered. */
  isStuck = false;
  hasWoods = false;
  /** While set, the line "sentence" needs a download that fails. */
  isOffline = false;
  lines: string[] | null = null;
  private turn = 0;
  private midway = false;
  private began = false;
  private task: Generator<unknown, unknown> | null = null;
  private readonly ended = Promise.withResolvers<never>();

  constructor(private readonly listener: ConnectionListener) {
    this.ended.promise.catch(() => {});
    this.ready.catch(() => {});
  }

  send(message: Message): Promise<Reply> {
    const answer = async () => {
      await this.ready;
      await nextTick();
      return this.isStuck ? this.ended.promise : this.answer(message);
    };
    return Promise.race([this.ended.promise, answer()]);
  }

  async fetchRest(): Promise<void> {
    this.calls.push("fetchRest");
  }

  close(cause = "Closed."): void {
    this.isStuck = true;
    this.ended.reject(new PythonError("WorkerFailed", cause));
    this.started.reject(new PythonError("WorkerFailed", cause));
  }

  die(cause: string): void {
    this.close(cause);
    this.listener.failed(cause);
  }

  private answer({ method, params, seconds }: Message): Reply {
    try {
      if (method) {
        this.calls.push(method);
        const result = Reflect.get(this.handlers, method)(params);
        if (seconds === undefined) return { result };
        if (this.task) throw new Error("A second task was started.");
        this.task = result;
      }
      const { task } = this;
      this.task = null;
      if (seconds === undefined) this.calls.push("cancel");
      const step = seconds === undefined ? task?.return(null) : task?.next();
      if (step?.done) return { result: step.value };
      this.task = task;
      return { progress: step?.value };
    } catch (error) {
      if (!(error instanceof PythonError)) throw error;
      return { error: { kind: error.kind, message: error.message } };
    }
  }

  private readonly handlers = {
    "opening.start": ({ name }: { name: string }) => this.start(name),
    "opening.start_own": () => this.start("broken"),
    "opening.start_again": () => this.start("cave"),
    "opening.restore": (params: { save: string | Uint8Array; trusted: boolean }) =>
      this.restore(params),
    "library.entries": () => [],
    "saves.describe": () => {
      throw new PythonError("SaveError", "That is no save.");
    },
    "game.update": () => this.update(),
    "game.begin": ({ input }: { input: Input }) => this.beginning(input),
    "game.play": (params: { input: Input; budgets: number }) => this.play(params),
    "game.undo": () => this.seek(this.turn - 1, true),
    "game.seek": ({ turn }: { turn: number }) => this.seek(turn, false),
  };

  private start(name: string): Opened | Missing {
    if (name === "broken") throw new PythonError("SourceError", "It does not compile.\n  ^");
    if (name === "woods" && !this.hasWoods) {
      const missing = [{ name: "a.for", url: "https://publisher.example/a.for", sha256: "0" }];
      const entry = {
        name,
        title: "Woods",
        description: "",
        kind: "game",
        historic: true,
        notice: "",
        missing,
      };
      return { kind: "missing", entry };
    }
    [this.lines, this.turn, this.began, this.midway] = [[""], 0, true, true];
    return OPENED;
  }

  private *restore(params: { save: string | Uint8Array; trusted: boolean }) {
    const { save, trusted } = params;
    const lines = (typeof save === "string" ? save : new TextDecoder().decode(save)).split(",");
    do yield 0.5;
    while (lines.includes("forever"));
    if (lines.includes("long") && !trusted) {
      return { kind: "overCap", message: "Too long." } satisfies OverCap;
    }
    [this.lines, this.turn, this.began, this.midway] = [lines, lines.length - 1, true, false];
    return OPENED;
  }

  /** A full stop parts two commands. */
  private begin(input: Input): Played | Answered {
    if (input.kind === "continue") return { kind: "played", rest: [], missed: null };
    const typed = input.kind === "line" ? input.line.split(".") : [input.kind];
    const [line = "", ...rest] = input.kind === "rest" ? input.commands : typed;
    if (line === "RESTART") {
      const aside = { typed: line, sent: null, text: "", notices: [] };
      return { kind: "answered", aside, rest: [], asks: "restart" };
    }
    if (line === "sentence" && this.isOffline) throw new PythonError("NotDownloaded", "Offline.");
    if (line === "refused") throw new PythonError("Error", "That line is refused.");
    this.lines?.splice(++this.turn, Infinity, line);
    this.midway = true;
    return { kind: "played", rest, missed: null };
  }

  private *beginning(input: Input): Generator<string, Played | Answered> {
    yield "";
    return this.begin(input);
  }

  private *play({ input, budgets }: { input: Input; budgets: number }): Generator<string, Outcome> {
    const begun = this.begin(input);
    if (begun.kind === "answered") return begun;
    const line = this.lines?.[this.turn];
    try {
      while (line === "forever") yield "cut off\nstill going";
      if (line === "fault") return { kind: "fault", message: "It faulted.", aside: null };
      if (line === "long" && budgets === 1) {
        return { kind: "overBudget", message: "It is long.", aside: null };
      }
      this.midway = false;
      return begun;
    } finally {
      if (this.midway) this.lines?.splice(this.turn--);
      this.midway = false;
    }
  }

  private *seek(turn: number, forget: boolean): Generator<number, null> {
    yield turn;
    this.turn = turn;
    if (forget) this.lines?.splice(turn + 1);
    return null;
  }

  private update(): Update | null {
    const { lines, turn, began, midway } = this;
    if (!lines) return null;
    this.began = false;
    return {
      game: {
        program: { name: "cave", ...PROGRAM },
        turn,
        lastTurn: lines.length - 1,
        waiting: midway ? "midway" : "line",
        canResume: false,
        asksYesOrNo: false,
        status: null,
      },
      keep: 0,
      turns: lines
        .slice(0, turn + 1)
        .map((typed) => ({ typed, sent: null, text: "", notices: [] })),
      began: began ? "game" : null,
      branchedAt: null,
      piece: new TextEncoder().encode(lines.join()),
      files: {},
    };
  }
}

export class FakeStore implements GameStore {
  save = "";
  readonly isVisiting = false;
  /** What the next writes do. */
  write: () => Promise<void> = async () => {};

  record({ piece }: Update): Promise<void> {
    this.save = new TextDecoder().decode(piece);
    return this.write();
  }

  current(): Stored {
    return { save: new Blob([this.save]), files: {}, trusted: true, origin: { kind: "link" } };
  }

  async storedId(): Promise<string> {
    return this.save;
  }

  async adoptVisited(): Promise<void> {}

  async read(id: string): Promise<Stored> {
    return { ...this.current(), save: new Blob([id]) };
  }
}

export class FakePage {
  readonly pythons: FakePython[] = [];
  readonly store = new FakeStore();
  readonly controller: Controller;
  /** Every state that the page has been in. */
  readonly states: string[] = [];

  constructor(debug: Debugger = { wantsTurns: () => false, runTurn: async () => {} }) {
    this.controller = new Controller({
      connect: (listener) => {
        this.pythons.push(new FakePython(listener));
        return this.python;
      },
      store: this.store,
      tab: { visit() {}, endVisit() {}, isVisiting: false, playedInVisit: undefined },
      home: { restore: async () => {}, store: async () => {} },
      notices: new Notices(),
      debugger: debug,
      usesEnglish: () => false,
      showSavedGames() {},
    });
    this.controller.state.subscribe((state) => this.states.push(state));
  }

  /** A page with a game open, and nothing on record. */
  static async playing(debug?: Debugger): Promise<FakePage> {
    const page = new FakePage(debug);
    page.python.started.resolve();
    await page.controller.startProgram("cave");
    await page.controller.fetchRest();
    await settle();
    page.python.calls.length = page.states.length = 0;
    return page;
  }

  get python(): FakePython {
    return this.pythons.at(-1) as FakePython;
  }

  /** The lines on the paper, after the opening. */
  get typed(): (string | null)[] {
    return this.controller.turns.slice(1).map(({ typed }) => typed);
  }

  get notices(): string[] {
    return this.controller.notices.list.value.map(({ text }) => text);
  }

  async press(label: string): Promise<void> {
    const actions = this.controller.notices.list.value.flatMap(({ actions = [] }) => actions);
    const action = actions.find((each) => each.label === label);
    if (!action) throw new Error(`No notice offers ${label}.`);
    action.run();
    await settle();
  }
}
