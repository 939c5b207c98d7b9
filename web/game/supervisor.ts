/** Keeps a Python running: starts it, offers Retry if that fails, and replaces it if it dies. */
import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { Connection, ConnectionListener } from "../worker/client";
import type { Progress } from "../worker/messages";
import type { Notices } from "./notices";

/** How long a stopped call may go on before its worker is ended. */
export const STUCK_MS = 3000;

export type Connect = (listener: ConnectionListener) => Connection;

export class Supervisor {
  readonly state = signal<"starting" | "failed" | "recovering" | "up">("starting");
  readonly progress = signal<Progress>({ stage: "downloading", fraction: 0 });
  private current: Connection | null = null;
  private starting: Promise<Connection>;

  /** `prepare` has each new Python to itself, before any other call reaches it. */
  constructor(
    private readonly connect: Connect,
    private readonly prepare: (connection: Connection) => Promise<void>,
    private readonly notices: Notices,
  ) {
    this.starting = this.start("starting");
  }

  /** Waits while Python starts, while Retry is on offer, and while it recovers. */
  connection(): Promise<Connection> {
    return this.starting;
  }

  /** One long call, such as compiling a huge program, can be stopped only with its worker. */
  restartUnlessSoon(answered: Promise<unknown>): void {
    const { current } = this;
    const timer = setTimeout(() => {
      if (!current || current !== this.current) return;
      current.close("It was stopped.");
      this.starting = this.start("recovering");
    }, STUCK_MS);
    const cancel = () => clearTimeout(timer);
    answered.then(cancel, cancel);
  }

  private async start(state: "starting" | "recovering"): Promise<Connection> {
    this.current = null;
    for (;;) {
      this.notices.dismiss("python");
      this.progress.value = { stage: "downloading", fraction: 0 };
      this.state.value = state;
      let connection: Connection | undefined;
      try {
        connection = this.connect({
          progress: (progress) => {
            this.progress.value = progress;
          },
          failed: (cause) => connection === this.current && this.replace(cause),
        });
        await Promise.all([connection.ready, this.prepare(connection)]);
        this.current = connection;
        this.state.value = "up";
        return connection;
      } catch (error) {
        connection?.close();
        this.state.value = "failed";
        await this.notices.offerRetry("python", `The machine could not start. ${messageOf(error)}`);
      }
    }
  }

  private replace(cause: string): void {
    this.starting = this.start("recovering");
    this.notices.show({
      topic: "python",
      text: `${cause} It is started afresh, from the last finished turn.`,
    });
  }
}
