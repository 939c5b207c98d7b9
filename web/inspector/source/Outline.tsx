/** The list in the source's bar: each file, with its routines and their titled sections. */
import { useSignal } from "@preact/signals";
import { useInspector } from "../context";
import { unitName } from "../format";

const INDENT = "\u2003";

export function Outline() {
  const { state, playground } = useInspector();
  const draft = playground.editor.value;
  const names = Object.keys((draft ?? state.program.value)?.files ?? {});
  const headings = (!draft && state.outline.value) || [];
  const ran = new Set(
    draft || names.length < 2 ? [] : state.shownHeat.value.map(({ file }) => file),
  );
  // A routine stays selected while the list has the focus, so that the arrow keys can go on from it.
  const picked = useSignal("");
  const headingOf = (value: string) =>
    headings.find(({ file, line }) => `${file}:${line}` === value);
  const isPicked = headingOf(picked.value)?.file === state.file.value;
  return (
    <select
      aria-label="File"
      translate={false}
      title={`Go to a file or a routine${ran.size ? ". A dot marks the files that run in this turn" : ""}`}
      value={isPicked ? picked.value : state.file.value}
      onChange={({ currentTarget: { value } }) => {
        const heading = headingOf(value);
        picked.value = value;
        if (heading) state.selectLine(heading);
        else state.file.value = value;
      }}
      onBlur={() => {
        picked.value = "";
      }}
    >
      {names.flatMap((name) => [
        <option key={name} value={name}>
          {ran.has(name) ? `${name} •` : name}
        </option>,
        ...headings
          .filter(({ file }) => file === name)
          .map((each) => (
            <option key={each} value={`${name}:${each.line}`}>
              {INDENT + (each.isSection ? INDENT + each.name : unitName(each.name))}
            </option>
          )),
      ])}
    </select>
  );
}
