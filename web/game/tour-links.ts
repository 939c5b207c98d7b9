/** Tours in the page's address, and what can be told of one without Python. */
import type { Bytes } from "../bytes";
import type { Moment, Tour } from "../protocol/pyadvent.inspector.tours.model";

export type { Moment, Tour };

/** One of ours, a draft in this browser, or anyone's: in a link, or kept by the server. */
export type TourSource =
  | { readonly name: string }
  | { readonly draft: string }
  | { readonly fragment: string }
  | { readonly shortId: string };

const LINK_START = "pyadventtour";
const DRAFT = "draft.";
/** The magic bytes, and then a frame's number, length and checksum. */
const HEAD_BYTES = 18;
/** More than the longest title and captions, with their stops, can take. */
const MAX_HEADER_CHARACTERS = 2 ** 20;

export const isTourLink = (fragment: string) => fragment.replace(/^\W+/, "").startsWith(LINK_START);

export const isTourFile = (content: Bytes) =>
  btoa(String.fromCharCode(...content.subarray(0, 9))) === LINK_START;

/** The tour that `?tour=` names, if any. */
export function namedTour(query: URLSearchParams): TourSource | null {
  const name = query.get("tour")?.replace(/\W+$/, "").toLowerCase();
  if (!name) return null;
  return name.startsWith(DRAFT) ? { draft: name.slice(DRAFT.length) } : { name };
}

/** The index of the moment that an address asks for. */
export function momentIn(query: URLSearchParams): number {
  return Math.max(0, Number.parseInt(query.get("at") ?? "", 10) - 1 || 0);
}

/** What follows the page's own address, in a link to one moment of a tour. */
export function addressOf(source: TourSource, at: number) {
  const query: Record<string, string> = {};
  if ("name" in source) query.tour = source.name;
  if ("draft" in source) query.tour = DRAFT + source.draft;
  if ("shortId" in source) query.save = source.shortId;
  if (at > 0) query.at = String(at + 1);
  return { query, fragment: "fragment" in source ? source.fragment : "" };
}

export interface TourSummary {
  readonly title: string;
  /** Of the first moment. */
  readonly caption: string;
  readonly moments: number;
}

/** Null if the address has no tour that can be read here. Opening it would then say why. */
export async function describeTour(href: string): Promise<TourSummary | null> {
  const { searchParams, hash } = new URL(href);
  const named = namedTour(searchParams);
  if (named && "name" in named) {
    const { SHIPPED_TOURS } = await import("../protocol/shipped-tours");
    return SHIPPED_TOURS.find(({ name }) => name === named.name) ?? null;
  }
  try {
    if (!isTourLink(hash)) return null;
    const { title, moments } = JSON.parse(await headerOf(hash.slice(1)));
    const caption = String(moments[0].caption ?? "");
    return { title: String(title), caption, moments: Number(moments.length) };
  } catch {
    return null;
  }
}

async function headerOf(fragment: string): Promise<string> {
  const binary = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = Uint8Array.from(binary.slice(HEAD_BYTES, -1), (byte) => byte.charCodeAt(0));
  const reader = new Blob([packed])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  while (!text.includes("\0") && text.length < MAX_HEADER_CHARACTERS) {
    const { done, value } = await reader.read();
    if (done) break;
    text += value;
  }
  await reader.cancel();
  return text.slice(0, text.indexOf("\0"));
}
