/** Breakpoints with their conditions, and watchpoints. */
import { Trash2, X } from "lucide-preact";
import { useInspector } from "../context";
import { Tool } from "../Tool";
import { ExpressionForm } from "./ExpressionForm";

/** As `MAX_EXPRESSION` in `symbols.py`. */
const MAX_CONDITION = 300;

export function Stops() {
  const { state, setup } = useInspector();
  const { view } = state;
  const { watchpoints = [] } = view.value ?? {};
  const breakpoints = view.value?.breakpoints.filter(({ isWritten }) => !isWritten) ?? [];
  return (
    <>
      <div class="tab-bar">
        {breakpoints.length + watchpoints.length > 1 && (
          <Tool
            label="Clear all the stops"
            icon={Trash2}
            onClick={() => setup.send((python) => python.clear_stops())}
          />
        )}
        <ExpressionForm
          label="Variable or array to watch"
          example="A variable or an array"
          verb="Watch"
          onSubmit={(word) => setup.send((python) => python.set_watchpoint({ word }))}
        />
      </div>
      <ul class="entries stops" aria-label="Stops">
        {breakpoints.map(({ file, line, condition, error }) => (
          <li key={`${file}:${line}`}>
            <button
              type="button"
              class="link term"
              translate={false}
              onClick={() => state.selectLine({ file, line })}
            >
              {file}:{line}
            </button>
            <input
              class="grow"
              aria-label={`Condition at ${file}:${line}`}
              placeholder="Always, or only if: LOC.EQ.19"
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              maxLength={MAX_CONDITION}
              defaultValue={condition}
              aria-invalid={error !== null}
              title={error ?? undefined}
              onChange={({ currentTarget: { value } }) =>
                setup.send((python) => python.set_condition({ file, line, condition: value }))
              }
            />
            {error !== null && <span class="error">Off</span>}
            <Tool
              label={`Clear the breakpoint at ${file}:${line}`}
              icon={X}
              onClick={() => setup.toggleBreakpoint({ file, line })}
            />
          </li>
        ))}
        {watchpoints.map(({ name, address, character, words }, index) => (
          <li key={`${name} ${address}`}>
            <button
              type="button"
              class="link term"
              translate={false}
              onClick={() => setup.showWord(address, character)}
            >
              {name}
            </button>
            <span class="grow muted">
              Stops when {words > 1 && character === null ? `any of its ${words} words` : "it"} is
              written
            </span>
            <Tool
              label={`Stop watching ${name}`}
              icon={X}
              onClick={() => setup.send((python) => python.clear_watchpoint({ index }))}
            />
          </li>
        ))}
      </ul>
      {breakpoints.length + watchpoints.length === 0 && (
        <p class="hint">
          Click a line’s number, or press F9, to stop there. Stops work on the lines that you type,
          in a new game, and when you run back.
        </p>
      )}
    </>
  );
}
