/** The Play tab: the commands, and each program's reply to them, side by side. */
import { useSignal } from "@preact/signals";
import { CornerDownRight, Play as PlayIcon, Square } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { once } from "../double-clicks";
import type { Exchange, Played, Reply, Script } from "../protocol/compare";
import { turnInWords } from "../words";
import type { CompareModel } from "./model";

/** A run of turns with the same replies keeps so many at each end, and the rest are folded. */
const CONTEXT = 2;
const MIN_FOLDED = 4;

const STATES: Record<Reply["state"], string> = {
  waiting: "",
  paused: "It has paused. The next line answers the PAUSE.",
  ended: "The program has ended.",
  fault: "It stopped with an error.",
  overBudget: "It was stopped.",
};

export function Play({ model }: { model: CompareModel }) {
  const [script, played, turn] = [model.script.value, model.played.value, model.playing.value];
  return (
    <div class="play">
      {script && <Commands key={script.commands} model={model} script={script} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <section class="replies" aria-label="Replies" tabIndex={0}>
        {turn !== null && (
          <p class="waiting" role="status">
            {turn === 0 ? "Starting both programs…" : `Playing… ${turnInWords(turn)}`}
          </p>
        )}
        {model.playFailure.value && (
          <p class="waiting error" role="alert">
            {model.playFailure}
          </p>
        )}
        {played && <Exchanges model={model} played={played} />}
        {turn === null && model.wasStopped.value && <p class="waiting">You stopped it here.</p>}
        {played && played.unplayed > 0 && !model.wasStopped.value && (
          <p class="waiting">Neither program takes more input, so the rest was not played.</p>
        )}
      </section>
    </div>
  );
}

function Commands({ model, script }: { model: CompareModel; script: Script }) {
  const text = useSignal(script.commands);
  const { game, suggested } = model.contents.value?.scripts ?? {};
  const play = (event: Event) => {
    event.preventDefault();
    model.playScript({ ...script, commands: text.value });
  };
  const offer = (other: Script | null | undefined, label: string) =>
    other &&
    other.commands !== text.value && (
      <button
        type="button"
        class="quiet"
        onClick={() => {
          text.value = other.commands;
          model.playScript(other);
        }}
      >
        {label}
      </button>
    );
  return (
    <form class="commands" onSubmit={play}>
      <label>
        <strong>Commands</strong>
        <textarea
          value={text.value}
          placeholder="One to a line"
          spellcheck={false}
          autocapitalize="off"
          // As a prop it would be set as a boolean, and "off" is true.
          ref={(field) => field?.setAttribute("autocorrect", "off")}
          translate={false}
          onInput={({ currentTarget }) => {
            text.value = currentTarget.value;
          }}
          onKeyDown={(event) =>
            event.key === "Enter" && (event.ctrlKey || event.metaKey) && play(event)
          }
        />
      </label>
      <div class="actions">
        {model.playing.value === null ? (
          <button type="button" class="primary" title="Play both (Ctrl+Enter)" onClick={play}>
            <PlayIcon class="icon" /> Play both
          </button>
        ) : (
          <button type="button" onClick={once(() => model.stop())}>
            <Square class="icon" /> Stop
          </button>
        )}
        {offer(game, "Use my game’s")}
        {offer(suggested, "Use an example")}
      </div>
      <p class="muted">
        Both start at {script.clock.slice(0, 16).replace("T", " ")}, with the same dice. Your own
        game stays as it is.
      </p>
    </form>
  );
}

function Exchanges({ model, played }: { model: CompareModel; played: Played }) {
  const { exchanges, firstDifference } = played;
  const list = useRef<HTMLOListElement>(null);
  const unfolded = useSignal<readonly number[]>([]);
  useLayoutEffect(() => {
    const [scroller, first] = [list.current?.parentElement, list.current?.querySelector(".first")];
    if (!scroller || !(first instanceof HTMLElement)) return;
    // Not scrollIntoView, which in an embed would move the page around it too.
    scroller.scrollTop = first.offsetTop - scroller.clientHeight / 3;
  }, [played]);

  const row = (turn: number) => (
    <Row key={turn} model={model} turn={turn} played={played} isFirst={turn === firstDifference} />
  );
  const rows = runsOf(exchanges).flatMap((turns) => {
    const [start = 0] = turns;
    const folded = turns.length - 2 * CONTEXT;
    if (folded < MIN_FOLDED || unfolded.value.includes(start)) return turns.map(row);
    const unfold = () => {
      unfolded.value = [...unfolded.value, start];
    };
    const fold = (
      <li key={`fold ${start}`} class="fold">
        <button type="button" class="quiet" onClick={unfold}>
          Show {folded} turns with the same replies
        </button>
      </li>
    );
    return [...turns.slice(0, CONTEXT).map(row), fold, ...turns.slice(-CONTEXT).map(row)];
  });
  const [first, second] = model.contents.value?.titles ?? [];
  return (
    <>
      <div class="columns" aria-hidden="true">
        <span class="old">{first}</span>
        <span class="new">{second}</span>
      </div>
      <ol ref={list}>{rows}</ol>
    </>
  );
}

/** The turns in order: one that differs alone, and the others in runs. */
function runsOf(exchanges: readonly Exchange[]): number[][] {
  const runs: number[][] = [];
  for (const [turn, { differs }] of exchanges.entries()) {
    if (differs || exchanges[turn - 1]?.differs !== false) runs.push([]);
    runs.at(-1)?.push(turn);
  }
  return runs;
}

function Row(props: { model: CompareModel; played: Played; turn: number; isFirst: boolean }) {
  const { model, played, turn, isFirst } = props;
  const { typed, replies = [], differs } = played.exchanges[turn] ?? {};
  const titles = model.contents.value?.titles ?? [];
  const playOn = (side: number) =>
    replies[side]?.canGoOn && (
      <button
        type="button"
        class={side ? "quiet new" : "quiet old"}
        title={`Play on from here in ${titles[side]}`}
        aria-label={`Play on from ${turnInWords(turn)} in ${titles[side]}`}
        onClick={once(() => model.goOn(side, turn))}
      >
        <CornerDownRight class="icon" /> <span>Play on</span>
      </button>
    );
  return (
    <li class={`exchange ${differs ? "differs" : "same"} ${isFirst ? "first" : ""}`}>
      <h3>
        <span class="muted">{turnInWords(turn)}</span>{" "}
        {typed === null ? "The opening" : <kbd translate={false}>{typed}</kbd>}{" "}
        <span class="badge">
          {isFirst ? "First difference" : differs ? "Differs" : "Same in both"}
          {differsInSpacing(replies) && ", in spacing only"}
        </span>
      </h3>
      {differs ? (
        replies.map((reply, side) => (
          <div key={side} class={side ? "reply new" : "reply old"}>
            <h4>{titles[side]}</h4>
            {reply ? <Printed reply={reply} /> : <p class="muted">It takes no more input.</p>}
            {playOn(side)}
          </div>
        ))
      ) : (
        <>
          {playOn(0)}
          {playOn(1)}
          <div class="reply">{replies[0] && <Printed reply={compact(replies[0])} />}</div>
        </>
      )}
    </li>
  );
}

/** A reply that both gave is only the setting for those that differ, so it takes less room. */
const compact = (reply: Reply): Reply => ({
  ...reply,
  pieces: reply.pieces.map((piece) => piece.replace(/\n+/g, "\n")),
});

function differsInSpacing([left, right]: readonly (Reply | null)[]): boolean {
  const isUnmarked = left?.pieces.length === 1 && right?.pieces.length === 1;
  return isUnmarked && left.state === right.state && left.pieces[0] !== right.pieces[0];
}

function Printed({ reply: { pieces, state, message } }: { reply: Reply }) {
  return (
    <>
      <pre translate={false}>
        {pieces.map((piece, index) => (index % 2 ? <mark>{piece}</mark> : piece))}
      </pre>
      {STATES[state] && <p class={message ? "state error" : "state"}>{STATES[state]}</p>}
      {message && <pre class="error">{message}</pre>}
    </>
  );
}
