/** A disk file, with the record that was last read or written. */
import { useInspector } from "../context";
import { LongList } from "./LongList";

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
            <span class="value">{record}</span>
          </>
        )}
      </LongList>
    </>
  );
}
