/** The chosen word: its 36 bits, and each way to read them. Every one of them can be changed. */
import { useSignal } from "@preact/signals";
import { Eye, Pin, Undo2 } from "lucide-preact";
import type { Form } from "../../protocol/inspector";
import type { ReadingsView, WordView } from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { octalAddress, scopeName } from "../format";
import { Tool } from "../Tool";
import { MoveTo } from "./MoveTo";
import { WordMeaning } from "./WordMeaning";

const BITS = 36;
type Reading = Exclude<Form, "bits">;
const READINGS: readonly (readonly [form: Reading, label: string])[] = [
  ["text", "Text"],
  ["octal", "Octal"],
  ["decimal", "Decimal"],
  ["halves", "Half-words"],
  ["sixbit", "SIXBIT"],
  ["real", "Real"],
];

interface Field {
  readonly bits: number;
  readonly caption: string;
  /** The caption is the field's name, and not its value. */
  readonly minor?: boolean;
}

/** Python sends a control character as Unicode's picture of it, which is too small to read. */
function nameOfUnprinted(character: string): string | undefined {
  const code = character.charCodeAt(0) - "␀".charCodeAt(0);
  const control = code > 0 ? `^${String.fromCharCode(code + "@".charCodeAt(0))}` : undefined;
  return { " ": "blank", "␀": "·", "␡": "del" }[character] ?? control;
}

/** How a reading groups the bits. */
function fieldsOf(form: Reading, readings: ReadingsView): Field[] {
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
      return [named(1, "±"), named(35, "two’s complement")];
    case "real":
      return [named(1, "±"), named(8, "exponent"), named(27, "fraction")];
  }
}

function BitRow({ word, form }: { word: WordView; form: Reading }) {
  const { address, readings, bitsBefore } = word;
  const { moves } = useInspector();
  const active = useSignal(0);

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
      {fieldsOf(form, readings).map(({ bits, caption, minor }) => (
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
                title={`Bit ${bit}. Click to flip it`}
                data-active={bit === active.value}
                data-changed={readings.bits[bit] !== bitsBefore[bit]}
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

interface ReadingProps {
  readonly word: WordView;
  readonly form: Reading;
  readonly label: string;
  readonly onFocus: () => void;
}

function ReadingField({ word, form, label, onFocus }: ReadingProps) {
  const { moves } = useInspector();
  const typed = useSignal<string | null>(null);
  const reading = word.readings[form];
  // Few fonts have the pictures of control characters. The captions of the bits name them.
  const dotted = reading.replace(/[␀-␡]/g, "·");

  async function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter" && typed.value !== null)
      await moves.changeWord(word.address, typed.value, form);
    if (event.key === "Enter" || event.key === "Escape") typed.value = null;
  }

  return (
    <label>
      <span>{label}</span>
      <input
        value={typed.value ?? (dotted === reading ? reading : "")}
        placeholder={dotted}
        title="Type another value, and press Enter"
        autocomplete="off"
        autocapitalize="characters"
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

export function WordCard() {
  const grouping = useSignal<Reading>("text");
  const { state, moves, setup } = useInspector();
  const word = state.view.value?.word;
  if (!word) return <section class="word waiting muted">Reading the source…</section>;
  const { address, name, scope, type, aliases } = word;
  const about = [
    scope && `${type} in ${scopeName(scope)}`,
    aliases.length > 0 && `also ${aliases.join(", ")}`,
    `address ${octalAddress(address)}`,
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <section
      class="word"
      aria-label="Chosen word"
      onFocusOut={({ currentTarget, relatedTarget }) => {
        const staysInside = relatedTarget instanceof Node && currentTarget.contains(relatedTarget);
        if (!staysInside) grouping.value = "text";
      }}
    >
      <header>
        <h2 translate={false}>{name}</h2>
        <span class="about muted" title={about}>
          {about}
        </span>
        <Tool label="Last writer: go to it" icon={Undo2} onClick={() => moves.goToWriter()}>
          Last writer
        </Tool>
        <Tool
          label="Watch: stop when it is written"
          icon={Eye}
          pressed={setup.isWatched(address)}
          onClick={() => setup.toggleWatchpoint(address)}
        >
          Watch
        </Tool>
        <Tool
          label="Pin it above the variables"
          icon={Pin}
          onClick={() => setup.send((python) => python.pin_chosen())}
        />
      </header>
      <WordMeaning word={word} />
      <BitRow word={word} form={grouping.value} />
      <div class="readings" hidden={!state.layout.more.value}>
        {READINGS.map(([form, label]) => (
          <ReadingField
            key={form}
            word={word}
            form={form}
            label={label}
            onFocus={() => {
              grouping.value = form;
            }}
          />
        ))}
      </div>
      <MoveTo word={word} />
    </section>
  );
}
