/** The list of routines and their titled sections, in the source's bar. */
import { useInspector } from "../context";
import { unitName } from "../format";

const INDENT = "\u2003";

export function Outline() {
  const { state } = useInspector();
  const headings = state.outline.value ?? [];
  return (
    <select
      aria-label="Outline of routines"
      onChange={({ currentTarget: { value } }) => {
        const heading = value && headings[Number(value)];
        if (heading) state.selectLine(heading);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.value = "";
      }}
    >
      <option value="">Outline</option>
      {[...new Set(headings.map((heading) => heading.file))].map((file) => (
        <optgroup key={file} label={file} translate={false}>
          {headings.map(
            (each, index) =>
              each.file === file && (
                <option value={index}>
                  {each.isSection ? INDENT + each.name : unitName(each.name)}
                </option>
              ),
          )}
        </optgroup>
      ))}
    </select>
  );
}
