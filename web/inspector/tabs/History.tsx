/** The stores into the word on show. */
import { useInspector } from "../context";
import { placeName } from "../format";
import { Value } from "../Value";

export function History() {
  const { state, moves } = useInspector();
  const { history, historyLimit, view } = state;
  const [writes, name] = [history.value, view.value?.word?.name];
  if (!writes) return <p class="hint">Replaying the game to find what wrote {name}…</p>;
  if (writes.length === 0) return <p class="hint">Nothing has written {name}: it was loaded so.</p>;
  return (
    <>
      <ol class="entries" aria-label={`What wrote ${name}, the latest first`}>
        {writes.map((write) => (
          <li key={write}>
            <button type="button" class="entry" onClick={() => moves.goToWrite(write)}>
              <span class="turn muted">Turn {write.position[0]}</span>
              <span class="written">
                <Value of={write.stored} />
              </span>
              <code class="grow clipped" translate={false}>
                {write.place?.text ?? "changed by hand"}
              </code>
              <span class="place muted">{write.place && placeName(write.place)}</span>
            </button>
          </li>
        ))}
      </ol>
      {writes.length === historyLimit.value && (
        <p class="hint">
          <button
            type="button"
            onClick={() => {
              historyLimit.value *= 4;
            }}
          >
            Look further back
          </button>
        </p>
      )}
    </>
  );
}
