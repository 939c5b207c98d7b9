/** The tab's stops, watches and caption, kept for when Python forgets: a reload, or a new worker. */
const KEY = "pyadvent.inspector.1";

interface Kept {
  /** The checksum of its source. */
  readonly program: number;
  readonly exhibit: string | null;
  readonly hasStops: boolean;
}

/** An address that was typed or followed starts clean. */
function fromBeforeReload(): Kept | null {
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  try {
    return arrival?.type === "navigate" ? null : JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

let kept = fromBeforeReload();
let stored = false;

export const keptFor = (program: number) => (kept?.program === program ? kept.exhibit : null);

export const hadStops = Boolean(kept?.hasStops);

export function keep(program: number, exhibit: string | null, hasStops: boolean): void {
  if (stored && kept?.program === program && kept.exhibit === exhibit) return;
  [kept, stored] = [{ program, exhibit, hasStops }, true];
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Without storage they last as long as the page.
  }
}
