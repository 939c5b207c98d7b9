/** A CHARACTER value in its words, five characters to each. Its neighbours' characters are faint. */
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StringView } from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { octalAddress } from "../format";

const CHARACTERS = 5;

const within = (at: number, range: readonly [number, number] | null) =>
  range !== null && range[0] <= at && at < range[1];

export function StringRow({ string, shown }: { string: StringView; shown: number }) {
  const { state, setup } = useInspector();
  const row = useRef<HTMLFieldSetElement>(null);
  const { own, used, words } = string;
  useLayoutEffect(() => {
    const word = row.current?.querySelector<HTMLElement>('[aria-pressed="true"]');
    if (!word || !row.current) return;
    const { scrollLeft, clientWidth } = row.current;
    const least = word.offsetLeft + word.offsetWidth - clientWidth;
    row.current.scrollLeft = Math.min(word.offsetLeft, Math.max(scrollLeft, least));
  }, [shown, own[0], state.layout.pane.value]);
  return (
    <fieldset ref={row} class="string-row" translate={false} aria-label="The string’s words">
      {words.map(({ address, text }) => {
        const start = CHARACTERS * address;
        const plain = text.replace(/[␀-␡]/g, "·");
        return (
          <button
            key={address}
            type="button"
            aria-pressed={address === shown}
            aria-label={`Word ${octalAddress(address)}: ${plain}`}
            title={`Word ${octalAddress(address)}`}
            onClick={() => setup.chooseWord(address, Math.max(start, own[0]))}
          >
            {[...plain].map((character, offset) => (
              <span data-own={within(start + offset, own)} data-used={within(start + offset, used)}>
                {character}
              </span>
            ))}
          </button>
        );
      })}
    </fieldset>
  );
}
