/** Which FORTRAN a program is read as: beside the source, and as a choice in the editor. */
import type { DialectView } from "../protocol/inspector_types";
import { useInspector } from "./context";

/** As `DIALECTS` in `rules.py`. */
const DIALECTS: Readonly<Record<string, string>> = {
  f66: "DEC’s FORTRAN IV",
  f40: "the FORTRAN IV of DEC’s older compiler",
  f77: "FORTRAN 77",
};

export function describeDialect({ name, reason }: DialectView): string {
  return `It is read as ${DIALECTS[name]} (${name})${reason && `, since ${reason}`}.`;
}

export function DialectInForce() {
  const { state } = useInspector();
  const dialect = state.program.value?.dialect;
  if (!dialect) return null;
  const text = describeDialect(dialect);
  return (
    <button
      type="button"
      class="tool quiet dialect"
      aria-label={`Dialect: ${dialect.name}`}
      title={text}
      onClick={() => state.showMessage({ text })}
    >
      {dialect.name}
    </button>
  );
}

export function DialectChoice() {
  const { playground } = useInspector();
  const { dialect, original } = playground.editor.value ?? {};
  const chosen = dialect ?? original?.dialect ?? "";
  const inForce = chosen === "" && playground.dialect.value?.name;
  return (
    <select
      aria-label="Dialect"
      title="Which FORTRAN it is read as"
      value={chosen}
      onChange={({ currentTarget }) => playground.chooseDialect(currentTarget.value)}
    >
      <option value="">{inForce ? `Automatic (${inForce})` : "Automatic"}</option>
      {Object.entries(DIALECTS).map(([name, about]) => (
        <option key={name} value={name} title={about}>
          {name}
        </option>
      ))}
    </select>
  );
}
