import { signal } from "@preact/signals";
import { messageOf } from "../../errors";
import type { Controller } from "../../game/controller";
import type { Work } from "../../game/work";

export type Ask<Result> = (
  work: Omit<Work, "show">,
  onProgress: (progress: number) => void,
) => Promise<Result>;

/** One question to Python, with its answer or its error. A typed line goes ahead of it. */
export class Query<Result> {
  readonly result = signal<Result | null>(null);
  readonly error = signal<string | null>(null);
  readonly progress = signal(0);
  private readonly aborter = new AbortController();

  constructor(controller: Controller, ask: Ask<Result>, cancel: AbortSignal) {
    const onProgress = (progress: number) => {
      this.progress.value = progress;
    };
    cancel.addEventListener("abort", () => this.cancel(), { signal: this.aborter.signal });
    controller
      .background((work) => ask(work, onProgress), this.aborter.signal, "question")
      .then(
        (result) => {
          this.result.value = result ?? null;
        },
        (error) => {
          this.error.value = messageOf(error);
        },
      );
  }

  cancel(): void {
    this.aborter.abort();
  }
}
