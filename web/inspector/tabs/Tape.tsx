/** A disk file, with the record that is under the head. */
import { goToRead } from "../moves";
import { contentsOf, inSight } from "../state";
import { LongList } from "./LongList";

export function Tape() {
  const contents = contentsOf("tape");
  if (!contents) return null;
  const { names, reel } = contents;
  if (!reel) return <p class="hint">The program has used no disk file so far.</p>;
  const place =
    reel.unit === null
      ? "Closed"
      : `Unit ${reel.unit}, ${reel.line ? `after record ${reel.line}` : "at the start"} of ${reel.lines}`;
  return (
    <>
      <div class="tab-bar">
        <select
          aria-label="Disk file"
          value={reel.name}
          onChange={({ currentTarget }) => {
            inSight.value = { ...inSight.value, name: currentTarget.value };
          }}
        >
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span class="grow muted">{place}</span>
        <button type="button" onClick={goToRead}>
          Back to the last READ
        </button>
      </div>
      <LongList
        label="Records"
        total={reel.lines}
        slice={contents}
        follow={Math.max(reel.line - 1, 0)}
        isChosen={(_, index) => index === reel.line - 1}
      >
        {(record, index) => (
          <>
            <span class="record-number muted">
              {reel.unit !== null && index === reel.line ? "next" : index + 1}
            </span>
            <span class="value">{record}</span>
          </>
        )}
      </LongList>
    </>
  );
}
