import { Dialog } from "./Dialog";

const COMMANDS = [
  ["NORTH, N, SW, UP, IN", "Go that way. The name of a place nearby often works too."],
  ["LOOK", "Describe this place again."],
  ["TAKE LAMP, DROP FOOD", "Pick a thing up, or put it down."],
  ["INVENTORY", "List what you carry."],
  ["OPEN, READ, EAT, THROW…", "Try whatever seems sensible, with the name of a thing."],
];

const KEYS = [
  ["↑ ↓", "Recall what you typed before."],
  ["Tab", "Finish a word that you have met."],
  ["PgUp PgDn", "Scroll the paper."],
  ["Esc", "Stop a program that is running."],
];

export function HelpDialog() {
  return (
    <Dialog title="How to play">
      <p>
        The game tells you where you are. You answer with <strong>one or two words</strong> and
        press Enter, and it tells you what happened. Answer its questions with YES or NO.
      </p>
      <Terms terms={COMMANDS} />
      <p>
        Somewhere nearby is a cave, with treasure in it. Read closely, pick up what you find, and do
        not expect a passage to lead back the way it came.
      </p>
      <p>
        You can’t break anything. <strong>Undo</strong> takes back any move, even a fatal one, and
        every turn is saved in this browser. <strong>Share</strong> makes a link to this very
        moment, the <strong>Map</strong> draws itself as you explore, and the{" "}
        <strong>Inspector</strong> shows the FORTRAN that is answering you.
      </p>
      <h3>Keys</h3>
      <Terms terms={KEYS} />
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

function Terms(props: { terms: string[][] }) {
  return (
    <dl class="terms">
      {props.terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>
            <kbd translate={false}>{term}</kbd>
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}
