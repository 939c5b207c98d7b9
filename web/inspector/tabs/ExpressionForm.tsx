import type { TargetedSubmitEvent } from "preact";

interface Props {
  readonly label: string;
  readonly example: string;
  readonly verb: string;
  /** Resolves to true if the text was accepted, which empties the field. */
  readonly onSubmit: (text: string) => Promise<boolean>;
}

/** A field for a FORTRAN name or expression, with its button. */
export function ExpressionForm({ label, example, verb, onSubmit }: Props) {
  async function submit(event: TargetedSubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const text = form.querySelector("input")?.value.trim();
    if (text && (await onSubmit(text))) form.reset();
  }
  return (
    <form class="tab-form" onSubmit={submit}>
      <input
        aria-label={label}
        placeholder={example}
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
      />
      <button type="submit">{verb}</button>
    </form>
  );
}
