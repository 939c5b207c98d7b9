/** What the page shows, but for the paper itself. Components read it; `game/` writes it. */
import { signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { Game } from "../panel";

export interface GameState extends Game {
  readonly program: Game["program"] & {
    /** It prints prose and understands the compass. */
    readonly isGame: boolean;
    readonly isWorld: boolean;
  };
  /** It stopped in order to be restarted later, as after Woods's SUSPEND. */
  readonly canResume: boolean;
}

export interface Action {
  readonly label: string;
  readonly run: () => void;
}

export interface Notice {
  /** A notice replaces the one before it on the same topic. A new turn clears the topic "turn". */
  readonly topic: "turn" | "opening" | "storage" | "engine";
  readonly text: string;
  /** Shown as typed: source lines, carets. */
  readonly detail?: string;
  readonly trouble?: boolean;
  readonly actions?: readonly Action[];
  /** It shows the only way on, so it cannot be dismissed. */
  readonly blocking?: boolean;
  /** The player can do without it, so it gives way when a sheet leaves little paper. */
  readonly hint?: boolean;
}

export type DialogName = "programs" | "saves" | "share" | "settings" | "help";

export const game = signal<GameState | null>(null);
export const loading = signal<{ text: string; fraction: number } | null>(null);
/** Something that Stop can end has gone on for long enough to notice. */
export const running = signal(false);
/** The end of what a long turn has printed so far. */
export const tail = signal("");
/** Lines typed ahead of the machine. */
export const typedAhead = signal<readonly string[]>([]);
/** The last reply, for screen readers. A new object each turn, though the text may repeat. */
export const reply = signal({ text: "" });
export const notices = signal<readonly Notice[]>([]);
export const dialog = signal<DialogName | null>(null);
export const rewinding = signal(false);

export function dismiss(...topics: Notice["topic"][]): void {
  const kept = notices.value.filter(({ topic }) => !topics.includes(topic));
  if (kept.length < notices.value.length) notices.value = kept;
}

export function notify(notice: Notice): void {
  notices.value = [...notices.value.filter(({ topic }) => topic !== notice.topic), notice];
}

export const turnsInWords = (count: number) => `${count} ${count === 1 ? "turn" : "turns"}`;

export { messageOf };

/** An error's first line is its sentence; the rest points into the source. */
export function complain(topic: Notice["topic"], error: unknown, actions: Action[] = []): void {
  const [text = "", ...rest] = messageOf(error).split("\n");
  notify({ topic, text, detail: rest.join("\n"), trouble: true, actions });
}

export function opens(name: DialogName): () => void {
  return () => {
    dialog.value = name;
  };
}
