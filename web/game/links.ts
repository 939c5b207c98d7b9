/** Shared links: reading them as mail and chat programs leave them, and how long one may be. */

/** Firefox refuses a longer address. Chrome's limit is twice this. */
export const MAX_LINK_LENGTH = 2 ** 20;

const SHORT_LINK_KEY = "save";

export interface Link<Panel extends string> {
  /** The save itself, which Python reads, or else its id on the server. */
  readonly source: { readonly fragment: string } | { readonly shortId: string };
  /** What a panel is to show. */
  readonly exhibit: { readonly panel: Panel; readonly text: string } | null;
}

/**
 * The link in an address, or null if it has none. Throws if it has only the start of one, which
 * must not be taken for a request for the reader's own game.
 */
export function linkIn<Panel extends string>(
  href: string,
  panels: readonly Panel[],
): Link<Panel> | null {
  // A link that was wrapped has gained blanks, and one that was quoted has %23 for its #.
  const whole = href.replace(/%(20|09|0A|0D)/gi, "").replace(/#?%23(?=pyadvent|$)/, "#");
  const [, path = "", mark, escaped = ""] = /^([^#]*)(#)?(.*)$/.exec(whole) ?? [];
  const fragment = escaped.replace(/%[0-7][0-9a-f]/gi, decodeURIComponent);
  const query = new URL(path).searchParams;
  const panel = panels.find((name) => query.has(name));
  const exhibit = panel ? { panel, text: query.get(panel) ?? "" } : null;
  const shortId = query.get(SHORT_LINK_KEY)?.replace(/\W/g, "");
  if (fragment) return { source: { fragment }, exhibit };
  if (shortId) return { source: { shortId }, exhibit };

  const keys = [SHORT_LINK_KEY, "tour", "at", ...panels];
  const lastKey = /\?(?:.*&)?([^&=]*)$/.exec(path)?.[1];
  const endsInKey = lastKey !== undefined && keys.some((key) => key.startsWith(lastKey));
  if (mark || endsInKey || keys.some((key) => query.has(key))) {
    throw new Error("This link is cut off: the game that it held is missing. Copy all of it.");
  }
  return null;
}
