/** The ladder of one puzzle, and the way to the others. */
import { CornerDownLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isAtEmptyCommandLine, keepFocus } from "../dom";
import { once } from "../double-clicks";
import type { Advice, Ladder } from "../protocol/guide";
import { curlApostrophes } from "../words";
import type { GuideModel } from "./model";
import { Prose } from "./Prose";

const OFFERS: Record<string, string> = {
  Nudge: "Give me a nudge",
  Clue: "Give me a clue",
  Answer: "Tell me the answer",
};

interface Props {
  readonly model: GuideModel;
  readonly advice: Advice;
}

export function Hints({ model, advice }: Props) {
  const ladder = model.ladder.value;
  if (!ladder) {
    const text = advice.hasHints
      ? "The game has stopped, so nothing is in your way."
      : "There are no hints for this program.";
    return <p class="guide-card muted">{text}</p>;
  }
  const others = advice.ladders.filter((each) => each !== ladder);
  return (
    <section aria-label="Hints">
      <div class="guide-card">
        <h3>
          <Prose text={ladder.title} />
        </h3>
        <ol class="guide-rungs" aria-live="polite">
          {ladder.shown.map((text, rung) => (
            <li key={`${ladder.puzzle} ${rung}`}>
              <span>{ladder.kinds[rung]}</span>
              <p>
                <Prose text={text} />
              </p>
            </li>
          ))}
        </ol>
        {(advice.plans || ladder.shown.length < ladder.kinds.length) && (
          <NextRung model={model} ladder={ladder} />
        )}
      </div>
      {others.length > 0 && (
        <div class="guide-others">
          <span class="muted">Or ask about</span>
          {others.map(({ puzzle, title }) => (
            <button
              key={puzzle}
              type="button"
              onMouseDown={keepFocus}
              onClick={() => model.pick(puzzle)}
            >
              {curlApostrophes(title)}
            </button>
          ))}
        </div>
      )}
    </section>
  );
}

/** One button asks for each rung and then plays each command, so the finger or focus can stay. */
function NextRung({ model, ladder }: { model: GuideModel; ladder: Ladder }) {
  const { puzzle, shown, wantsCommand } = ladder;
  const next = ladder.kinds[shown.length];
  const planned = model.command.value;
  const command = wantsCommand && planned?.puzzle === puzzle ? planned : null;
  const button = useRef<HTMLButtonElement>(null);
  // In a phone's sheet, a new puzzle's name or a new rung's button can be out of sight.
  useLayoutEffect(() => {
    button.current?.closest(".guide-card")?.scrollIntoView({ block: "nearest" });
    button.current?.scrollIntoView({ block: "nearest" });
  }, [puzzle, shown.length]);
  const wantsFocus = model.wantsFocus.value;
  useLayoutEffect(() => {
    if (wantsFocus && isAtEmptyCommandLine()) button.current?.focus();
    model.wantsFocus.value = false;
  }, [wantsFocus]);

  const waits = wantsCommand && (!command?.line || command.isStale);
  return (
    <div class="guide-next">
      <button
        ref={button}
        type="button"
        class={wantsCommand || shown.length === 0 ? "primary" : ""}
        aria-disabled={waits}
        aria-live="polite"
        onMouseDown={keepFocus}
        onClick={once(() => (wantsCommand ? model.play() : model.ask(puzzle)))}
      >
        {command?.line ? (
          <>
            Play <kbd>{command.line.toUpperCase()}</kbd>
            <CornerDownLeft class="icon" />
          </>
        ) : command ? (
          "No command to suggest"
        ) : wantsCommand ? (
          "Thinking…"
        ) : next ? (
          OFFERS[next]
        ) : (
          "Show the next command"
        )}
      </button>
      {shown.length === 0 && <span class="muted">Hints cost no turn and no points.</span>}
      {command?.remark && <span class="muted">{command.remark}</span>}
    </div>
  );
}
