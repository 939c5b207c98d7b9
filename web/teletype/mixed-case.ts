/** Turns a teletype's capitals into sentences. Every character keeps its place. */

const NAMES = [
  ...["Colossal Cave", "Hall of Mists", "Hall of the Mountain King", "Hall of Mt King"],
  ...["Hall of the Mountain", "Mountain King", "Bedquilt", "Witt's End", "Witt", "Twopit"],
  ...["Giant Room", "Plover", "Swiss", "Oriental", "Persian", "Ming", "Spelunker Today"],
  ...["Willie Crowther", "Will Crowther", "Crowther", "Don Woods", "Contact Don", "Don @ SU-AI"],
  ...["XYZZY", "PLUGH", "OK", "I"],
];
const SPELLINGS = new Map(NAMES.map((name) => [name.toLowerCase(), name]));
const NAME = new RegExp(`\\b(${NAMES.join("|").replaceAll(" ", "\\s")})\\b`, "gi");

/** Directions such as NE and E/W, and labels such as Y2. */
const ABBREVIATION = /(?<![\w'])([ns]?[ew]|[ns]|[a-z]\d+)(?![\w'])/g;
/** A few words in quotes are a word to type, or a sign. */
const SHORT_QUOTE = /"\w[^\s"]*(\s[^\s"]+){0,3}"/g;
const SENTENCE_START = /(^|(?<!\betc|\.\.)[.!?]["')\]]*\s|\n\s*\n|[:,]\s+"|\f)[^a-z\d]*[a-z]/gi;
/** After a line that is this short, the next is an item of a list. */
const AFTER_SHORT_LINE = /(?<=^.{0,45}\n)[^a-z\d\n]*[a-z]/gim;

const upper = (text: string) => text.toUpperCase();

/** Text that has small letters already is left as it is. */
export function mixedCase(text: string): string {
  if (/[a-z]/.test(text)) return text;
  return text
    .toLowerCase()
    .replace(ABBREVIATION, upper)
    .replace(SHORT_QUOTE, upper)
    .replace(NAME, spell)
    .replace(SENTENCE_START, capitaliseLast)
    .replace(AFTER_SHORT_LINE, upper);
}

/** Letter by letter, as a name may run over the end of a line. */
function spell(found: string): string {
  const name = SPELLINGS.get(found.toLowerCase().replace(/\s/g, " ")) ?? found;
  return found.replace(/\S/g, (character, index) => name[index] ?? character);
}

function capitaliseLast(text: string): string {
  return text.slice(0, -1) + upper(text.slice(-1));
}
