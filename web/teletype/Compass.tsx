/** The commonest commands, a tap each. It offers every direction everywhere, so it hints at none. */
import { keepFocus } from "../dom";

// biome-ignore format: laid out as on the screen
const KEYS = [
  ["NW", "Northwest"], ["N", "North"], ["NE", "Northeast"], ["UP", "Up"], ["IN", "In"], ["YES", "Yes"],
  ["W", "West"], ["LOOK", "Look"], ["E", "East"], ["DOWN", "Down"], ["OUT", "Out"], ["NO", "No"],
  ["SW", "Southwest"], ["S", "South"], ["SE", "Southeast"], ["INVENTORY", "Inventory"],
] as const;

export function Compass({ enter }: { enter: (line: string) => void }) {
  return (
    <fieldset class="compass" aria-label="Compass" translate={false}>
      {KEYS.map(([word, name]) => (
        <button
          key={word}
          type="button"
          aria-label={word.length < name.length ? `${word}, ${name}` : name}
          onMouseDown={keepFocus}
          onClick={() => enter(word)}
        >
          {word}
        </button>
      ))}
    </fieldset>
  );
}
