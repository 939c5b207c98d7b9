/** Beneath the editor: what is wrong with the draft, and the other drafts. */
import { useInspector } from "./context";
import type { ProgramDraft } from "./program-drafts";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function draftLabel({ base, changes, changed }: ProgramDraft): string {
  const files = Object.keys(changes).join(", ");
  const name = base === null ? files : `Copy with changes to ${files}`;
  // A draft of version 1 has no date.
  return changed ? `${name} (${WHEN.format(changed)})` : name;
}

function OtherDrafts() {
  const { playground } = useInspector();
  const drafts = playground.drafts.value.filter(
    ({ id }) => id !== playground.editor.value?.draft?.id,
  );
  if (drafts.length === 0) return null;
  return (
    <select
      aria-label="Other drafts"
      onChange={({ currentTarget }) => {
        const chosen = drafts.find(({ id }) => id === currentTarget.value);
        currentTarget.value = "";
        if (chosen) playground.editDraft(chosen);
      }}
    >
      <option value="">Other drafts ({drafts.length})</option>
      {drafts.map((draft) => (
        <option key={draft.id} value={draft.id}>
          {draftLabel(draft)}
        </option>
      ))}
    </select>
  );
}

export function Problems() {
  const { state, playground } = useInspector();
  const [found, message] = [playground.problems.value, state.message.value];
  const errors = found?.filter(({ severity }) => severity === "error").length ?? 0;
  const copy = playground.editor.value?.original ? "You are editing a copy. " : "";
  let summary = `${copy}Run starts it as a new saved game, which you can share.`;
  if (errors)
    summary = `${errors} ${errors === 1 ? "error" : "errors"} to correct before it can run.`;
  return (
    <section class="problems" aria-label="Problems">
      <header>
        <p class={errors ? "error" : "muted"}>{found ? summary : "Checking…"}</p>
        <OtherDrafts />
      </header>
      {message?.isError && <p class="error">{message.text}</p>}
      {playground.store.refused.value && (
        <p class="error">
          This browser would not store the draft. Run it to keep it among the saves.
        </p>
      )}
      <ul class="entries">
        {found?.map((problem) => (
          <li key={problem}>
            <button type="button" class="entry" onClick={() => state.scrollTo(problem, true)}>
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
