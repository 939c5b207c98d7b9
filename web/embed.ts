/** `?embed`: the page as a frame in another site, showing only what its link is about. */

export const isEmbed = new URLSearchParams(globalThis.location?.search).has("embed");

/** What an embed shows until it is touched. It is plain text, carried in the address. */
export interface Poster {
  /** "tour" or "inspector", for a link whose query does not show which it is. */
  readonly subject: string;
  /** Of the program, the tour or the comparison. */
  readonly title: string;
  /** The author's words: an exhibit's caption, or that of a tour's first moment. */
  readonly caption: string;
  /** The machine's words: the last reply, or the statement that is about to run. */
  readonly text: string;
}

/** The most bytes that each part takes in the address. Proxies refuse one of over 8 kB. */
const POSTER_BYTES: Record<keyof Poster, number> = {
  subject: 20,
  title: 300,
  caption: 1200,
  text: 900,
};
const POSTER_PARTS = ["subject", "title", "caption", "text"] as const;

export function posterIn(address: string): Poster {
  const query = new URL(address).searchParams;
  const part = (name: keyof Poster) => shortened(query.get(name) ?? "", POSTER_BYTES[name]);
  return {
    subject: part("subject"),
    title: part("title"),
    caption: part("caption"),
    text: part("text"),
  };
}

/** The address of the full page that shows what this embed does. */
export function withoutEmbed(address: string): string {
  const url = new URL(address);
  for (const name of ["embed", ...POSTER_PARTS]) url.searchParams.delete(name);
  return url.href;
}

/** The HTML that puts a link in another site. */
export function embedCode(link: string, poster: Partial<Poster>): string {
  const url = new URL(link);
  for (const name of POSTER_PARTS) {
    const text = shortened(poster[name]?.trim() ?? "", POSTER_BYTES[name]);
    if (text) url.searchParams.set(name, text);
  }
  url.search = `embed${url.search.replace("?", "&")}`;
  const title = poster.title ? `${poster.title} · pyadvent` : "pyadvent";
  return (
    `<iframe src="${escaped(url.href)}" title="${escaped(title)}" width="720" height="400" ` +
    `loading="lazy" style="max-width: 100%; border: 0"></iframe>`
  );
}

function shortened(text: string, bytes: number): string {
  const size = (part: string) => new URLSearchParams({ "": part }).toString().length - 1;
  if (size(text) <= bytes) return text;
  let [kept, room] = ["", bytes - size("…")];
  for (const character of text) {
    room -= size(character);
    if (room < 0) break;
    kept += character;
  }
  return `${kept}…`;
}

/** Of what is not ASCII too, as the other site's encoding is not known. */
function escaped(text: string): string {
  return text.replace(/["&'<>]|[^ -~]/gu, (found) =>
    found === "&" ? "&amp;" : `&#${found.codePointAt(0)};`,
  );
}
