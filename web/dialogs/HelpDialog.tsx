import { WaysIn } from "../app/WaysIn";
import { backToGame, Dialog } from "./Dialog";

const COMMANDS = [
  ["NORTH, N, SW, UP, IN", "Go that way. The name of a place nearby often works too."],
  ["LOOK", "Describe this place again."],
  ["TAKE LAMP, DROP FOOD", "Pick a thing up, or put it down."],
  ["INVENTORY", "List what you carry."],
  ["OPEN, READ, EAT, THROW…", "Try whatever seems sensible, with the name of a thing."],
];

const TOOLS = [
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
      <p>
        The game tells you where you are. You answer with <strong>one or two words</strong> and
        press Enter, and it tells you what happened. Answer its questions with YES or NO.
      </p>
      <Terms terms={COMMANDS} typed />
      <p>
        Somewhere nearby is a cave, with treasure in it. Read closely, pick up what you find, and do
        not expect a passage to lead back the way it came. You can’t break anything:{" "}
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
