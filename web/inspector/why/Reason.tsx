/**
 * A reason, and the trail that leads back from it. Each statement has one value open at a time, so
 * the trail is a flat list however far it goes.
 */
import { useSignal } from "@preact/signals";
import { ChevronDown, Dice5 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { DiceView, ReasonView, RuleView, ValueView } from "../../protocol/why";
import { useInspector } from "../context";
import { placeName } from "../format";
import type { Query } from "./query";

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
        {value.about && (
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
            <Values values={value.parts} opener={opener} />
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
  const { kind, position, typed, text, outcome, rule, file, line } = reason;
  const [[turn], pointed] = [position, state.pointed.value];
  const isHere = kind !== "data" && why.standsAt(position);
  const isStatement = hasStatement(reason);
  const isPointed = isStatement && pointed?.file === file && pointed.line === line;
  const point = () => isStatement && why.point(reason);
  const headline = (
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
            <b>
              Turn {turn} {typed && <kbd translate={false}>{typed}</kbd>}
            </b>
          )}
          {isStatement && (
            <span>
              {placeName(reason)}
              {!reason.section && reason.about && ` · ${reason.about}`}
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
      {rule && <Rule rule={rule} />}
      {kind === "data" ? (
        <p class="statement">{headline}</p>
      ) : (
        <button
          type="button"
          class="statement"
          title="Stand here"
          aria-current={isHere || undefined}
          onClick={() => why.standAt(position)}
        >
          {headline}
        </button>
      )}
      <Values values={reason.values} opener={opener} />
      {reason.dice.map((dice) => (
        <Dice key={dice} dice={dice} />
      ))}
    </div>
  );
}

function Rule({ rule: { heading, text, held } }: { rule: RuleView }) {
  return (
    <blockquote class="rule">
      {text !== heading && <code translate={false}>{heading}</code>}
      <span>
        <code translate={false}>{text}</code>
        {held !== null && (
          <span class="outcome" data-outcome={held}>
            {held ? "yes" : "no"}
          </span>
        )}
      </span>
    </blockquote>
  );
}

function Values({ values, opener }: { values: readonly ValueView[]; opener: Opener }) {
  if (values.length === 0) return null;
  return (
    <div class="values">
      {values.map((value) => {
        const { number, text, subject, about, decisive, parts } = value;
        // The note on a LOGICAL says what it means when it is true.
        const meaning =
          value.meaning ??
          (value.value === ".TRUE." && !about?.startsWith("Whether") ? about : null);
        const name = decisive ? "value-chip" : "value-chip idle";
        const contents = (
          <span>
            <code translate={false}>{text}</code>
            {subject && <span class="muted"> of {subject}</span>}
            <code translate={false}>
              {" = "}
              <b>{value.value}</b>
            </code>
            {meaning && <span class="sense" title={meaning}>{` · ${meaning}`}</span>}
            {!decisive && <span class="visually-hidden"> (made no difference)</span>}
          </span>
        );
        return number === null && parts.length === 0 ? (
          <span key={value} class={name}>
            {contents}
          </span>
        ) : (
          <button
            key={value}
            type="button"
            class={name}
            title={[about, !decisive && "It made no difference here", "Where did it come from?"]
              .filter(Boolean)
              .join("\n")}
            aria-expanded={opener.opened?.value === value}
            onClick={() => opener.toggle(value)}
          >
            {contents}
            <ChevronDown class="icon" aria-hidden="true" />
          </button>
        );
      })}
    </div>
  );
}

/** The scale is every possible roll, with those that were needed filled in. */
function Dice({ dice: { text, met, scale } }: { dice: DiceView }) {
  const [roll = 0, from = 0, to = 0] = scale ?? [];
  return (
    <p class="dice" data-met={met}>
      <Dice5 class="icon" role="img" aria-label="Dice" aria-hidden={false} />
      {text}
      {scale && <span class="scale" style={{ "--roll": roll, "--from": from, "--to": to }} />}
    </p>
  );
}

interface AwaitedProps<Result> {
  readonly query: Query<Result>;
  readonly waiting: ComponentChildren;
  readonly children: (result: Result) => ComponentChildren;
}

export function Awaited<Result>({ query, waiting, children }: AwaitedProps<Result>) {
  const [result, error] = [query.result.value, query.error.value];
  if (result) return <>{children(result)}</>;
  if (!error) return <div class="note waiting">{waiting}</div>;
  return (
    <p class="note error" role="alert">
      {error}
    </p>
  );
}
