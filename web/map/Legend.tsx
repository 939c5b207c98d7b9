/** What the marks mean, and the keys. */
import type { ComponentChildren } from "preact";
import { Arrow, Climb, Letter, MagicWord } from "./PassageMark";
import { Tag } from "./StubMark";
import { Token } from "./Tokens";

const MIDDLE = { x: 30, y: 11 };
const TAGS = [
  ["untried", "?", "An exit to try"],
  ["blocked", "×", "Blocked"],
  ["loop", "↺", "Leads back here"],
  ["maze", "#2", "To that room of a maze"],
] as const;

export function Legend({ spoilers }: { spoilers: boolean }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
    <section id="map-legend" class="map-legend" aria-label="Key to the map" tabIndex={0}>
      <ul>
        <Entry text="Both ways">
          <path class="map-line" d="M2,11H58" />
        </Entry>
        <Entry text="Walked one way">
          <path class="map-line" d="M2,11H50" />
          <Arrow port={{ at: { x: 59, y: 11 }, out: { x: -1, y: 0 } }} />
        </Entry>
        <Entry text="Up, down">
          <path class="map-line climb" d="M9,11H51" />
          <Climb at={{ x: 9, y: 11 }} climb={1} />
          <Climb at={{ x: 51, y: 11 }} climb={-1} />
        </Entry>
        <Entry text="Unreliable">
          <path class="map-line unreliable" d="M2,11H58" />
        </Entry>
        <Entry text="A magic word">
          <MagicWord at={MIDDLE} word="WORD" />
        </Entry>
        <Entry text="Goes on at this letter">
          <path class="map-line" d="M2,11H50" />
          <Letter at={{ x: 50, y: 11 }} letter="a" />
        </Entry>
        {!spoilers &&
          TAGS.map(([kind, label, text]) => (
            <Entry key={kind} text={text}>
              <Tag at={MIDDLE} {...{ kind, label }} />
            </Entry>
          ))}
        {spoilers && (
          <>
            <Entry text="Not visited">
              <g class="map-place unvisited">
                <rect class="map-frame" x={12} y={2} width={36} height={18} rx={4} />
              </g>
            </Entry>
            <Entry text="Another character">
              <g transform="translate(30,11)">
                <Token figure={{ mark: "1", isPlayer: false, chasing: false }} />
              </g>
            </Entry>
            <Entry text="One who follows you">
              <g transform="translate(30,11)">
                <Token figure={{ mark: "1", isPlayer: false, chasing: true }} />
              </g>
            </Entry>
          </>
        )}
      </ul>
      <p>
        Choose a room {spoilers ? "for its things and exits" : "to walk there, or a ? to try it"}.
        Drag to pan; scroll or pinch to zoom.{" "}
        <span class="map-keyboard">
          By keyboard: arrows pick a room, <kbd>Enter</kbd> chooses it, <kbd>F2</kbd> takes a note,{" "}
          <kbd>Esc</kbd> stops, <kbd>Shift</kbd> and arrows pan, <kbd>+</kbd> <kbd>-</kbd>{" "}
          <kbd>0</kbd> zoom.
        </span>
      </p>
    </section>
  );
}

function Entry({ text, children }: { text: string; children: ComponentChildren }) {
  return (
    <li>
      <svg width={60} height={22} aria-hidden="true">
        {children}
      </svg>
      {text}
    </li>
  );
}
