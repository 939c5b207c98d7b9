/** The word on show: its 36 bits, and each way to read them. Every one of them can be changed. */
import { useSignal } from "@preact/signals";
import { Eye, Undo2, X } from "lucide-preact";
import { once } from "../../double-clicks";
import type { WordView } from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { focusStep } from "../focus";
import { octalAddress, scopeName } from "../format";
import { Tool } from "../Tool";
import { BitRow, type Reading } from "./BitRow";
import { MoveTo } from "./MoveTo";
import { StringRow } from "./StringRow";
import { WordMeaning } from "./WordMeaning";

const READINGS: readonly (readonly [form: Reading, label: string])[] = [
  ["text", "Text"],
  ["octal", "Octal"],
  ["decimal", "Decimal"],
  ["halves", "Half-words"],
  ["sixbit", "SIXBIT"],
  ["real", "Real"],
];

interface ReadingProps {
  readonly reading: string;
  readonly label: string;
  /** It is all of a string, in which case matters. */
  readonly isString?: boolean;
  readonly onFocus: () => void;
  readonly onEnter: (typed: string) => Promise<void>;
}

function ReadingField({ reading, label, isString, onFocus, onEnter }: ReadingProps) {
  const typed = useSignal<string | null>(null);
  // Few fonts have the pictures of control characters. The captions of the bits name them.
  const dotted = reading.replace(/[␀-␡]/g, "·");

  async function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && typed.value !== null) await onEnter(typed.value);
    if (event.key === "Enter" || event.key === "Escape") typed.value = null;
  }

  return (
    <label class={isString ? "whole-string" : undefined}>
      <span>{label}</span>
      <input
        value={typed.value ?? (dotted === reading ? reading : "")}
        placeholder={dotted}
        title="Type another value, and press Enter"
        autocomplete="off"
        autocapitalize={isString ? "off" : "characters"}
        spellcheck={false}
        onFocus={({ currentTarget }) => {
          currentTarget.select();
          onFocus();
        }}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
        }}
        onBlur={() => {
          typed.value = null;
        }}
        onKeyDown={onKeyDown}
      />
    </label>
  );
}

/** Masks are grouped as text is, since most of them pick out characters. */
function likeliestReading({ value, type, use, readings }: WordView): Reading {
  if (/^['"]/.test(value) || (use === "typed" && readings.decimal === "0")) return "text";
  return type === "REAL" ? "real" : "decimal";
}

/** Follows the word's name. */
function Use({ word: { use, becomes } }: { word: WordView }) {
  if (becomes !== null) {
    return (
      <>
        is about to become <code translate={false}>{becomes}</code>
      </>
    );
  }
  const phrases = {
    typed: "takes what you type",
    written: "is about to be written",
    read: "is read by this statement",
  };
  return use && <>{phrases[use]}</>;
}

function LetGo() {
  const { setup } = useInspector();
  const letGo = () => {
    focusStep();
    void setup.chooseWord(null);
  };
  return (
    <Tool label="Let go, and follow the statement" icon={X} class="quiet let-go" onClick={letGo}>
      Let go
    </Tool>
  );
}

function About({ word: { address, scope, type, aliases, string } }: { word: WordView }) {
  const about = [
    scope && `${type} in ${scopeName(scope)}`,
    aliases.length > 0 && `${string ? "this word also has" : "also"} ${aliases.join(", ")}`,
    `address ${octalAddress(address)}`,
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <p class="about muted" title={about}>
      {about}
    </p>
  );
}

function WordTools({ watched }: { watched: boolean }) {
  const { moves, setup } = useInspector();
  return (
    <div class="word-tools">
      <Tool label="Last writer: go to it" icon={Undo2} onClick={() => moves.goToWriter()}>
        Last writer
      </Tool>
      <Tool
        label="Watch: stop when it is written"
        icon={Eye}
        pressed={watched}
        onClick={once(() => setup.send((python) => python.toggle_watchpoint()))}
      >
        Watch
      </Tool>
    </div>
  );
}

export function WordCard() {
  const focused = useSignal<Reading | null>(null);
  const { state, moves } = useInspector();
  const { view, layout, program } = state;
  const word = view.value?.word;
  if (!word) return <section class="word waiting muted">Reading the source…</section>;
  if (program.value?.scopes.length === 0 && !word.chosen) {
    return <section class="word muted">This program has no variables.</section>;
  }
  const [more, { string }] = [layout.more.value, word];
  const empty = word.use === "typed" && word.readings.decimal === "0" && !word.chosen && !more;
  return (
    <section
      class="word"
      aria-label="Word"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        const staysInside = relatedTarget instanceof Node && currentTarget.contains(relatedTarget);
        if (!staysInside) focused.value = null;
      }}
    >
      <header>
        <h2 translate={false}>{word.name}</h2>
        <span class="use muted">
          <Use word={word} />
        </span>
        <MoveTo word={word} />
        {word.chosen && <LetGo />}
        {more && <WordTools watched={word.watched} />}
      </header>
      <div class="word-notes" hidden={empty}>
        <WordMeaning word={word} />
        <About word={word} />
      </div>
      {string && !empty && <StringRow string={string} shown={word.address} />}
      {empty ? (
        <p class="empty-word muted">Type something, and see it here as 36 bits.</p>
      ) : (
        <BitRow word={word} form={focused.value ?? likeliestReading(word)} />
      )}
      {more && (
        <div class="readings">
          {string?.text != null && (
            <ReadingField
              isString
              reading={string.text}
              label="String"
              onEnter={(typed) => moves.changeString(string, typed)}
              onFocus={() => {
                focused.value = "text";
              }}
            />
          )}
          {READINGS.map(([form, label]) => (
            <ReadingField
              key={form}
              reading={word.readings[form]}
              label={label}
              onEnter={(typed) => moves.changeWord(word.address, typed, form)}
              onFocus={() => {
                focused.value = form;
              }}
            />
          ))}
        </div>
      )}
    </section>
  );
}
