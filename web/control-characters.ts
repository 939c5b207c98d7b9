/** Few fonts can draw a control character, so the page writes it as DEC did: `^G`. */
import type { Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars } from "@codemirror/view";
import { element } from "./dom";

export const FORM_FEED = 12;
const DELETE = 127;

export function controlName(code: number): string {
  if (code < 32 || code === DELETE) return `^${String.fromCharCode(code ^ 64)}`;
  return `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
}

/** Python sends a control character as Unicode's picture of it. Null for any other character. */
export function codeOfPicture(character: string): number | null {
  if (character === "␡") return DELETE;
  const code = character.charCodeAt(0) - "␀".charCodeAt(0);
  return code >= 0 && code < 32 ? code : null;
}

function draw(code: number, description: string | null): HTMLElement {
  const isBreak = code === FORM_FEED;
  const mark = element(
    "span",
    isBreak ? "page-break" : "control",
    isBreak ? "page break" : controlName(code),
  );
  mark.title = isBreak ? "Form feed" : (description ?? "");
  return mark;
}

const RULE = { content: "''", flex: 1, borderTop: "1px dashed var(--line-strong)" };

/** For CodeMirror. A page break takes a row of its own. */
export const controlCharacters: Extension = [
  highlightSpecialChars({ render: draw }),
  EditorView.baseTheme({
    ".control, .page-break": { color: "var(--text-muted)", textIndent: 0 },
    ".control": { borderRadius: "3px", background: "var(--surface-sunken)" },
    ".page-break": {
      display: "inline-flex",
      gap: "1ch",
      alignItems: "center",
      width: "100%",
      "&::before": RULE,
      "&::after": RULE,
    },
  }),
];
