/** What this tab keeps for a reload. Where the browser refuses, it is simply not kept. */
export const inSession = {
  get(key: string): string | null {
    try {
      return sessionStorage.getItem(key);
    } catch {
      return null;
    }
  },

  set(key: string, value: string): void {
    try {
      sessionStorage.setItem(key, value);
    } catch {
      // Nothing is lost but a convenience.
    }
  },
};

/** JSON that lasts through a reload of this tab. Without storage, it lasts as long as the page. */
export class SessionValue<Value> {
  private kept: Value | null | undefined;

  constructor(private readonly key: string) {}

  get value(): Value | null {
    if (this.kept !== undefined) return this.kept;
    try {
      return JSON.parse(inSession.get(this.key) ?? "null");
    } catch {
      return null;
    }
  }

  set value(value: Value | null) {
    this.kept = value;
    inSession.set(this.key, JSON.stringify(value));
  }
}

/** The address was typed or followed, rather than reloaded or gone back to. */
export function isFreshArrival(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "navigate";
}
