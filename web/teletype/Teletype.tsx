import { ArrowDown } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { element, keepFocus } from "../dom";
import { game, loading, opens, reply, running, tail, typedAhead } from "../game/state";
import { askingAboutLines } from "../side/panels";
import { CommandLine } from "./CommandLine";
import { Console } from "./Console";
import { Notices } from "./Notices";
import { paper } from "./paper";
import {
  followEnd,
  forgetChosenLine,
  onPaperClick,
  onPaperKey,
  onRoll,
  rolledBack,
  scrollPages,
} from "./roll";

const SHOWN_TYPED_AHEAD = 8;

const holdPaper = (log: HTMLElement | null) => log?.append(paper.element);

export function Teletype() {
  return (
    <main class="teletype">
      <section
        class={askingAboutLines.value ? "paper-scroller pickable" : "paper-scroller"}
        ref={followEnd}
        aria-label="Paper"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
        onClick={onPaperClick}
        onKeyDown={onPaperKey}
        onScroll={onRoll}
        onBlur={forgetChosenLine}
      >
        <div class="paper">
          <Masthead />
          {/* Silent, or a screen reader would read the echo, and slow printing letter by letter. */}
          <div role="log" aria-label="Teletype" aria-live="off" ref={holdPaper} />
          <Waiting />
        </div>
      </section>
      <div class="input-area">
        <More />
        <Notices />
        <CommandLine />
      </div>
      <Console />
      <SpokenReply />
    </main>
  );
}

function Masthead() {
  const program = game.value?.program;
  return (
    <div class="masthead">
      <h2>{program?.title ?? "pyadvent"}</h2>
      <p>{program ? program.credits : "FORTRAN from 1977, on a PDP-10 in your browser."}</p>
      {program?.isGame !== false && (
        <p>
          {program?.isWorld ? "Type what you want to do" : "Type a word or two"} and press Enter.{" "}
          <button type="button" onClick={opens("help")}>
            How to play
          </button>
        </p>
      )}
    </div>
  );
}

/** A long reply is shown from its start, and may end in a question. */
function More() {
  return (
    <button
      type="button"
      class="more"
      hidden={!rolledBack.value}
      onMouseDown={keepFocus}
      onClick={() => scrollPages(1)}
    >
      <ArrowDown class="icon" /> More
    </button>
  );
}

function Waiting() {
  // A line that is answered at once is not drawn twice.
  const waited = !game.value || loading.value || running.value;
  const lines = waited ? typedAhead.value.slice(0, SHOWN_TYPED_AHEAD) : [];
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

function SpokenReply() {
  const region = useRef<HTMLDivElement>(null);
  // A new node each turn, so that the same reply twice is read twice.
  useLayoutEffect(
    () => reply.subscribe(({ text }) => region.current?.replaceChildren(element("p", "", text))),
    [],
  );
  return <div ref={region} class="visually-hidden" aria-live="polite" aria-atomic="true" />;
}
