/** Keeps a Python running. Calls wait while it starts, while Retry is on offer, and while it recovers. */
import { restoreHome } from "../storage/home";
import { type Progress, Python, PythonError } from "../worker/client";
import { dismiss, loading, messageOf, notify } from "./state";

/** The share of the progress bar that the download takes. */
const DOWNLOAD_SHARE = 0.7;
const STUCK_MS = 3000;

function showProgress({ stage, fraction }: Progress): void {
  loading.value =
    stage === "downloading"
      ? { text: "Loading Python", fraction: fraction * DOWNLOAD_SHARE }
      : { text: "Starting the machine", fraction: 0.9 };
}

function offerRetry(cause: string): Promise<void> {
  loading.value = null;
  return new Promise((run) =>
    notify({
      topic: "engine",
      text: `The machine could not start. ${cause}`,
      trouble: true,
      blocking: true,
      actions: [{ label: "Retry", run }],
    }),
  );
}

export function isDeath(error: unknown): boolean {
  return error instanceof PythonError && error.kind === "WorkerFailed";
}

class Engine {
  /** Puts the game back into a new Python, before any other call reaches it. */
  recover: (python: Python) => Promise<void> = async () => {};
  private current: Python | undefined;
  private up = this.start();

  private answers = 0;
  private unanswered = 0;

  get isUp(): boolean {
    return this.current !== undefined;
  }

  async ready(): Promise<void> {
    await this.up;
  }

  async call<Result>(method: string, params?: object): Promise<Result> {
    const python = await this.up;
    this.unanswered++;
    try {
      return await python.call<Result>(method, params);
    } finally {
      this.unanswered--;
      this.answers++;
    }
  }

  /** One long call, such as compiling a huge program, can be stopped only with its worker. */
  abandonIfStuck(): void {
    const { answers, current } = this;
    setTimeout(() => {
      if (!current || current !== this.current || answers < this.answers || !this.unanswered)
        return;
      current.close("It was stopped.");
      this.up = this.start();
    }, STUCK_MS);
  }

  private async start(): Promise<Python> {
    this.current = undefined;
    for (;;) {
      dismiss("engine");
      showProgress({ stage: "downloading", fraction: 0 });
      let python: Python | undefined;
      try {
        python = new Python({
          progress: showProgress,
          failed: (cause) => this.died(python, cause),
        });
        await Promise.all([python.ready, restoreHome(python)]);
        await this.recover(python);
        this.current = python;
        loading.value = null;
        return python;
      } catch (error) {
        python?.close();
        await offerRetry(messageOf(error));
      }
    }
  }

  private died(python: Python | undefined, cause: string): void {
    if (python !== this.current) return;
    this.up = this.start();
    notify({
      topic: "engine",
      text: `${cause} It is started afresh, from the last finished turn.`,
    });
  }
}

export const engine = new Engine();
