/**
 * A reason, and the trail that leads back from it. Each statement has one value open at a time, so
 * the trail is a flat list however far it goes.
 */
import { useSignal } from "@preact/signals";
import type { TargetedMouseEvent } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { isSelectedIn } from "../../dom";
import type { DiceView, ReasonView, RuleView, ValueView } from "../../protocol/why";
import { useInspector } from "../context";
import { placeName } from "../format";
import { Awaited } from "./Awaited";
import type { Query } from "./query";
import { Dice, senseOf, Values } from "./Values";

/** The value that is open among some, and the search for what wrote it. */
interface Opened {
  readonly value: ValueView;
  readonly origin: Query<ReasonView> | null;
}

interface Opener {
  readonly opened: Opened | null;
  toggle(value: ValueView): void;
}

function useOpener(): Opener {
  const { why } = useInspector();
  const opened = useSignal<Opened | null>(null);
  useEffect(() => () => opened.peek()?.origin?.cancel(), []);
  return {
    opened: opened.value,
    toggle(value) {
      const before = opened.peek();
      before?.origin?.cancel();
      opened.value = before?.value === value ? null : { value, origin: why.originOf(value) };
    },
  };
}

/** `turn` is that of the question, which goes without saying. */
export function Reason({ reason, turn }: { reason: ReasonView; turn: number }) {
  const opener = useOpener();
  return (
    <>
      <Statement reason={reason} opener={opener} saysTurn={reason.position[0] !== turn} />
      {opener.opened && (
        <ol class="trail" aria-label={`Where ${opener.opened.value.text} came from`}>
          <Step key={opener.opened} opened={opener.opened} diceShown={reason.dice} />
        </ol>
      )}
    </>
  );
}

/** Where one value came from, and then the steps further back. */
function Step({
  opened: { value, origin },
  diceShown,
}: {
  opened: Opened;
  diceShown: readonly DiceView[];
}) {
  const { why } = useInspector();
  const opener = useOpener();
  const item = useRef<HTMLLIElement>(null);
  const writer = origin?.result.value;
  const dice =
    writer?.dice.filter(({ text }) => !diceShown.some((shown) => shown.text === text)) ?? [];
  useLayoutEffect(() => {
    if (writer && hasStatement(writer)) why.point(writer);
    if (item.current) scrollToShow(item.current);
  }, [writer]);
  return (
    <>
      <li ref={item} aria-live="polite">
        {value.about && value.about !== senseOf(value) && (
          <p class="purpose muted">
            <code translate={false}>{value.text}</code>: {value.about}
          </p>
        )}
        {origin ? (
          <Awaited query={origin} waiting={`Looking back for what wrote ${value.text}…`}>
            {(found) => <Statement reason={{ ...found, dice }} opener={opener} saysTurn />}
          </Awaited>
        ) : (
          <div class="parts">
            <span class="muted">
              <code translate={false}>{value.text}</code> comes from
            </span>
            <Values values={value.parts} open={opener.opened?.value} onToggle={opener.toggle} />
          </div>
        )}
      </li>
      {opener.opened && (
        <Step key={opener.opened} opened={opener.opened} diceShown={[...diceShown, ...dice]} />
      )}
    </>
  );
}

/** `scrollIntoView` would scroll a page that embeds this one too. */
function scrollToShow(item: HTMLElement): void {
  const body = item.closest(".why-body");
  if (!body) return;
  const [inner, outer] = [item.getBoundingClientRect(), body.getBoundingClientRect()];
  body.scrollTop += Math.max(0, Math.min(inner.bottom - outer.bottom, inner.top - outer.top));
}

const hasStatement = ({ kind }: ReasonView) => kind !== "data" && kind !== "hand";

interface StatementProps {
  readonly reason: ReasonView;
  readonly opener: Opener;
  readonly saysTurn: boolean;
}

function Statement({ reason, opener, saysTurn }: StatementProps) {
  const { why, state } = useInspector();
  const { kind, position, typed, text, outcome, rule } = reason;
  // Beside a world file, a reason that comes from it needs no FORTRAN.
  const written = state.byLine.value ? rule : null;
  const [turn] = position;
  const isHere = kind !== "data" && why.standsAt(position);
  const isStatement = hasStatement(reason);
  const isPointed = isStatement && why.pointsAt(reason);
  const point = () => isStatement && why.point(reason);
  const stand = ({ currentTarget, detail }: TargetedMouseEvent<HTMLElement>) => {
    const endsSelection = detail > 0 && isSelectedIn(currentTarget);
    if (!endsSelection) why.standAt(position, isStatement && !rule);
  };
  const headline = written ? (
    <RuleLine rule={written} />
  ) : (
    <>
      {text && <code translate={false}>{text}</code>}{" "}
      {outcome && (
        <span class="outcome" data-outcome={outcome}>
          {outcome}
        </span>
      )}
    </>
  );
  return (
    <div
      class={isPointed ? "reason pointed" : "reason"}
      // Not on entering: a list that appears under a resting pointer has not been pointed at.
      onPointerMove={({ movementX, movementY }) => (movementX || movementY) && point()}
      onFocusIn={point}
    >
      {kind !== "data" && (
        <p class="place muted">
          {saysTurn && (
            <b class="when">
              Turn {turn} {typed && <kbd translate={false}>{typed}</kbd>}
            </b>
          )}
          {isStatement && (
            <span>
              {written ? written.heading !== written.text && written.heading : placeName(reason)}
              {!written && !reason.section && reason.about && ` · ${reason.about}`}
            </span>
          )}
          {isHere && <b class="here">You are here</b>}
          {isStatement && (
            <span class="file" translate={false}>
              {(rule ?? reason).file}:{(rule ?? reason).line}
            </span>
          )}
        </p>
      )}
      {rule && !written && <Rule rule={rule} />}
      {kind === "data" ? (
        <p class="statement">{headline}</p>
      ) : (
        <button
          type="button"
          class="statement"
          title="Stand here"
          aria-current={isHere || undefined}
          onClick={stand}
        >
          {headline}
        </button>
      )}
      <Values values={reason.values} open={opener.opened?.value} onToggle={opener.toggle} />
      {reason.dice.map((dice) => (
        <Dice key={dice} dice={dice} />
      ))}
    </div>
  );
}

function Rule({ rule }: { rule: RuleView }) {
  return (
    <blockquote class="rule">
      {rule.text !== rule.heading && <code translate={false}>{rule.heading}</code>}
      <span>
        <RuleLine rule={rule} />
      </span>
    </blockquote>
  );
}

function RuleLine({ rule: { text, held } }: { rule: RuleView }) {
  return (
    <>
      <code translate={false}>{text}</code>
      {held !== null && (
        <span class="outcome" data-outcome={held}>
          {held ? "yes" : "no"}
        </span>
      )}
    </>
  );
}
