import assert from "node:assert/strict";
import { test } from "node:test";
import { BUSY_AFTER_MS } from "../../web/game/controller";
import { WRITE_TIMEOUT_MS } from "../../web/game/executor";
import { STUCK_MS } from "../../web/game/supervisor";
import { uploadSaves } from "../../web/game/uploads";
import type { Game, Work } from "../../web/game/work";
import type { Turn } from "../../web/protocol/update";
import type { SavedGames } from "../../web/storage/saved-games";
import { FakePage, settle } from "./fakes";

const sendAll = ({ controller }: FakePage, ...lines: string[]) =>
  Promise.all(lines.map(async (line) => (await controller.send(line))?.typed ?? null));

test("lines typed before Python is up wait, and the page goes through its states", async () => {
  const page = new FakePage();
  const { controller } = page;
  void controller.startProgram("cave");
  const played = sendAll(page, "no", "in");
  await settle();
  assert.deepEqual(controller.typedAhead.value, ["no", "in"]);
  assert.equal(controller.loading.value?.text, "Loading Python");

  page.python.started.resolve();
  assert.deepEqual(await played, ["no", "in"]);
  assert.deepEqual(page.states, ["starting", "opening", "running", "ready"]);
  assert.deepEqual([controller.typedAhead.value, controller.loading.value], [[], null]);
});

test("a start that fails offers Retry, and what was asked for still happens", async () => {
  const page = new FakePage();
  void page.controller.startProgram("cave");
  page.python.die("No network.");
  await settle();
  assert.deepEqual(page.notices, ["The machine could not start. No network."]);
  await page.press("Retry");
  page.python.started.resolve();
  await settle();
  assert.deepEqual(page.states, ["starting", "failed", "starting", "opening", "ready"]);
  assert.deepEqual(page.notices, []);
});

test("the rest of Python follows the lines typed ahead, and background work follows it", async () => {
  const page = new FakePage();
  const { controller } = page;
  void controller.startProgram("cave");
  const listed = controller.background(({ python }) => python.library.entries());
  void sendAll(page, "no", "in");
  page.python.started.resolve();
  await listed;
  assert.deepEqual(page.typed, ["no", "in"]);
  assert.deepEqual(page.python.calls.slice(-3), ["game.update", "fetchRest", "library.entries"]);
});

test("Stop gives up a line that waits for a download", async () => {
  const page = await FakePage.playing();
  page.python.isOffline = true;
  const played = sendAll(page, "no", "sentence", "in");
  await settle();
  assert.deepEqual(page.notices, ["Offline."]);
  assert.deepEqual(page.controller.typedAhead.value, ["sentence", "in"]);
  page.controller.stop();
  assert.deepEqual(await played, ["no", null, null]);
  assert.deepEqual(page.notices, []);
});

test("an early opening is taken off the paper if no game comes of it", async () => {
  const { game, turns } = (await FakePage.playing()).controller;
  const opening = { game: game.value as Game, turn: turns[0] as Turn };
  const { controller, python } = new FakePage();
  const shown: unknown[] = [];
  controller.on("early", (early) => shown.push(early));
  const opened = controller.startProgram("broken");
  controller.showEarly(opening);
  assert.deepEqual([controller.gameInSight.value, controller.game.value], [opening.game, null]);
  python.started.resolve();
  await opened;
  controller.showEarly(opening); // as when storage is slower than Python
  assert.deepEqual([shown, controller.gameInSight.value], [[opening, null], null]);
});

test("a turn is stored before it is shown", async () => {
  const page = await FakePage.playing();
  const write = Promise.withResolvers<void>();
  page.store.write = () => write.promise;
  void page.controller.send("no");
  await settle();
  assert.deepEqual([page.store.save, page.typed], [",no", []]);
  write.resolve();
  await settle();
  assert.deepEqual(page.typed, ["no"]);
  assert.deepEqual(page.python.calls, ["game.play", "game.update"]);
});

test("a line of several commands stops at a fault, and RESTART goes before the next", async () => {
  const page = await FakePage.playing();
  await sendAll(page, "a.b", "c.fault.d");
  assert.deepEqual([page.typed, page.notices], [["a", "b", "c"], ["It faulted."]]);
  await sendAll(page, "RESTART", "e");
  assert.deepEqual([page.typed, page.notices], [["e"], ["The game that you left is under Saves."]]);
});

test("a write that hangs holds up one turn only, and a refused one none", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(console, "error", () => {});
  const page = await FakePage.playing();
  page.store.write = () => Promise.reject(new Error("Full."));
  await sendAll(page, "a");

  const hung = Promise.withResolvers<void>();
  page.store.write = () => hung.promise;
  void sendAll(page, "b", "c");
  await settle();
  assert.deepEqual(page.typed, ["a"]);
  t.mock.timers.tick(WRITE_TIMEOUT_MS);
  await settle();
  assert.deepEqual(page.typed, ["a", "b", "c"]);

  hung.resolve();
  page.store.write = () => new Promise(() => {});
  void sendAll(page, "d");
  await settle();
  assert.deepEqual(page.typed, ["a", "b", "c"], "storage is waited for again");
});

