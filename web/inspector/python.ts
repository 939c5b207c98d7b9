/** Asks Python, whose inspector holds all the logic. */
import type { App } from "../panel";

export let app: App;

export function connect(page: App): void {
  app = page;
}

export function ask<Result = void>(name: string, params?: object): Promise<Result> {
  return app.call<Result>(`inspector.${name}`, params);
}

type Slice<Result> = { done: Result } | { task: number; turn: number } | { dropped: true };

/**
 * Runs a task slice by slice, for as long as `goOn` says, which is told the turn that it has
 * reached. Undefined if it was given up, or if something else moved the game.
 */
export async function runTask<Result>(
  name: string,
  params: object = {},
  goOn: (turn: number) => boolean = () => true,
): Promise<Result | undefined> {
  let slice = await ask<Slice<Result>>(name, params);
  while ("task" in slice && goOn(slice.turn)) {
    slice = await ask<Slice<Result>>("more", { task: slice.task });
  }
  return "done" in slice ? slice.done : undefined;
}
