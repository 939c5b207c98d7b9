/** The list of routines, in the source's bar. */
import { useInspector } from "../context";

export function Outline() {
  const { state } = useInspector();
  const headings = state.outline.value ?? [];
  return (
    <select
      aria-label="Outline of routines"
      onChange={({ currentTarget }) => {
        const heading = headings.find(({ name }) => name === currentTarget.value);
        if (heading) state.selectLine(heading);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.value = "";
      }}
    >
      <option value="">Routines</option>
      {[...new Set(headings.map((heading) => heading.file))].map((name) => (
        <optgroup key={name} label={name} translate={false}>
          {headings.map(
            (each) => each.file === name && <option key={each.name}>{each.name}</option>,
          )}
        </optgroup>
      ))}
    </select>
  );
}
