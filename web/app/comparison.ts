/** The comparison that is open, which the address holds. `web/compare/` draws it. */
import { signal } from "@preact/signals";
import { isEmbed } from "../embed";
import { inSession } from "../session";

/** As a side: the open game's program. Any other is a name of the catalogue, or one of these. */
export const OPEN_GAME = "game";
export const DRAFT = "draft:";
/** The program that a draft is a copy of. */
export const ORIGINAL = "original:";

export interface Comparison {
  readonly sides: readonly [string, string];
  /** "source", "data" or "play". */
  readonly show?: string | undefined;
  readonly file?: string | undefined;
  /** The lines to play, and where the clock and the dice start. */
  readonly commands?: string | undefined;
  readonly clock?: string | undefined;
  readonly seed?: string | undefined;
}

const KEY = "compare";
const DETAILS = ["show", "file", "commands", "clock", "seed"] as const;
/** Servers refuse a request line of about 8,000 characters. */
const MAX_ADDRESS = 6000;
/** Commands that would not fit in the address, kept for a reload. */
const LONG_COMMANDS = "pyadvent.compare.commands";

export const comparison = signal<Comparison | null>(null);

/** Counts the drops of historic files while a comparison was open, which it may be waiting for. */
export const importedMeanwhile = signal(0);

/** The open comparison has an entry of the history, above that of the game. */
let hasOwnEntry = false;

/** Opens a comparison, or changes the one that is open. It fills the screen, so Back closes it. */
export function openComparison(wanted: Comparison | null): void {
  // A frame shares its history with the page around it.
  const pushes = wanted !== null && comparison.peek() === null && top === self && !isEmbed;
  hasOwnEntry = pushes || (hasOwnEntry && wanted !== null);
  comparison.value = wanted;
  let address = addressOf(wanted, location.href);
  if (wanted && !fits(address)) {
    address = addressOf({ ...wanted, commands: undefined }, location.href);
    address.searchParams.set(`${KEY}-long`, "");
    inSession.set(LONG_COMMANDS, wanted.commands ?? "");
  }
  history[pushes ? "pushState" : "replaceState"](history.state, "", address);
}

/** To make way for something else, which takes over its entry of the history. */
export const closeComparison = () => openComparison(null);

/** For the user, who is then where they were before it. */
export function leaveComparison(): void {
  if (!comparison.peek()) return;
  const goesBack = hasOwnEntry;
  closeComparison();
  if (goesBack) history.back();
}

export function followAddress(): void {
  hasOwnEntry = false;
  comparison.value = comparisonIn(location.href);
}

export const fits = (address: URL) => address.search.length <= MAX_ADDRESS;

export function addressOf(wanted: Comparison | null, page: string | URL): URL {
  const address = new URL(page);
  const query = address.searchParams;
  for (const key of [...query.keys()]) if (key.startsWith(KEY)) query.delete(key);
  if (!wanted) return address;
  query.set(KEY, wanted.sides.join());
  for (const detail of DETAILS) {
    const value = wanted[detail];
    if (value !== undefined) query.set(`${KEY}-${detail}`, value);
  }
  address.search = address.search.replaceAll("%2C", ",").replaceAll("%3A", ":");
  return address;
}

export function comparisonIn(href: string): Comparison | null {
  const query = new URL(href).searchParams;
  const names = query.get(KEY)?.toLowerCase().split(",");
  if (!names) return null;
  const [left = "", right = ""] = names.map((name) => name.trim());
  const details = DETAILS.map((detail) => [detail, query.get(`${KEY}-${detail}`) ?? undefined]);
  const found: Comparison = { sides: [left, right], ...Object.fromEntries(details) };
  if (!query.has(`${KEY}-long`)) return found;
  return { ...found, commands: inSession.get(LONG_COMMANDS) ?? undefined };
}
