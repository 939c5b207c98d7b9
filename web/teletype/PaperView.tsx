/** The paper in its scrolling frame. A printed line can be picked, for a panel that wants that. */
import { useCallback } from "preact/hooks";
import { useScreen } from "../app/screen";
import { focusCommand } from "../dom";
import { useController } from "../game/context";
import type { TeletypeModel } from "./model";

const SHOWN_TYPED_AHEAD = 8;

export function PaperView({ model: { paper, printer, scroller } }: { model: TeletypeModel }) {
  const screen = useScreen();
  const picksLines = screen.picksLines.value;
  const holdPaper = useCallback((log: HTMLElement | null) => log?.append(paper.element), [paper]);

  function onClick(event: MouseEvent): void {
    const target = event.target as HTMLElement;
    const line = target.closest<HTMLElement>(".line");
    const picked = picksLines && line && paper.printedLine(line);
    printer.skip();
    if (target.closest("button") || getSelection()?.isCollapsed === false) return;
    focusCommand();
    if (picked) screen.pickLine(picked);
  }

  /** Up and Down choose a line, and Enter picks it, as a click does. */
  function onKeyDown(event: KeyboardEvent): void {
    if (!picksLines || event.target !== event.currentTarget) return;
    if (event.key === "Enter" && paper.chosenLine) {
      screen.pickLine(paper.printedLine(paper.chosenLine));
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      paper.chooseLine(event.key === "ArrowUp" ? -1 : 1);
    } else return;
    event.preventDefault();
  }

  return (
    <section
      class={picksLines ? "paper-scroller pickable" : "paper-scroller"}
      ref={scroller.attach}
      aria-label="Paper"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onClick={onClick}
      onKeyDown={onKeyDown}
      onBlur={() => paper.clearChosenLine()}
    >
      <div class="paper">
        <Masthead />
        {/* Silent, or a screen reader would read the echo, and slow printing letter by letter. */}
        <div role="log" aria-label="Teletype" aria-live="off" ref={holdPaper} />
        <Waiting />
      </div>
    </section>
  );
}

function Masthead() {
  const screen = useScreen();
  const program = useController().game.value?.program;
  return (
    <div class="masthead">
      <h2>{program?.title ?? "pyadvent"}</h2>
      <p>{program ? program.credits : "FORTRAN from 1977, on a PDP-10 in your browser."}</p>
      {program?.isGame !== false && (
        <p>
          {program?.isWorld ? "Type what you want to do" : "Type a word or two"} and press Enter.{" "}
          <button type="button" onClick={() => screen.openDialog("help")}>
            How to play
          </button>
        </p>
      )}
    </div>
  );
}

/** Progress, the lines typed ahead, and the end of what a long turn has printed. */
function Waiting() {
  const { game, loading, busy, typedAhead, tail } = useController();
  // A line that is answered at once is not drawn twice.
  const isSlow = !game.value || loading.value || busy.value;
  const lines = isSlow ? typedAhead.value.slice(0, SHOWN_TYPED_AHEAD) : [];
  return (
    <>
      {loading.value && (
        <label class="loading">
          {loading.value.text}…
          <progress value={loading.value.fraction} />
        </label>
      )}
      {lines.map((line, index) => (
        <div key={index} class="queued">
          <div class="typed">{line}</div>
          {index === 0 && tail}
        </div>
      ))}
      {lines.length === 0 && <div class="queued">{tail}</div>}
    </>
  );
}
