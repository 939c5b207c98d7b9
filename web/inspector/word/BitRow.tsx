/** A word's 36 bits, grouped as one of its readings groups them. A click flips one. */
import { useSignal } from "@preact/signals";
import { codeOfPicture, controlName } from "../../control-characters";
import type { Form } from "../../protocol/inspector";
import type { WordView } from "../../protocol/inspector_types";
import { useInspector } from "../context";

export type Reading = Exclude<Form, "bits">;

const BITS = 36;

interface Field {
  readonly bits: number;
  readonly caption: string;
  /** The caption is the field's name, and not its value. */
  readonly minor?: boolean;
}

function nameOfUnprinted(character: string): string | undefined {
  const code = codeOfPicture(character);
  if (code === null) return character === " " ? "blank" : undefined;
  return code === 0 ? "·" : controlName(code);
}

function fieldsOf(form: Reading, { readings, value }: WordView): Field[] {
  const named = (bits: number, caption: string) => ({ bits, caption, minor: true });
  const each = (bits: number, captions: Iterable<string>) =>
    [...captions].map((caption) => {
      const name = nameOfUnprinted(caption);
      return name ? named(bits, name) : { bits, caption };
    });
  switch (form) {
    case "text":
      return [...each(7, readings.text), named(1, "")];
    case "octal":
      return each(3, readings.octal);
    case "sixbit":
      return each(6, readings.sixbit);
    case "halves":
      return each(18, readings.halves.split(",,"));
    case "decimal":
      return [
        named(1, "±"),
        { bits: 35, caption: value.startsWith(".") ? value : readings.decimal },
      ];
    case "real":
      return [named(1, "±"), named(8, "exponent"), named(27, `fraction of ${readings.real}`)];
  }
}

export function BitRow({ word, form }: { word: WordView; form: Reading }) {
  const { address, readings, bitsBefore, bitsAfter } = word;
  const { moves } = useInspector();
  const active = useSignal(0);

  const flips = (bit: number) => bitsAfter !== null && bitsAfter[bit] !== readings.bits[bit];

  function flip(bit: number) {
    active.value = bit;
    const bits = [...readings.bits].with(bit, readings.bits[bit] === "1" ? "0" : "1");
    void moves.changeWord(address, bits.join(""), "bits");
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowLeft: -1, ArrowRight: 1, Home: -BITS, End: BITS }[event.key];
    if (step) active.value = Math.max(0, Math.min(BITS - 1, active.value + step));
    else if (event.key === " ") flip(active.value);
    else return;
    event.preventDefault();
  }

  let next = 0;
  return (
    <div
      class="bit-row"
      translate={false}
      role="listbox"
      tabIndex={0}
      aria-label="Bits. Space flips one"
      aria-orientation="horizontal"
      aria-multiselectable="true"
      aria-activedescendant={`bit-${active.value}`}
      onKeyDown={onKeyDown}
    >
      {fieldsOf(form, word).map(({ bits, caption, minor }) => (
        <div key={next} class={minor ? "field minor" : "field"} style={{ flexGrow: bits }}>
          <div class="cells">
            {Array.from({ length: bits }, () => next++).map((bit) => (
              // biome-ignore lint/a11y: the list takes the focus and the keys
              <span
                key={bit}
                id={`bit-${bit}`}
                role="option"
                aria-label={`Bit ${bit}: ${readings.bits[bit]}`}
                aria-selected={readings.bits[bit] === "1"}
                title={`Bit ${bit}${flips(bit) ? ", which the statement is about to flip" : ""}. Click to flip it`}
                data-active={bit === active.value}
                data-changed={readings.bits[bit] !== bitsBefore[bit]}
                data-flipping={flips(bit)}
                onClick={() => flip(bit)}
              >
                {readings.bits[bit]}
              </span>
            ))}
          </div>
          <div class="caption" aria-hidden="true">
            {caption}
          </div>
        </div>
      ))}
    </div>
  );
}
