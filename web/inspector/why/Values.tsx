/** What a statement read: its values, each of which may lead further back, and its dice. */
import { ChevronDown, Dice5 } from "lucide-preact";
import { once } from "../../double-clicks";
import type { DiceView, ValueView } from "../../protocol/why";

interface Props {
  readonly values: readonly ValueView[];
  /** The one whose trail is showing. */
  readonly open: ValueView | undefined;
  readonly onToggle: (value: ValueView) => void;
}

export function Values({ values, open, onToggle }: Props) {
  if (values.length === 0) return null;
  return (
    <div class="values">
      {values.map((value) => (
        <Chip key={value} value={value} isOpen={value === open} onToggle={onToggle} />
      ))}
    </div>
  );
}

/** The note on a LOGICAL says what it means when it is true. */
export function senseOf({ meaning, value, about }: ValueView): string | null {
  return meaning ?? (value === ".TRUE." ? about : null);
}

interface ChipProps extends Pick<Props, "onToggle"> {
  readonly value: ValueView;
  readonly isOpen: boolean;
}

function Chip({ value, isOpen, onToggle }: ChipProps) {
  const { number, text, subject, about, decisive, parts } = value;
  const sense = senseOf(value);
  const name = decisive ? "value-chip" : "value-chip idle";
  const contents = (
    <span>
      <code translate={false}>{text}</code>
      {subject && <span class="muted"> of {subject}</span>}
      <code translate={false}>
        {" = "}
        <b>{value.value}</b>
      </code>
      {sense && <span class="sense" title={sense}>{` · ${sense}`}</span>}
      {!decisive && <span class="visually-hidden"> (made no difference)</span>}
    </span>
  );
  if (number === null && parts.length === 0) return <span class={name}>{contents}</span>;
  return (
    <button
      type="button"
      class={name}
      title={[about, !decisive && "It made no difference here", "Where did it come from?"]
        .filter(Boolean)
        .join("\n")}
      aria-expanded={isOpen}
      onClick={once(() => onToggle(value))}
    >
      {contents}
      <ChevronDown class="icon" aria-hidden="true" />
    </button>
  );
}

/** The scale is every possible roll, with those that were needed filled in. */
export function Dice({ dice: { text, met, scale } }: { dice: DiceView }) {
  const [roll = 0, from = 0, to = 0] = scale ?? [];
  return (
    <p class="dice" data-met={met}>
      <Dice5 class="icon" role="img" aria-label="Dice" aria-hidden={false} />
      {text}
      {scale && <span class="scale" style={{ "--roll": roll, "--from": from, "--to": to }} />}
    </p>
  );
}
