import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { WaysIn } from "../app/WaysIn";
import { useController } from "../game/context";
import { backToGame, Dialog } from "./Dialog";

/** Each row shows those of its words that the program knows. */
const COMMANDS = [
  ["NORTH, N, SW, UP, IN", "Go that way. The name of a place nearby often works too."],
  ["LOOK", "Describe this place again."],
  ["TAKE, DROP", "Pick a thing up, or put it down. Name it too, as in TAKE KEYS."],
  ["INVENTORY", "List what you carry."],
  ["OPEN, USE, READ, EAT, WAVE", "Try whatever seems sensible, with the name of a thing."],
];

/** With plain English. A word that the program knows does what the program says, and is left out. */
const SHELL_WORDS = [
  ["HINT", "Get a nudge from the Guide, and more only if you ask."],
  ["UNDO", "Take back a turn."],
  ["EXITS", "List the ways that you have been told of, or have tried."],
  ["MAP", "Open the map."],
  ["AGAIN, G", "Repeat the last command."],
  ["RESTART", "Start a new game. This one stays under Saves."],
];

const TOOLS = [
  ["Guide", "Hints for where you stand, your progress, and whether you can still win."],
  ["Why", "Click a printed line to see what decided it. Odds shows what else the dice could give."],
  ["Inspector", "Step through the FORTRAN, forwards and back, down to the bit."],
  [
    "Tours",
    "Under “See how it works”. Take a short lesson, or chain moments of your own into one.",
  ],
  ["Map", "It draws itself as you explore. Choose a room to walk there."],
  ["Programs", "Play the historic versions, compare any two, or write your own."],
  ["Share", "Get a link to this very moment, or the code to embed it in your own page."],
];

const KEYS = [
  ["↑ ↓", "Recall what you typed before."],
  ["Tab", "Finish a word that you have met."],
  ["PgUp PgDn", "Scroll the paper."],
  ["Esc", "Stop a program that is running."],
];

export function HelpDialog() {
  return (
    <Dialog title="Help">
      <p>
        Colossal Cave, the first adventure game, runs here in FORTRAN. You can stop it, ask it why,
        and change it.
      </p>
      <WaysIn onPlay={backToGame} onMake={backToGame} />
      <h3>How to play</h3>
      <HowToPlay />
      <p>
        Read closely, pick up what you find, and do not expect a passage to lead back the way it
        came. If you get stuck, try the <strong>Guide</strong>. You can’t break anything:{" "}
        <strong>Undo</strong> takes back any move, and every turn is saved in this browser.
      </p>
      <h3>Look inside</h3>
      <Terms terms={TOOLS} />
      <h3>Keys</h3>
      <Terms terms={KEYS} typed />
      <p class="muted">
        Adventure is by Will Crowther and Don Woods. This page runs on Pyodide and other free
        software: see the{" "}
        <a href="notices.txt" target="_blank" rel="noopener">
          licences
        </a>
        .
      </p>
    </Dialog>
  );
}

function HowToPlay() {
  const controller = useController();
  const english = controller.usesEnglish();
  const known = useKnownWords([...COMMANDS, ...SHELL_WORDS].flatMap(([term]) => wordsOf(term)));
  return (
    <>
      <p>
        The game tells you where you are. You say what to do and press Enter, and it tells you what
        happened. Answer its questions with YES or NO.
      </p>
      <Terms terms={only(COMMANDS, (word) => known?.includes(word) ?? true)} typed />
      {english ? (
        <>
          <p>
            <strong>Plain English is on.</strong> Write <kbd>pick up the keys</kbd>,{" "}
            <kbd>x keys</kbd>, <kbd>take all</kbd>, or <kbd>take keys. go west</kbd>.{" "}
            {!controller.game.value?.program.isWorld && "Settings turns it off. "}It also adds:
          </p>
          <Terms terms={only(SHELL_WORDS, (word) => !known?.includes(word))} typed />
        </>
      ) : (
        <p>
          {controller.game.value?.status?.readsSentences ? (
            <>
              This game reads sentences, such as <kbd>put the book on the table</kbd>. Plain
              English, in Settings, adds words such as UNDO.
            </>
          ) : (
            <>
              The caves read <strong>one or two words</strong>. Plain English, in Settings, adds
              sentences and words such as UNDO and HINT.
            </>
          )}
        </p>
      )}
      <p>
        To play without typing, use the pad (in Settings, and on by default on a phone). Tap a word
        on the paper, or a thing that you carry, for what you can do with it.
      </p>
    </>
  );
}

/** Null until Python has answered, or if the program's words are not known. */
function useKnownWords(words: string[]): readonly string[] | null {
  const { python, game } = useController();
  const known = useSignal<readonly string[] | null>(null);
  const program = game.value?.program.hash;
  useLayoutEffect(() => {
    if (!program) return;
    python.touch.known({ words }).then(
      (answer) => {
        known.value = answer;
      },
      () => {}, // every word is shown
    );
  }, [program]);
  return known.value;
}

const wordsOf = (term = "") => term.split(", ");

function only(terms: string[][], keeps: (word: string) => boolean): string[][] {
  return terms
    .map(([term, meaning = ""]) => [wordsOf(term).filter(keeps).join(", "), meaning])
    .filter(([term]) => term);
}

function Terms(props: { terms: string[][]; typed?: boolean }) {
  return (
    <dl class={props.typed ? "terms" : "terms short"}>
      {props.terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{props.typed ? <kbd translate={false}>{term}</kbd> : <strong>{term}</strong>}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
