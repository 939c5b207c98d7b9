/** Breakpoints with their conditions, and watchpoints. */
import { Trash2, X } from "lucide-preact";
import { cursor, say, view, visit } from "../state";
import { Tool } from "../Tool";
import { adjust, chooseWord, toggleBreakpoint } from "../words";
import { Ask } from "./Ask";

export function Stops() {
  const { breakpoints = [], watchpoints = [] } = view.value ?? {};
  return (
    <>
      <div class="tab-bar">
        <button
          type="button"
          title="Set or clear a breakpoint (F9)"
          onClick={() =>
            cursor.value
              ? toggleBreakpoint(cursor.value)
              : say({ text: "Click a line of the source first." })
          }
        >
          Break at the chosen line
        </button>
        {breakpoints.length + watchpoints.length > 1 && (
          <Tool label="Clear all the stops" icon={Trash2} onClick={() => adjust("clear_stops")} />
        )}
        <Ask
          label="Variable or array to watch"
          example="A variable or an array"
          verb="Watch"
          onAnswer={(word) => adjust("set_watchpoint", { word })}
        />
      </div>
      <ul class="entries stops" aria-label="Stops">
        {breakpoints.map(({ file, line, condition }) => (
          <li key={`${file}:${line}`}>
            <button type="button" class="link term" onClick={() => visit({ file, line })}>
              {file}:{line}
            </button>
            <input
              class="grow"
              aria-label={`Condition at ${file}:${line}`}
              placeholder="Always, or only if: LOC.EQ.19"
              autocomplete="off"
              autocapitalize="characters"
              spellcheck={false}
              defaultValue={condition}
              onChange={async ({ currentTarget: field }) => {
                const taken = await adjust("set_breakpoint", {
                  file,
                  line,
                  condition: field.value,
                });
                field.ariaInvalid = String(!taken);
              }}
            />
            <Tool
              label={`Clear the breakpoint at ${file}:${line}`}
              icon={X}
              onClick={() => toggleBreakpoint({ file, line })}
            />
          </li>
        ))}
        {watchpoints.map(({ name, address, words }) => (
          <li key={`${address} ${words}`}>
            <button type="button" class="link term" onClick={() => chooseWord(address)}>
              {name}
            </button>
            <span class="grow muted">
              Stops when {words > 1 ? `any of its ${words} words` : "it"} is written
            </span>
            <Tool
              label={`Stop watching ${name}`}
              icon={X}
              onClick={() => adjust("clear_watchpoint", { address, words })}
            />
          </li>
        ))}
      </ul>
      {breakpoints.length + watchpoints.length === 0 && (
        <p class="hint">
          Click a line’s number to stop there. Stops work on the lines that you type, in a new game,
          and when you run back.
        </p>
      )}
    </>
  );
}
