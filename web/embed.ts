/** `?embed`: the page as a frame in another site, showing only what its link is about. */

export const isEmbed = new URLSearchParams(location.search).has("embed");

/** What an embed shows until it is touched. It is plain text, carried in the address. */
export interface Poster {
  /** Of the program, the tour or the comparison. */
  readonly title: string;
  /** The author's words: an exhibit's caption, or that of a tour's first stop. */
  readonly caption: string;
  /** The machine's words: the last reply, or the statement that is about to run. */
  readonly text: string;
}
