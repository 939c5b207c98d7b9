/**
 * Colours fixed-form FORTRAN. It works a line at a time, so it also serves a program with errors.
 *
 * FORTRAN has no reserved words: a keyword is one only at the start of a statement that is not an
 * assignment, and a number is a label only where the statement's keyword makes it one.
 */

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { Tag } from "@lezer/highlight";

const TOKENS = [
  "remark",
  "label",
  "jump",
  "continuation",
  "verb",
  "text",
  "octal",
  "numeral",
  "dotted",
  "identifier",
  "routine",
] as const;
type Token = (typeof TOKENS)[number];

const TEXT_COLUMNS = 66; // columns 7 to 72; the rest is a card's sequence number
const TAB_STOP = 8;

const TYPES = "INTEGER|REAL|LOGICAL|COMPLEX|DOUBLE *PRECISION|CHARACTER";
const LENGTH = String.raw`(?:\* *(?:\d+|\([^()]*\)) *)?`;
const KEYWORD = new RegExp(
  `^(?:(?:(?:${TYPES}) *${LENGTH})?FUNCTION|IMPLICIT(?: *(?:${TYPES}|NONE))?|${TYPES}|` +
    "ACCEPT|ASSIGN|BACKSPACE|BLOCK *DATA|CALL|CLOSE|COMMON|CONTINUE|DATA|DECODE|DIMENSION|DO|" +
    "ELSE(?: *IF)?|ENCODE|END(?: *(?:FILE|IF|DO))?|ENTRY|EQUIVALENCE|EXTERNAL|FIND|FORMAT|GO *TO|" +
    "IF|INCLUDE|INQUIRE|INTRINSIC|NAMELIST|OPEN|PARAMETER|PAUSE|PRINT|PROGRAM|PUNCH|READ|REREAD|" +
    "RETURN|REWIND|SAVE|SKIP *(?:RECORD|FILE)|STOP|SUBROUTINE|THEN|TYPE|UNLOAD|WRITE)",
  "i",
);
const LABEL_FIRST = /^(?:DO|ASSIGN|ACCEPT|TYPE|PRINT|PUNCH|READ|REREAD)$/;
const LABEL_SECOND = /^(?:READ|WRITE|ENCODE|DECODE)$/;
const ROUTINE_FIRST = /(?:CALL|SUBROUTINE|FUNCTION|ENTRY|PROGRAM)$/;

interface State {
  /** Where column 73 falls in this line. */
  edge: number;
  /** The statement's keyword; "" in an assignment, and null before its first token. */
  keyword: string | null;
  /** Tokens since the keyword. */
  tokens: number;
  depth: number;
  /** Brackets opened and closed again since the keyword, and the commas in the first. */
  groups: number;
  commas: number;
  /** Whether a literal runs on from the line before: characters left, or -1 until its quote. */
  literal: number;
}

function beginStatement(state: State): void {
  Object.assign(state, { keyword: null, tokens: 0, depth: 0, groups: 0, commas: 0, literal: 0 });
}

/** The index in `line` of the first character past column 72, if the text starts at `start`. */
function rightEdge(line: string, start: number): number {
  let column = 6;
  let index = start;
  for (; index < line.length && column < 6 + TEXT_COLUMNS; index++) {
    column += line[index] === "\t" ? TAB_STOP - (column % TAB_STOP) : 1;
  }
  return index;
}

function margin(stream: StringStream, state: State): Token | null {
  if (stream.match(/^\f*(?:[CD$*/]|[ \t]*!).*/i)) return "remark";
  const continues = stream.match(/^ {0,4}\t[1-9]|^ {5}[^ \t0]/);
  const start = continues
    ? stream.pos
    : (/^\f*(?:[^\t]{0,5}\t|.{0,6})/.exec(stream.string) ?? [""])[0].length;
  state.edge = rightEdge(stream.string, start);
  if (continues) return "continuation";
  beginStatement(state);
  stream.pos = Math.max(start, 1);
  return /\d/.test(stream.current()) ? "label" : null;
}

function literal(stream: StringStream, state: State): Token {
  while (stream.pos < state.edge && state.literal !== 0) {
    const character = stream.next();
    if (state.literal > 0) state.literal--;
    else if (character === "'" && !stream.eat("'")) state.literal = 0;
  }
  return "text";
}

/** `DO 10 I=1,5` is a loop, but `DO10I=1.5` and `IF(3)=1` are assignments. */
function isAssignment(text: string): boolean {
  let flat = text.replace(/'[^']*'|!.*|;.*|\s/g, "");
  for (let before = ""; before !== flat; )
    [before, flat] = [flat, flat.replace(/\([^()]*\)/g, "@")];
  return /^[A-Z][\w$]*@{0,2}=(?!=)[^,]*$/i.test(flat);
}

