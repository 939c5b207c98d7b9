/** Beneath the editor: the program's name and dialect, and what is wrong with it. */
import { useSignal } from "@preact/signals";
import { GitCompareArrows } from "lucide-preact";
import { useInspector } from "./context";
import { DialectChoice, describeDialect } from "./Dialect";

function Name() {
  const { playground } = useInspector();
  /** While it is being typed it may be empty, which a program's name never is. */
  const typed = useSignal<string | null>(null);
  return (
    <label>
      Name
      <input
        value={typed.value ?? playground.editor.value?.name}
        maxLength={80}
        onInput={({ currentTarget }) => {
          typed.value = currentTarget.value;
          playground.rename(currentTarget.value.trim());
        }}
        onBlur={() => {
          typed.value = null;
        }}
      />
    </label>
  );
}

export function Problems() {
  const { state, playground } = useInspector();
  const [found, message] = [playground.problems.value, state.message.value];
  const errors = found?.filter(({ severity }) => severity === "error").length ?? 0;
  const { base, original, draft } = playground.editor.value ?? {};
  const dialect = playground.dialect.value;
  const kept = draft ? "It is kept under Programs." : original ? "You are editing a copy." : "";
  let summary = `${kept} Run starts it as a new saved game, which you can share.`;
  if (errors)
    summary = `${errors} ${errors === 1 ? "error" : "errors"} to correct before it can run.`;
  return (
    <section class="problems" aria-label="Problems">
      <header>
        <Name />
        <DialectChoice />
        {original && (
          <button
            type="button"
            aria-label="Compare with original"
            disabled={!draft}
            onClick={() => playground.compareWithOriginal()}
          >
            <GitCompareArrows class="icon" /> <span>Compare with original</span>
          </button>
        )}
      </header>
      <p class={errors ? "error" : "muted"}>
        {found ? summary : "Checking…"}{" "}
        {dialect?.reason && <span class="muted">{describeDialect(dialect)}</span>}
      </p>
      {base && !original && (
        <p>
          These are only the files that you changed. For the rest, open its game and press Edit.
        </p>
      )}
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
