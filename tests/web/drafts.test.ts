import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import {
  applyChanges,
  changesFrom,
  nameOf,
  openProgramDrafts,
  unusedName,
} from "../../web/app/program-drafts";
import { DraftStore } from "../../web/drafts";
import { FakeStorage } from "./fake-storage";

let isFull = false;

class LimitedStorage extends FakeStorage {
  override setItem(key: string, value: string): void {
    if (isFull) throw new Error("The quota has been exceeded.");
    super.setItem(key, value);
  }
}

beforeEach(() => {
  isFull = false;
  const [localStorage, sessionStorage] = [new LimitedStorage(), new LimitedStorage()];
  Object.assign(globalThis, { localStorage, sessionStorage, addEventListener() {} });
});

const openTab = () => new DraftStore("t.", (each): each is { text: string } => "text" in each);
const storedTexts = () =>
  openTab()
    .all.value.map(({ text }) => text)
    .sort();

test("a tab replaces its own draft, and finds it again after a reload", () => {
  const tab = openTab();
  const first = tab.save({ text: "one" });
  tab.save({ text: "other" });
  tab.save({ text: "two" }, first);
  assert.deepEqual(storedTexts(), ["other", "two"]);
  assert.equal(openTab().lastInThisTab?.text, "two");
});

test("a tab neither replaces nor deletes what another has written since", () => {
  const [one, two] = [openTab(), openTab()];
  const shared = one.save({ text: "shared" });
  two.save({ text: "two's" }, shared);
  one.remove(shared);
  one.save({ text: "one's" }, shared);
  assert.deepEqual(storedTexts(), ["one's", "two's"]);
});

test("a draft that storage refuses stays in memory, and is stored when there is room", () => {
  const tab = openTab();
  isFull = true;
  const draft = tab.save({ text: "two" }, tab.save({ text: "one" }));
  assert.deepEqual([tab.refused.value, tab.all.value, storedTexts()], [true, [draft], []]);
  isFull = false;
  tab.save({ text: "three" }, draft);
  assert.deepEqual([tab.refused.value, storedTexts()], [false, ["three"]]);
});

test("damaged entries are skipped and left alone", () => {
  const damaged = ["{", "null", "7", "{}"];
  for (const [index, json] of damaged.entries()) localStorage.setItem(`t.${index}`, json);
  assert.deepEqual(storedTexts(), []);
  assert.deepEqual(Object.values(localStorage), damaged);
});

test("programs of version 1 are moved once, and not lost if storage is full", () => {
  localStorage.setItem("pyadvent.draft.1.new", '{"a.for":"A"}');
  localStorage.setItem("pyadvent.draft.1.0badf00d", '{"b.for":"B","c.for":null}');
  const expected = [
    { base: null, changes: { "a.for": "A" } },
    { base: "0badf00d", changes: { "b.for": "B", "c.for": null } },
  ];
  for (const full of [true, false, false]) {
    isFull = full;
    const drafts = openProgramDrafts().all.value.map(({ base, changes }) => ({ base, changes }));
    assert.deepEqual(drafts, expected);
    assert.equal(Object.keys(localStorage).length, 2);
  }
});

test("a deleted draft comes back as it was", () => {
  const tab = openTab();
  const draft = tab.save({ text: "one" });
  tab.remove(draft);
  assert.deepEqual(storedTexts(), []);
  tab.restore(draft);
  assert.deepEqual(openTab().all.value, [draft]);
});

test("a new program gets a name that no draft has, and one of version 1 is known by its files", () => {
  const drafts = ["Mine", "Mine (2)"].map((name) => ({ name, base: null, changes: {} }));
  assert.deepEqual(
    [unusedName("Mine", drafts), unusedName("Other", drafts)],
    ["Mine (3)", "Other"],
  );
  assert.equal(nameOf({ base: "0badf00d", changes: { "b.for": "" } }), "Changes to b.for");
});

test("a copy is stored as its changes", () => {
  const original = { kept: "1", changed: "2", removed: "3" };
  const files = { kept: "1", changed: "4", added: "" };
  const changes = changesFrom(original, files);
  assert.deepEqual(changes, { changed: "4", removed: null, added: "" });
  assert.deepEqual(applyChanges(original, changes), files);
});
