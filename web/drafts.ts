/**
 * Texts that the user is writing, kept in localStorage at each change.
 *
 * Each draft has a key of its own, and a tab replaces only the version that it last saw. If
 * another tab has changed or deleted the draft since, this tab goes on with a new one.
 */
import { signal } from "@preact/signals";
import { keysStartingWith, readStored, removeStored, writeStored } from "./local-storage";
import { inSession } from "./session";

export type Draft<Content> = Content & {
  readonly id: string;
  /** When it was last saved, as `Date.now()`; 0 if an older format did not say. */
  readonly changed: number;
};

export class DraftStore<Content extends object> {
  /** The drafts of every tab, the latest first. */
  readonly all = signal<readonly Draft<Content>[]>([]);
  /** Whether some draft is in memory only, because the browser refused to store it. */
  readonly refused = signal(false);
  private readonly unstored = new Map<string, Draft<Content>>();

  /**
   * A draft is stored as JSON under `prefix` and its id. What fails `isContent` is left alone, and
   * the rest is read through `upgrade`.
   */
  constructor(
    private readonly prefix: string,
    private readonly isContent: (stored: object) => stored is Content,
    private readonly upgrade = (draft: Draft<Content>) => draft,
  ) {
    this.reread();
    addEventListener("storage", ({ key }) => {
      if (key === null || key.startsWith(prefix)) this.reread();
    });
  }

  /** The draft that this tab last saved, even before a reload. */
  get lastInThisTab(): Draft<Content> | undefined {
    const id = inSession.get(this.prefix);
    return this.all.value.find((draft) => draft.id === id);
  }

  /** Stores the next version of `previous`, or a new draft. Go on with the one that it returns. */
  save(content: Content, previous?: Draft<Content>): Draft<Content> {
    const replaces = previous && this.isLatest(previous);
    const id = replaces ? previous.id : newId();
    const draft = { ...content, id, changed: Date.now() };
    this.write(draft);
    inSession.set(this.prefix, id);
    if (!replaces) this.reread();
    this.publish([draft, ...this.all.peek().filter((each) => each.id !== id)]);
    return draft;
  }

  /** Deletes a draft, unless another tab has changed it since. */
  remove(draft: Draft<Content>): void {
    if (this.isLatest(draft)) {
      this.unstored.delete(draft.id);
      removeStored(this.prefix + draft.id);
    }
    this.reread();
  }

  /** Puts back a draft that was deleted. */
  restore(draft: Draft<Content>): void {
    this.write(draft);
    this.reread();
  }

  /**
   * Moves the entries of an older format into this store. One that cannot be moved now, because
   * storage is full, is still offered from memory and stays where it is.
   */
  migrate(oldPrefix: string, convert: (stored: unknown, key: string) => object): void {
    for (const key of keysStartingWith(oldPrefix)) {
      const content = convert(readStored(key), key.slice(oldPrefix.length));
      if (!this.isContent(content)) continue;
      if (this.write({ ...content, id: newId(), changed: 0 })) removeStored(key);
    }
    this.reread();
  }

  /** False if the browser refused it. */
  private write(draft: Draft<Content>): boolean {
    const isWritten = writeStored(this.prefix + draft.id, draft);
    if (isWritten) this.unstored.delete(draft.id);
    else this.unstored.set(draft.id, draft);
    return isWritten;
  }

  private isLatest(draft: Draft<Content>): boolean {
    const latest = this.unstored.get(draft.id) ?? this.read(draft.id);
    return JSON.stringify(latest) === JSON.stringify(draft);
  }

  private read(id: string): Draft<Content> | undefined {
    const stored = Object(readStored(this.prefix + id));
    return this.isContent(stored) ? this.upgrade({ ...stored, id } as Draft<Content>) : undefined;
  }

  private reread(): void {
    const stored = keysStartingWith(this.prefix)
      .flatMap((key) => this.read(key.slice(this.prefix.length)) ?? [])
      .filter(({ id }) => !this.unstored.has(id));
    this.publish([...this.unstored.values(), ...stored].sort((a, b) => b.changed - a.changed));
  }

  private publish(drafts: readonly Draft<Content>[]): void {
    this.all.value = drafts;
    this.refused.value = this.unstored.size > 0;
  }
}

const newId = () => Math.random().toString(36).slice(2);
