/** What the page has to say or offer, beneath the paper. */
import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import { reloadIfReplaced } from "../worker/page-build";

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

/** A typed line clears the first four. The rest stay for as long as they are true. */
export type Topic =
  "turn" | "opening" | "python" | "saves" | "storage" | "download" | "deleted" | "tour" | "guide";

export interface Notice {
  /** A notice replaces the one before it on the same topic. */
  readonly topic: Topic;
  readonly text: string;
  /** Shown as typed: source lines, carets. */
  readonly detail?: string;
  readonly isError?: boolean;
  readonly actions?: readonly Action[];
  /** It shows the only way on, so it cannot be dismissed. */
  readonly blocking?: boolean;
  /** The player can do without it, so it is hidden when a sheet leaves little paper. */
  readonly hint?: boolean;
}

export class Notices {
  readonly list = signal<readonly Notice[]>([]);

  show(notice: Notice): void {
    this.list.value = [...this.list.peek().filter(({ topic }) => topic !== notice.topic), notice];
  }

  /** An error's first line is its sentence; the rest points into the source. */
  showError(topic: Topic, error: unknown, actions: readonly Action[] = []): void {
    const [text = "", ...rest] = messageOf(error).split("\n");
    this.show({ topic, text, detail: rest.join("\n"), isError: true, actions });
  }

  /** Resolves when Retry is pressed, and rejects if `signal` aborts first. */
  async offerRetry(topic: Topic, text: string, signal?: AbortSignal): Promise<void> {
    signal?.throwIfAborted();
    await new Promise<unknown>((run) => {
      signal?.addEventListener("abort", run);
      const actions = [{ label: "Retry", run: () => run(null) }];
      this.show({ topic, text, isError: true, blocking: true, actions });
    });
    this.dismiss(topic);
    signal?.throwIfAborted();
    void reloadIfReplaced();
  }

  /** Adds a sentence to the notice on this topic, if there is one. */
  extend(topic: Topic, sentence: string): void {
    const notice = this.list.peek().find((each) => each.topic === topic);
    if (notice) this.show({ ...notice, text: `${notice.text.replace(/\w$/, "$&.")} ${sentence}` });
  }

  dismiss(...topics: Topic[]): void {
    const kept = this.list.peek().filter(({ topic }) => !topics.includes(topic));
    if (kept.length < this.list.peek().length) this.list.value = kept;
  }
}
