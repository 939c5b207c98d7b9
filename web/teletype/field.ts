/**
 * The input element of the command line. It is never disabled, replaced or written to while one
 * types, so a phone's keyboard stays up and an input method is left alone.
 *
 * A line that is sent stays in it until its reply is on the paper. After a key that changes the
 * screen, Chromium holds back messages until it has painted, so the reply would come a frame late.
 */
import { signal } from "@preact/signals";
import { focusCommand } from "../dom";
import type { Notices } from "../game/notices";

/** A sent line is cleared after this long, even if its reply has not come. */
const CLEAR_AFTER_MS = 40;
/** Sixteen times a winning game. */
const MAX_PASTED_LINES = 5000;

export class CommandField {
  /** What is in the field. */
  readonly text = signal("");
  private input!: HTMLInputElement;
  private composing = false;
  /** Set while a sent line is still in the field. */
  private clearTimer: number | undefined;

  /** `enter` plays a line, and resolves when it has been answered. */
  constructor(
    private readonly enter: (line: string) => Promise<void>,
    private readonly notices: Notices,
  ) {}

  /** For the element's `ref`. */
  readonly attach = (input: HTMLInputElement | null): void => {
    if (!input) return;
    this.input = input;
    // Preact would set the property, a boolean for which "off" is true.
    input.setAttribute("autocorrect", "off");
    for (const type of ["keydown", "beforeinput", "compositionstart", "paste"]) {
      input.addEventListener(type, this.clearSent, { capture: true });
    }
    input.addEventListener("paste", (event) => this.onPaste(event));
    input.addEventListener("input", () => {
      this.text.value = input.value;
    });
    input.addEventListener("compositionstart", () => {
      this.composing = true;
    });
    input.addEventListener("compositionend", ({ data }) => {
      const unsent = this.composing;
      this.composing = false;
      this.text.value = input.value;
      // Some phone keyboards send Return as the last character of the word, with no key event.
      if (unsent && data.endsWith("\n")) this.submit();
    });
  };

  /** The line being typed. */
  read(): string {
    this.clearSent();
    return this.input.value;
  }

  write(line: string): void {
    clearTimeout(this.clearTimer);
    this.clearTimer = undefined;
    this.input.value = this.text.value = line;
  }

  /** Puts a phone's keyboard away. */
  blur(): void {
    this.input.blur();
  }

  readonly submit = (): void => {
    if (this.composing) {
      // Leaving the field makes the input method commit now, and not again into the next line.
      this.composing = false;
      this.input.blur();
      focusCommand();
    }
    const answered = this.enter(this.read());
    const timer = window.setTimeout(this.clearSent, CLEAR_AFTER_MS);
    this.clearTimer = timer;
    void answered.then(() => this.clearTimer === timer && this.clearSent());
  };

  private readonly clearSent = (): void => {
    if (this.clearTimer !== undefined) this.write("");
  };

  /** Several pasted lines are several turns; an unfinished last one stays in the field. */
  private onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = this.input;
    const whole = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
    const lines = whole.split(/\r\n?|\n/);
    const unfinished = lines.pop() ?? "";
    if (lines.length > MAX_PASTED_LINES) {
      const limit = `The page takes ${MAX_PASTED_LINES} pasted lines at a time.`;
      this.notices.showError("turn", `${limit} None was played.`);
      return;
    }
    this.write(unfinished);
    for (const line of lines) void this.enter(line);
  }
}
