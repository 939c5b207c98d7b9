/** The call stack, and the history of the chosen word. */
import { useInspector } from "../context";
import { placeName, unitName } from "../format";
import { Value } from "../Value";
import { TermName } from "./Statement";

export function Calls() {
  const { state } = useInspector();
  const tab = state.view.value?.tab;
  return (
    <ol class="entries calls" aria-label="Call stack" translate={false}>
      {tab?.kind === "calls" &&
        tab.frames.map((frame) => (
          <li key={frame.unit}>
            <button type="button" class="entry" onClick={() => state.selectLine(frame)}>
              <code class="name">{unitName(frame.unit)}</code>
              <code class="grow clipped">{frame.text}</code>
              <span class="muted">
                {frame.file}:{frame.line}
              </span>
            </button>
            {(frame.section ?? frame.about) && (
              <p class="arguments muted" translate>
                {frame.section ?? frame.about}
              </p>
            )}
            {frame.arguments.length > 0 && (
              <p class="arguments">
                {frame.arguments.map((argument) => (
                  <span key={argument.text} class="argument">
                    <TermName term={argument} /> = <Value of={argument} />
                  </span>
                ))}
              </p>
            )}
          </li>
        ))}
    </ol>
  );
}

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
