/** The paper in its scrolling frame. A printed line can be picked, to ask why it was printed. */
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import { useScreen } from "../app/screen";
import { isEmbed } from "../embed";
import { useController } from "../game/context";
import { settings, touchScreen } from "../settings";
import { LinePicker } from "./line-picker";
import type { TeletypeModel } from "./model";

const SHOWN_TYPED_AHEAD = 8;

export function PaperView({ model }: { model: TeletypeModel }) {
  const { paper, scroller } = model;
  const [screen, controller] = [useScreen(), useController()];
  const [picker] = useState(() => new LinePicker(model, screen, controller));
  const holdPaper = useCallback((log: HTMLElement | null) => log?.append(paper.element), [paper]);
  useLayoutEffect(
    () => screen.markedLine.subscribe((line) => scroller.keepInView(paper.mark(line))),
    [],
  );

  return (
    <section
      class={[
        "paper-scroller",
        screen.picksLines.value && "pickable",
        screen.markedLine.value && "marking",
      ]
        .filter(Boolean)
        .join(" ")}
      ref={scroller.attach}
      aria-label="Paper"
      aria-description="Up and Down choose a line, and Enter asks why it was printed."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
      tabIndex={0}
      onPointerDown={picker.onPointerDown}
      onClick={picker.onClick}
      onKeyDown={picker.onKeyDown}
      onBlur={picker.onBlur}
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
  const controller = useController();
  const { program, status } = controller.gameInSight.value ?? {};
  const sentences = controller.usesEnglish() || status?.readsSentences;
  const typing = sentences ? "Type what you want to do" : "Type a word or two";
  const taps = settings.value.compass && touchScreen.matches && !isEmbed;
  return (
    <div class="masthead">
      <h2>{program?.title ?? "pyadvent"}</h2>
      <p>{program ? program.credits : "FORTRAN from 1977, on a PDP-10 in your browser."}</p>
      {program?.isGame !== false && (
        <p class="how-to">
          {taps ? "Tap a button or a printed word, or type." : `${typing} and press Enter.`}{" "}
          <button type="button" onClick={() => screen.openDialog("help")}>
            How to play
          </button>
        </p>
      )}
    </div>
  );
}

/** The lines typed ahead, the end of what a long turn has printed, and progress. */
function Waiting() {
  const { game, loading, busy, typedAhead, tail } = useController();
  // A line that is answered at once is not drawn twice.
  const isSlow = !game.value || loading.value || busy.value;
  const lines = isSlow ? typedAhead.value.slice(0, SHOWN_TYPED_AHEAD) : [];
  return (
    <>
      {lines.map((line, index) => (
        <div key={index} class="queued">
          <div class="typed">{line}</div>
          {index === 0 && tail}
        </div>
      ))}
      {lines.length === 0 && <div class="queued">{tail}</div>}
      {loading.value && (
        <label class="loading">
          {loading.value.text}…
          <progress value={loading.value.fraction} />
        </label>
      )}
    </>
  );
}
