import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { TaskQueue, type WorkKind } from "../../web/game/task-queue";

/** A queue whose work runs until it is aborted or finished, and logs each start. */
function makeQueue() {
  const queue = new TaskQueue();
  const started: string[] = [];
  let finishRunning = () => {};
  const add = (kind: WorkKind, name: string, cancel?: AbortSignal) =>
    queue.add(
      kind,
      (signal) =>
        new Promise<string>((resolve, reject) => {
          started.push(name);
          finishRunning = () => resolve(name);
          signal.onabort = () => reject(signal.reason);
        }),
      cancel,
    );
  const finishAll = async () => {
    while ((await setImmediate(true)) && queue.current.value) finishRunning();
  };
  return { queue, started, add, finishAll };
}

test("work runs one at a time, in order, with background work last", async () => {
  const { started, add, finishAll } = makeQueue();
  const all = [add("move", "a"), add("background", "b"), add("opening", "c"), add("move", "d")];
  assert.deepEqual(started, ["a"]);
  await finishAll();
  assert.deepEqual(started, ["a", "c", "d", "b"]);
  assert.deepEqual(await Promise.all(all), ["a", "b", "c", "d"]);
});

test("an error is its caller's, and the queue goes on", async () => {
  const { queue, add, finishAll } = makeQueue();
  const failed = queue.add("move", () => Promise.reject(new Error("Mine.")));
  const next = add("move", "a");
  await assert.rejects(failed, /Mine/);
  await finishAll();
  assert.equal(await next, "a");
});

test("stop cancels what is running and the moves, but no opening that waits", async () => {
  for (const first of ["move", "opening"] as const) {
    const { queue, add, finishAll } = makeQueue();
    const all = [add(first, "a"), add("move", "b"), add("opening", "c"), add("background", "d")];
    queue.stop();
    all.push(add("move", "e"));
    await finishAll();
    assert.deepEqual(await Promise.all(all), [undefined, undefined, "c", "d", "e"]);
  }
});

test("dropping the moves that wait leaves the one that runs", async () => {
  const { queue, add, finishAll } = makeQueue();
  const all = [add("move", "a"), add("move", "b")];
  queue.dropWaitingMoves();
  await finishAll();
  assert.deepEqual(await Promise.all(all), ["a", undefined]);
});

test("a signal cancels its own work alone, whether it runs, waits or is yet to be added", async () => {
  const { started, add, finishAll } = makeQueue();
  const mine = new AbortController();
  const all = [add("move", "a", mine.signal), add("move", "b"), add("move", "c", mine.signal)];
  mine.abort();
  all.push(add("move", "d", mine.signal));
  await finishAll();
  assert.deepEqual(await Promise.all(all), [undefined, "b", undefined, undefined]);
  assert.deepEqual(started, ["a", "b"]);
});

test("background work that is interrupted starts again, in its old place", async () => {
  const { started, add, finishAll } = makeQueue();
  const all = [add("background", "a"), add("background", "b"), add("move", "c")];
  await finishAll();
  assert.deepEqual(started, ["a", "c", "a", "b"]);
  assert.deepEqual(await Promise.all(all), ["a", "b", "c"]);
});

test("a question interrupts background work, and gives way to a move", async () => {
  const { started, add, finishAll } = makeQueue();
  const all = [add("background", "a"), add("question", "b")];
  await setImmediate();
  all.push(add("move", "c"));
  await finishAll();
  assert.deepEqual(started, ["a", "b", "c", "b", "a"]);
  assert.deepEqual(await Promise.all(all), ["a", "b", "c"]);
});

test("background work that is cancelled while it gives way does not start again", async () => {
  const { started, add, finishAll } = makeQueue();
  const mine = new AbortController();
  const all = [add("background", "a", mine.signal), add("move", "b")];
  mine.abort();
  await finishAll();
  assert.deepEqual(
    [started, await Promise.all(all)],
    [
      ["a", "b"],
      [undefined, "b"],
    ],
  );
});
