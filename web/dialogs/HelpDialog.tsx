import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useScreen } from "../app/screen";
import { useController } from "../game/context";
import { DEFAULT_PROGRAM } from "../game/tab";
import { settings, touchScreen } from "../settings";
import { Dialog } from "./Dialog";

/** Each row shows those of its words that the program knows. */
const COMMANDS = [
  ["NORTH, N, SW, UP, IN", "Go that way. The name of a place nearby often works too."],
  ["LOOK", "Describe this place again."],
  ["TAKE, DROP", "Pick a thing up or put it down, as in TAKE KEYS."],
  ["INVENTORY", "List what you carry."],
  ["OPEN, USE, READ, EAT, WAVE", "Try whatever seems sensible, with the name of a thing."],
];

/** With plain English. A word that the program knows does what the program says, and is left out. */
const SHELL_WORDS = [
  ["EXITS", "List the ways that you know of from here."],
  ["AGAIN, G", "Repeat the last command."],
  ["HINT, MAP, UNDO, RESTART", "Use these in place of the buttons."],
];

export function HelpDialog() {
  const screen = useScreen();
  const isCave = useController().gameInSight.value?.program.name === DEFAULT_PROGRAM;
  return (
    <Dialog title="Help">
      {isCave && <p>Find the cave, explore it, and bring its treasures back to the building.</p>}
      <HowToPlay />
      <p>
        Read closely, pick up what you find, and do not expect a passage to lead back the way it
        came. The <strong>Guide</strong> has hints, and the <strong>Map</strong> draws itself.{" "}
        <strong>Undo</strong> takes back any move, even a fatal one. Every turn is saved in this
        browser.
      </p>
      <div class="dialog-foot">
        <p>
          The game is a FORTRAN program. {touchScreen.matches ? "Tap" : "Click"} a printed line to
          ask why it was printed.
        </p>
        <button type="button" onClick={() => screen.openDialog("tours")}>
          See how it works
        </button>
      </div>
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
  const terms = [
    ...only(COMMANDS, (word) => known?.includes(word) ?? true),
    ...only(english ? SHELL_WORDS : [], (word) => !known?.includes(word)),
  ];
  return (
    <>
      <p>
        The game tells you where you are, and you say what to do.{" "}
        {english ? (
          <>
            Plain English is on, so you can write <kbd>pick up the keys</kbd> or <kbd>take all</kbd>
            .
          </>
        ) : controller.game.value?.status?.readsSentences ? (
          "This game reads whole sentences."
        ) : (
          "This game reads one or two words, unless you turn on Plain English in Settings."
        )}{" "}
        {settings.value.compass && "You can also tap a button, or any printed word."}
      </p>
      <dl class="terms">
        {terms.map(([term, meaning]) => (
          <div key={term}>
            <dt>
              <kbd translate={false}>{term}</kbd>
            </dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      {!touchScreen.matches && <p>↑ recalls a line, and Tab finishes a word that you have met.</p>}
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
