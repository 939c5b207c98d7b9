interface Props {
  readonly label: string;
  readonly example: string;
  readonly verb: string;
  /** True if it was taken, which empties the field. */
  readonly onAnswer: (text: string) => Promise<boolean>;
}

/** A field for a FORTRAN name or expression, with its button. */
export function Ask({ label, example, verb, onAnswer }: Props) {
  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = event.currentTarget as HTMLFormElement;
    const text = form.querySelector("input")?.value.trim();
    if (text && (await onAnswer(text))) form.reset();
  }
  return (
    <form class="ask" onSubmit={submit}>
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