function isLabel(stream: StringStream, state: State): boolean {
  const keyword = state.keyword ?? "";
  const before = stream.string.slice(0, stream.start);
  if (/(?:\b(?:END|ERR|FMT) *=|[(,] *[$&*]) *$/i.test(before)) return keyword !== "FORMAT";
  if (keyword === "GOTO") return state.tokens === 0 || (state.depth === 1 && state.groups === 0);
  if (keyword === "IF") return state.groups === 1 && state.depth === 0;
  if (state.tokens === 0) return LABEL_FIRST.test(keyword);
  const isSecond = state.groups === 0 && state.commas === 1 && /(?:,|^.{6}) *$/.test(before);
  return isSecond && LABEL_SECOND.test(keyword);
}

function statement(stream: StringStream, state: State): Token | null {
  const isTested = /^(?:ELSE)?IF$/.test(state.keyword ?? "") && state.groups === 1;
  if (isTested && stream.match(/^[A-Z]/i, false)) beginStatement(state);
  if (state.keyword === "DO" && state.groups === 0 && stream.match(/^WHILE(?= *\()/i)) {
    state.keyword = "DOWHILE";
    return "verb";
  }
  if (state.keyword === null) {
    state.keyword = "";
    if (!isAssignment(stream.string.slice(stream.pos, state.edge)) && stream.match(KEYWORD)) {
      state.keyword = stream.current().replaceAll(" ", "").toUpperCase();
      return "verb";
    }
  }
  const token = operand(stream, state);
  state.tokens++;
  return token;
}

function operand(stream: StringStream, state: State): Token | null {
  if (state.keyword !== "FORMAT" && stream.match(/^'[\dA-F]+'[OX](?![\w$])/i)) return "octal";
  if (stream.eat("'")) {
    state.literal = -1;
    return literal(stream, state);
  }
  if (stream.match(/^"[-+]?[0-7]+/)) return "octal";
  if (stream.match(/^\.[A-Z]+\./i)) return "dotted";
  if (stream.match(/^\d+/)) {
    if (isLabel(stream, state)) return "jump";
    const length = Number(stream.current());
    if (stream.eat(/H/i)) {
      state.literal = length;
      return literal(stream, state);
    }
    stream.match(/^(?:\.(?![A-Z]+\.)\d*)?(?:[ED][-+]?\d+)?/i);
    return "numeral";
  }
  if (stream.match(/^\.\d+(?:[ED][-+]?\d+)?/i)) return "numeral";
  if (stream.match(/^[A-Z][\w$]*/i)) {
    if (state.keyword === "FORMAT") return null;
    return state.tokens === 0 && ROUTINE_FIRST.test(state.keyword ?? "") ? "routine" : "identifier";
  }
  const character = stream.next();
  if (character === "(") state.depth++;
  else if (character === ")" && --state.depth === 0) state.groups++;
  else if (character === "," && state.depth === 1) state.commas++;
  else if (character === ";") beginStatement(state);
  return null;
}

const tags = Object.fromEntries(TOKENS.map((token) => [token, Tag.define(token)]));

const language = StreamLanguage.define<State>({
  name: "fortran",
  tokenTable: tags,
  startState: () => ({
    edge: 0,
    keyword: null,
    tokens: 0,
    depth: 0,
    groups: 0,
    commas: 0,
    literal: 0,
  }),
  token(stream, state) {
    if (stream.sol()) return margin(stream, state);
    if (stream.pos >= state.edge || (state.literal === 0 && stream.peek() === "!")) {
      stream.skipToEnd();
      return "remark";
    }
    if (state.literal !== 0) return literal(stream, state);
    return stream.eatSpace() ? null : statement(stream, state);
  },
});

const colours = EditorView.theme({
  ".f-remark": { color: "var(--text-muted)" },
  ".f-verb, .f-dotted": { color: "var(--blue)" },
  ".f-label, .f-jump, .f-continuation": { color: "var(--red)" },
  ".f-text": { color: "var(--green)" },
  ".f-octal": { color: "var(--violet)" },
  ".f-numeral": { color: "var(--amber)" },
  ".f-verb, .f-continuation, .f-routine": { fontWeight: "600" },
});

/** Gives each token the class `f-` and its name. */
export const fortran: Extension = [
  language,
  colours,
  syntaxHighlighting(
    HighlightStyle.define(
      Object.entries(tags).map(([token, tag]) => ({ tag, class: `f-${token}` })),
    ),
  ),
];
