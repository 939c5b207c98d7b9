/** Beneath the editor: what is wrong with the draft. */
import { diagnostics, draft } from "./playground";
import { note, showLine } from "./state";

export function Problems() {
  const found = diagnostics.value;
  const errors = found?.filter(({ severity }) => severity === "error").length ?? 0;
  const copy = draft.value?.base ? "You are editing a copy. " : "";
  let summary = `${copy}Run starts it as a new saved game, which you can share.`;
  if (errors) summary = `${errors} ${errors === 1 ? "error" : "errors"} to mend before it can run.`;
  return (
    <section class="problems" aria-label="Problems">
      <p class={errors ? "trouble" : "muted"}>{found ? summary : "Checking…"}</p>
      {note.value?.trouble && <p class="trouble">{note.value.text}</p>}
      <ul class="entries">
        {found?.map((problem) => (
          <li key={problem}>
            <button type="button" class="entry" onClick={() => showLine(problem, true)}>
              <code class="muted">
                {problem.file}
                {problem.line > 0 && `:${problem.line}`}
              </code>
              <span class="grow">
                <b class={problem.severity}>{problem.severity}</b> {problem.message}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
