/** A disk file, with the record that was last read or written. */
import { codeOfPicture, controlName, FORM_FEED } from "../../control-characters";
import { useInspector } from "../context";
import { LongList } from "./LongList";

/** The characters of a record, with each control character drawn apart from the rest. */
function Record({ text }: { text: string }) {
  const parts = text.split(/([␀-␡])/).map((part) => {
    const code = codeOfPicture(part);
    if (code === null) return part;
    if (code === FORM_FEED) return <span class="page-break">page break</span>;
    return <span class="control">{controlName(code)}</span>;
  });
  return <span class="value record">{parts}</span>;
}

export function Tape() {
  const { state, moves } = useInspector();
  const contents = state.view.value?.tab;
  if (contents?.kind !== "tape") return null;
  const { names, file } = contents;
  if (!file) return <p class="hint">The program has used no disk file so far.</p>;
  const place =
    file.unit === null
      ? "Closed"
      : `Unit ${file.unit}, ${file.line ? `after record ${file.line}` : "at the start"} of ${file.lines}`;
  return (
    <>
      <div class="tab-bar">
        <select
          aria-label="Disk file"
          translate={false}
          value={file.name}
          onChange={({ currentTarget }) => {
            state.changeListWindow({ file: currentTarget.value });
          }}
        >
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="grow muted">{place}</span>
        <button type="button" onClick={() => moves.goToRead()}>
          Back to the last READ
        </button>
      </div>
      <LongList
        label="Records"
        total={file.lines}
        slice={contents}
        follow={Math.max(file.line - 1, 0)}
        isChosen={(_, index) => index === file.line - 1}
      >
        {(record, index) => (
          <>
            <span class="record-number muted">
              {file.unit !== null && index === file.line ? "next" : index + 1}
            </span>
            <Record text={record} />
          </>
        )}
      </LongList>
    </>
  );
}