test("Stop takes back a long turn and drops the lines typed ahead", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await FakePage.playing();
  const { controller } = page;
  const played = sendAll(page, "a", "forever", "b");
  await settle();
  assert.deepEqual([controller.busy.value, controller.tail.value], [false, "still going"]);
  t.mock.timers.tick(BUSY_AFTER_MS);
  assert.equal(controller.busy.value, true);
  assert.deepEqual(await controller.python.library.entries(), [], "a request does not wait");

  controller.stop();
  assert.deepEqual(await played, ["a", null, null]);
  assert.deepEqual(page.notices, ["Stopped. The game stands where it stood before that line."]);
  assert.deepEqual([page.typed, controller.busy.value, controller.tail.value], [["a"], false, ""]);
  t.mock.timers.tick(STUCK_MS);
  assert.equal(page.pythons.length, 1);
});

test("Stop ends a long run of quick turns, as from a paste", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await FakePage.playing();
  const played = sendAll(page, ...Array(1000).fill("a"));
  for (const _ of [1, 2]) {
    await settle();
    t.mock.timers.tick(BUSY_AFTER_MS / 2);
  }
  assert.equal(page.controller.busy.value, true);
  page.controller.stop();
  assert.equal((await played).at(-1), null);
  assert.equal(page.controller.busy.value, false);
});

test("a line clears the notices that were there when it was typed, and no later one", async () => {
  const page = await FakePage.playing();
  const { controller } = page;
  void controller.open(async (opening) => {
    await opening.start("cave");
    controller.notices.show({ topic: "opening", text: "This is a new one." });
  });
  controller.on("reply", ({ turn }) => {
    if (turn.typed === "a") controller.notices.show({ topic: "saves", text: "A branch." });
  });
  await sendAll(page, "a", "b");
  assert.deepEqual(page.notices, ["This is a new one.", "A branch."]);
  await sendAll(page, "c");
  assert.deepEqual(page.notices, []);
});

test("an upload with no save in it leaves an empty page its ways out", async () => {
  const page = new FakePage();
  page.python.started.resolve();
  await uploadSaves(page.controller, {} as SavedGames, [new File(["?"], "bad.pyadvent")]);
  await sendAll(page, "a");
  assert.deepEqual(page.notices, ["bad.pyadvent: That is no save."]);
  await page.press("Start a new game");
  assert.equal(page.controller.state.value, "ready");
});

test("Stop replaces a Python that does not answer", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await FakePage.playing();
  await sendAll(page, "a");
  page.python.isStuck = true;
  const played = sendAll(page, "b");
  await settle();
  t.mock.timers.tick(BUSY_AFTER_MS);
  page.controller.stop();
  t.mock.timers.tick(STUCK_MS);
  page.python.started.resolve();
  assert.deepEqual(await played, [null]);
  await sendAll(page, "c");
  assert.deepEqual([page.pythons.length, page.typed], [2, ["a", "c"]]);
});

for (const [line, notice] of [
  ["fault", "It faulted."],
  ["refused", "That line is refused."],
] as const) {
  test(`after "${notice}" the lines typed ahead are dropped, and the notice says so`, async () => {
    const page = await FakePage.playing();
    assert.deepEqual(await sendAll(page, "a", line, "b"), ["a", null, null]);
    assert.deepEqual(page.notices, [`${notice} Later lines were not played.`]);
    await sendAll(page, line);
    assert.deepEqual(page.notices, [notice]);
    await sendAll(page, "c");
    assert.deepEqual([page.typed, page.notices], [["a", "c"], []]);
  });
}

test("Keep running plays the line again with a larger budget", async () => {
  const page = await FakePage.playing();
  await sendAll(page, "long");
  await page.press("Keep running");
  assert.deepEqual([page.typed, page.notices], [["long"], []]);
});

test("of many rewinds only the last is done, and Undo says what it took back", async () => {
  const page = await FakePage.playing();
  const { controller } = page;
  const undone: unknown[] = [];
  controller.on("undone", ({ typed }) => undone.push(typed));
  await sendAll(page, "a", "b", "c", "d");
  await controller.undo();
  page.python.calls.length = 0;
  await Promise.all([2, 0, 1].map((turn) => controller.rewind(turn)));
  assert.deepEqual(page.python.calls, ["game.seek", "game.update"]);
  assert.deepEqual([page.typed, undone], [["a"], ["d"]]);
});

test("when Python dies the game is replayed in a new one, which gets the line", async () => {
  const page = await FakePage.playing();
  await sendAll(page, "a");
  const serial = page.controller.game.value?.serial;
  page.python.isStuck = true;
  page.states.length = 0;
  const played = sendAll(page, "b", "c");
  await settle();
  page.python.die("It crashed.");
  await settle();
  assert.match(page.notices.join(), /It crashed. It is started afresh/);

  page.python.started.resolve();
  assert.deepEqual(await played, ["b", "c"]);
  assert.deepEqual(page.python.lines, ["", "a", "b", "c"]);
  assert.deepEqual(page.states, ["running", "recovering", "running", "ready"]);
  assert.notEqual(page.controller.game.value?.serial, serial);
});

