/** Colours a world file. Indentation says what a line is, as in `pyadvent/worlds/outline.py`. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const ENTRY = /^(title|credits|intro|map|room|item|use|define|include)\b:?/i;
const PROSE = /^(title|credits|intro|text|say|fixed|deadly|fragile|opens|locked|win|lose|end)\b/i;

interface State {
  /** The keyword of the entry that is not indented. */
  entry: string;
  /** The indentation of the lines under that entry; deeper ones go on from them. */
  depth: number;
  /** The tag for the rest of this line. */
  rest: string | null;
}

const world = StreamLanguage.define<State>({
  startState: () => ({ entry: "", depth: 0, rest: null }),
  token(stream, state) {
    const begins = stream.sol();
    if (begins) {
      stream.eatSpace();
      const indent = stream.indentation();
      const word = /^\w*:?/.exec(stream.string.slice(stream.pos))?.[0] ?? "";
      state.rest = null;
      if (stream.peek() === "#") {
        // In a Chisel map it is a wall.
        state.rest = /^(define|include)/.test(state.entry) ? null : "comment";
      } else if (indent === 0 && stream.match(ENTRY)) {
        Object.assign(state, { entry: word.toLowerCase(), depth: 0 });
        state.rest = PROSE.test(word) ? null : "heading";
        return "keyword";
      } else if (state.entry.startsWith("map")) {
        state.rest = "heading";
      } else if (/^(room|item|use)/.test(state.entry) && indent && word) {
        if (state.depth === 0 || indent <= state.depth) {
          state.depth = indent;
          state.rest = PROSE.test(word) || /^(shut|secret)/i.test(word) ? null : "string";
          stream.match(word);
          return "propertyName";
        }
      }
    }
    stream.skipToEnd();
    return state.rest;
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
