/** A query's result once it has come; until then a note, or its error. */
import type { ComponentChildren } from "preact";
import type { Query } from "./query";

interface AwaitedProps<Result> {
  readonly query: Query<Result>;
  readonly waiting: ComponentChildren;
  readonly children: (result: Result) => ComponentChildren;
}

export function Awaited<Result>({ query, waiting, children }: AwaitedProps<Result>) {
  const [result, error] = [query.result.value, query.error.value];
  if (result) return <>{children(result)}</>;
  if (!error) return <div class="note waiting">{waiting}</div>;
  return (
    <p class="note error" role="alert">
      {error}
    </p>
  );
}