test("a game that kills Python is not replayed a second time", async () => {
  const page = await FakePage.playing();
  page.store.save = ",forever";
  page.python.die("It crashed.");
  page.python.started.resolve();
  await settle();
  page.python.die("It crashed again.");
  await settle();
  await page.press("Retry");
  page.python.started.resolve();
  await settle();
  assert.deepEqual(page.states, ["recovering", "failed", "recovering", "empty"]);
  await page.press("Start a new game");
  assert.equal(page.controller.state.value, "ready");
});

test("lines typed for a game that does not open are not played into another", async () => {
  const page = await FakePage.playing();
  void page.controller.startProgram("broken");
  assert.deepEqual(await sendAll(page, "a"), [null]);
  assert.deepEqual([page.typed, page.notices], [[], ["It does not compile."]]);
  await assert.rejects(page.controller.startFiles({ "a.for": "" }), /does not compile/);
  assert.deepEqual(page.notices, []);
});

test("Open it anyway lifts the cap for that save alone", async () => {
  const page = await FakePage.playing();
  await page.controller.open(async (opening) => {
    await opening.restore({ save: new Blob([",long"]) }, { kind: "link" });
    await opening.restore({ link: ",long,b" }, { kind: "link" });
  });
  assert.deepEqual([page.typed, page.notices], [[], ["Too long."]]);
  await page.press("Open it anyway");
  assert.deepEqual([page.typed, page.notices], [["long"], ["Too long."]]);
  await page.press("Open it anyway");
  assert.deepEqual([page.typed, page.notices], [["long", "b"], []]);
});

test("a replay shows its progress, and stopping it leaves the game that was open", async () => {
  const page = await FakePage.playing();
  const { controller } = page;
  await sendAll(page, "a");
  const opened = controller.openSaved(",forever");
  await settle();
  assert.deepEqual(controller.loading.value, { text: "Replaying the game", fraction: 0.5 });
  controller.stop();
  await opened;
  assert.deepEqual([page.typed, page.notices], [["a"], ["Opening that game was stopped."]]);
  assert.equal(controller.loading.value, null);
});

test("an opening waits for a historic program's files, until another game is opened", async (t) => {
  t.mock.method(globalThis, "fetch", async () => new Response("", { status: 404 }));
  const page = await FakePage.playing();
  const { controller } = page;
  await Promise.all([controller.startProgram("woods"), controller.startProgram("cave")]);
  assert.equal(controller.filesArrived(["woods"]), false);

  await sendAll(page, "a");
  await controller.startProgram("woods");
  assert.match(page.notices.join(), /needs Woods.*publisher\.example/);
  page.python.hasWoods = true;
  assert.equal(controller.filesArrived(["crowther"]), false);
  assert.equal(controller.filesArrived(["woods"]), true);
  await settle();
  assert.deepEqual([page.typed, page.notices], [[], []]);
});

test("New game offers the way back", async () => {
  const page = await FakePage.playing();
  await sendAll(page, "a");
  await page.controller.newGame();
  assert.deepEqual(page.typed, []);
  await page.press("Go back");
  assert.deepEqual(page.typed, ["a"]);
});

test("a debugger runs every kind of turn, and no line is typed past its stop", async () => {
  let runs = 0;
  const page = await FakePage.playing({
    wantsTurns: () => true,
    async runTurn() {
      runs++;
    },
  });
  const { controller } = page;
  assert.deepEqual(await sendAll(page, "a", "b"), [null, null]);
  assert.deepEqual([page.typed, controller.game.value?.waiting], [["a"], "midway"]);
  for (const run of [
    controller.runOn,
    controller.endInput,
    controller.resume,
    controller.newGame,
  ]) {
    await run();
  }
  assert.equal(runs, 5);
  assert.ok(!page.python.calls.includes("game.play"));
});

test("a panel's work is stored and shown even if it fails, and its error is its own", async () => {
  const page = await FakePage.playing();
  const failing = async ({ python }: Work) => {
    await python.game.play({ input: { kind: "line", line: "a", english: false } });
    throw new Error("Mine.");
  };
  await assert.rejects(page.controller.run(failing), /Mine/);
  assert.deepEqual([page.store.save, page.typed, page.notices], [",a", ["a"], []]);
});

test("a typed line interrupts background work, which never lights Stop", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const page = await FakePage.playing();
  const { controller } = page;
  const hidden = new AbortController();
  const endless = controller.background(
    ({ python }) => python.opening.restore({ save: "forever", files: {}, trusted: true }),
    hidden.signal,
  );
  await settle();
  t.mock.timers.tick(BUSY_AFTER_MS);
  assert.deepEqual([controller.busy.value, controller.state.value], [false, "ready"]);
  await sendAll(page, "a");
  await settle();
  hidden.abort();
  assert.equal(await endless, undefined);
  const interrupted = ["opening.restore", "cancel"];
  assert.deepEqual(page.python.calls, [...interrupted, "game.play", "game.update", ...interrupted]);
});
