/** Colours a world file. Indentation says what a line is, as in `pyadvent/worlds/reader/`. */
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

const oneOf = (words: string) => new RegExp(`^(${words.replaceAll(" ", "|")})\\b`, "i");

const HEADINGS =
  "before instead\\s+of after use on\\s+(entering|leaving) at\\s+start every\\s+turn";
const RULE = oneOf(HEADINGS);
const ENTRY = oneOf(
  "title credits intro map room item character verb counter timer hint script define include",
);
/** All that follows these is prose. */
const PROSE = oneOf(
  "title credits intro text say fixed deadly fragile edible opens locked win lose end",
);
/** Whatever follows a colon after these is prose. */
const LEADS_TO_PROSE = oneOf(`${HEADINGS} if unless else dark exit shut secret talk about`);
const KEYWORD = /^(>|else\s+(if|unless)\b|\w+)/i;

interface State {
  /** The keyword of the entry that is not indented. */
  entry: string;
  /** Lines that are indented further than this go on with a text. */
  proseDepth: number;
  /** The tag for the rest of this line. */
  rest: string | null;
  /** Whether that rest ends at a colon. */
  toColon: boolean;
}

/** Reads the start of a line. It gives the keyword's tag, if there is a keyword. */
function lineStart(stream: StringStream, state: State): string | null {
  stream.eatSpace();
  const indent = stream.indentation();
  const line = stream.string.slice(stream.pos);
  const isChisel = /^(define|include)/.test(state.entry);
  Object.assign(state, { rest: null, toColon: false });
  if (line.startsWith("#")) {
    state.rest = isChisel ? null : "comment"; // in a Chisel map it is a wall
    return null;
  }
  if (!line || indent > state.proseDepth) return null;
  state.proseDepth = Infinity;

  const isRule = Boolean(stream.match(RULE));
  const isEntry = indent === 0 && (isRule || Boolean(stream.match(ENTRY)));
  if (isEntry) {
    state.entry = line.toLowerCase();
  } else if (/^map/.test(state.entry)) {
    state.rest = "heading";
    return null;
  } else if (!isRule && (isChisel || indent === 0 || !stream.match(KEYWORD))) {
    return null;
  }
  const hasColon = Boolean(stream.match(/^\s*:/));
  const saysAtOnce = LEADS_TO_PROSE.test(line) && /:\s*\S/.test(line);
  if (PROSE.test(line) || saysAtOnce || line.startsWith(">")) state.proseDepth = indent;
  if (!PROSE.test(line) && !(saysAtOnce && hasColon)) {
    state.rest = isEntry || isRule ? "heading" : "string";
    state.toColon = saysAtOnce;
  }
  return isEntry || isRule ? "keyword" : "propertyName";
}

const world = StreamLanguage.define<State>({
  startState: () => ({ entry: "", proseDepth: Infinity, rest: null, toColon: false }),
  token(stream, state) {
    const keyword = stream.sol() && lineStart(stream, state);
    if (keyword) return keyword;
    const tag = state.rest;
    if (state.toColon && stream.match(/^[^:]*:/)) {
      Object.assign(state, { rest: null, toColon: false });
    } else if (tag || stream.eol()) {
      stream.skipToEnd();
    } else if (stream.current() === "" && stream.match(/^\{[a-z][\w' ]*\}/i)) {
      return "string";
    } else if (!stream.match(/^[^{]+/) && stream.current() === "") {
      stream.next();
    }
    return tag;
  },
});

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--text-muted)" },
  { tag: tags.keyword, color: "var(--red)" },
  { tag: tags.heading, color: "var(--violet)" },
  { tag: tags.propertyName, color: "var(--blue)" },
  { tag: tags.string, color: "var(--green)" },
]);

export const syntax = [world, syntaxHighlighting(colours)];
