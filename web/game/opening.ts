/** The steps of opening a game (`pyadvent/browser/opening.py`), for work that `open` runs. */
import { type Bytes, bytesOf, sameContent } from "../bytes";
import type { Client } from "../protocol";
import type { Entry } from "../protocol/library";
import type { Missing, NotSetUp } from "../protocol/opening";
import type { Replay } from "../protocol/replay";
import type { Files } from "../storage/database";
import type { Origin, Visit } from "./autosaver";
import type { Library } from "./library";
import type { Notices } from "./notices";
import { CONTINUE, type TurnPlayer } from "./playing";
import type { Moment, Tour } from "./tour-links";
import type { GameView } from "./view";
import type { TurnRunner, Work } from "./work";

/** A link, or the bytes of a save. */
export type SaveData = string | Bytes;

export type Source =
  | { readonly link: string }
  | { readonly save: Blob; readonly files?: Files; readonly trusted?: boolean };

/** The game needs a historic program that has not been downloaded. */
export class MissingProgram extends Error {
  constructor(readonly entry: Entry) {
    super(`${entry.title} has not been downloaded.`);
  }
}

/** The cap on a replay guards against a stranger's save, but an honest one may also pass it. */
export class ReplayLimit extends Error {
  constructor(
    message: string,
    readonly save: SaveData,
  ) {
    super(message);
  }
}

const isMissing = (reply: { kind: string }): reply is Missing => reply.kind === "missing";
const isNotSetUp = (reply: { kind: string }): reply is NotSetUp => reply.kind === "notSetUp";

interface Parts {
  readonly view: GameView;
  readonly notices: Notices;
  readonly library: Library;
  readonly player: TurnPlayer;
}

export class Opening {
  readonly python: Client;
  readonly signal: AbortSignal;

  /** `uncapped` are the saves of which the player has said "Open it anyway". */
  constructor(
    private readonly work: Work,
    private readonly parts: Parts,
    private readonly uncapped: readonly SaveData[],
  ) {
    this.python = work.python;
    this.signal = work.signal;
  }

  /** Starts a program of the catalogue. */
  async start(name: string, clock: string | null = null, origin?: Origin): Promise<void> {
    await this.withFiles(() => this.compiling(this.python.opening.start({ name, clock })));
    await this.runOpeningTurn(origin);
  }

  async startOwn(files: Files): Promise<void> {
    await this.compiling(this.python.opening.start_own({ files }));
    await this.runOpeningTurn();
  }

  /** Starts a world, and plays commands in it. The open game stays until that is done. */
  async replay(replay: Replay): Promise<void> {
    const { view } = this.parts;
    const replayed = await this.compiling(this.python.replay.replay({ replay }));
    await this.work.show();
    view.announce();
    view.emit("replayed", replayed);
  }

  /** Starts the open game's program from the beginning. */
  async startAgain(runTurn?: TurnRunner): Promise<void> {
    await this.compiling(this.python.opening.start_again());
    await this.runOpeningTurn(undefined, runTurn);
  }

  /** `differs` is true if the game did not replay quite as it was played. */
  async restore(source: Source, origin: Origin): Promise<{ differs: boolean }> {
    const { view, notices } = this.parts;
    const save = "link" in source ? source.link : await bytesOf(source.save);
    const { files = {}, trusted = false } = "link" in source ? {} : source;
    const isUncapped = trusted || this.uncapped.some((each) => sameContent(each, save));
    const reply = await this.withFiles(() =>
      this.python.opening.restore(
        { save, files, trusted: isUncapped },
        this.replaying("Replaying the game"),
      ),
    );
    if (reply.kind === "overCap") throw new ReplayLimit(reply.message, save);
    const differs = reply.notice !== null;
    await this.work.show({ ...origin, differs });
    view.announce();
    if (reply.notice !== null) notices.show({ topic: "opening", text: reply.notice });
    return { differs };
  }

  /** Plays the games of one of our tours, and leaves the open game alone. */
  async playTour(name: string): Promise<Tour> {
    const onProgress = this.replaying("Starting the tour");
    const play = () => this.python.tours.play_shipped({ name }, () => onProgress(0.95));
    return (await this.withFiles(play)).tour;
  }

  /** Stands at a tour's moment. `visiting`: the open game is a tour's already. */
  async visit(game: string, moment: Moment, visit: Visit, visiting: boolean): Promise<void> {
    const onProgress = this.replaying("Replaying the game");
    const show = () => this.python.tours.show({ game, moment, visiting }, () => onProgress(0.95));
    // A moment may be refused after its game has been opened.
    const origin: Origin = { kind: "link", visit };
    const { notice } = await this.withFiles(show).finally(() => this.work.show(origin));
    if (notice !== null) this.parts.notices.show({ topic: "opening", text: notice });
  }

  private replaying(text: string) {
    return (fraction: number) => {
      this.parts.view.loading.value = { text, fraction };
    };
  }

  /** Tries again after a set-up program, or if the site has the historic files that were missing. */
  private async withFiles<Reply extends { kind: string }>(
    attempt: () => Promise<Reply | Missing | NotSetUp>,
  ) {
    const { view, library } = this.parts;
    const taken = new Set<string>();
    for (;;) {
      const reply = await attempt().finally(() => {
        view.loading.value = null;
      });
      if (isNotSetUp(reply)) {
        await this.setUp(reply);
        continue;
      }
      if (!isMissing(reply)) return reply as Exclude<Reply, Missing | NotSetUp>;
      const { entry } = reply;
      if (taken.has(entry.name) || !(await library.takeFromSite(entry))) {
        throw new MissingProgram(entry);
      }
      taken.add(entry.name);
    }
  }

  /** Its files are stored at once, so that they outlast a stop in what follows. */
  private async setUp({ title }: NotSetUp): Promise<void> {
    const { view, library } = this.parts;
    const onProgress = this.replaying(`Setting up ${title}, which is done once`);
    onProgress(0);
    await this.python.opening.set_up(onProgress).finally(() => {
      view.loading.value = null;
    });
    await library.storeImported();
  }

  private compiling<Result>(request: Promise<Result>): Promise<Result> {
    const { isCompiling } = this.parts.view;
    isCompiling.value = true;
    return request.finally(() => {
      isCompiling.value = false;
    });
  }

  private async runOpeningTurn(origin?: Origin, runTurn?: TurnRunner): Promise<void> {
    await this.parts.player.play(this.work, CONTINUE, { origin, runTurn });
  }
}
