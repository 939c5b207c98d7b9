/** A value with what it stands for, such as `11 · Debris room`. */
import type { ElementView, ValueView } from "../protocol/inspector_types";
import "./value.css";

function Element({ of: { value, meaning } }: { of: ElementView }) {
  return (
    <>
      {value ?? "?"}
      {meaning && <span class="meaning"> · {meaning}</span>}
    </>
  );
}

/** A line may be too short for the meanings, so they are its title too. */
export function Value({ of, changed }: { of: ElementView | ValueView; changed?: boolean }) {
  const elements = "elements" in of && of.meaning ? of.elements : [];
  const shown =
    elements.length > 0 ? (
      [
        ...elements.map((each, index) => [index > 0 && ", ", <Element of={each} />]),
        of.value?.endsWith("…") && ", …",
      ]
    ) : (
      <Element of={of} />
    );
  return (
    <span class="value" translate={false} title={of.meaning ?? undefined}>
      {changed ? (
        <mark title="Changed">
          {shown}
          <span class="visually-hidden"> (changed)</span>
        </mark>
      ) : (
        shown
      )}
    </span>
  );
}
