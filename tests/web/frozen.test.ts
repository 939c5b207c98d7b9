/**
 * The browser's storage as each release left it, in `e2e/data/`, must open whole.
 * `tests/frozen/test_stored.py` replays the games in it.
 */
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { comparisonIn } from "../../web/app/comparison";
import type { App } from "../../web/app/panel";
import { nameOf as nameOfDraft, openProgramDrafts } from "../../web/app/program-drafts";
import { posterIn } from "../../web/embed";
import { linkIn } from "../../web/game/links";
import { Tab } from "../../web/game/tab";
import { momentIn, namedTour } from "../../web/game/tour-links";
import { TourMaker } from "../../web/game/tour-maker";
import { showExhibit } from "../../web/inspector/exhibits";
import { SHIPPED_TOURS } from "../../web/protocol/shipped-tours";
import { Database } from "../../web/storage/database";
import { GameTable } from "../../web/storage/game-table";
import { nameOf } from "../../web/storage/saved-game";
import { importUnwrittenTurns } from "../../web/storage/version-1";
import { WorldModel } from "../../web/worlds/model";
import { FakeStorage } from "./fake-storage";

interface Dump {
  readonly version: number;
  /** All of localStorage. */
  readonly settings: Record<string, string>;
  readonly stores: Record<string, { keyPath: string | null; records: [IDBValidKey, unknown][] }>;
  readonly games: Record<string, string[]>;
}

const FOLDER = "e2e/data";

const read = (name: string) =>
  JSON.parse(readFileSync(`${FOLDER}/${name}`, "utf8"), (_, value) =>
    value?.bytes ? new Uint8Array(Buffer.from(value.bytes, "base64")) : value,
  );

function fillLocalStorage(items: Record<string, string>): void {
  const localStorage = Object.assign(new FakeStorage(), items);
  Object.assign(globalThis, { localStorage, sessionStorage: new FakeStorage() });
  Object.assign(globalThis, { addEventListener() {} });
}

async function openStorage({ version, settings, stores }: Dump): Promise<GameTable> {
  fillLocalStorage(settings);
  globalThis.indexedDB = new IDBFactory();
  const database = await openDB("pyadvent", version, {
    upgrade(fresh) {
      for (const [name, { keyPath, records }] of Object.entries(stores)) {
        const store = fresh.createObjectStore(name, { keyPath });
        for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
      }
    },
  });
  database.close();
  const table = new GameTable(new Database());
  await importUnwrittenTurns(table, undefined);
  return table;
}

for (const name of readdirSync(FOLDER).filter((each) => each.startsWith("storage-"))) {
  test(`${name} has all its games, with their pieces and files`, async () => {
    const dump: Dump = read(name);
    const table = await openStorage(dump);
    const listed = await table.list();
    assert.deepEqual(listed.map(nameOf).sort(), Object.keys(dump.games).sort());

    const games = await Promise.all(listed.map(({ id }) => table.read(id)));
    for (const [key, piece] of dump.stores.pieces?.records ?? []) {
      const [id, number] = key as [string, number];
      assert.deepEqual(games.find((game) => game?.record.id === id)?.pieces[number], piece);
    }
    for (const [key, files] of dump.stores.files?.records ?? []) {
      assert.deepEqual(games.find((game) => game?.record.filesId === key)?.files, files);
    }
    assert.ok(!Object.keys(localStorage).some((key) => key.includes("spill")));
  });
}

/** Every request of this page waits for ever. */
const never: App = new Proxy(() => {}, {
  get: (_, name) => (name === "then" ? undefined : never),
  apply: () => new Promise(() => {}),
}) as never;

const programDrafts = () =>
  openProgramDrafts()
    .all.value.map((draft) => [
      nameOfDraft(draft),
      /DRAFT OF [A-Z]+/.exec(JSON.stringify(draft))?.[0],
    ])
    .sort();

const worldDrafts = () => new WorldModel(never, []).drafts.all.value.map(({ text }) => text);

const ATTIC = "title: Attic\nmap:\n  A>b>Z\nitem hat\n  in b\n# DRAFT OF WORLD\n";

test("the drafts of 0.1.0 open", () => {
  fillLocalStorage(read("local-storage-1.json"));
  assert.deepEqual(programDrafts(), [
    ["Changes to reader.for", "DRAFT OF READER"],
    ["Changes to words.for", "DRAFT OF CAVE"],
    ["broken.for", "DRAFT OF DROPPED"],
    ["hello.for", "DRAFT OF NEW"],
  ]);
  assert.deepEqual(worldDrafts(), [ATTIC]);
});

test("the drafts of 0.2.0 open, and so does its last game", async () => {
  const games = await (await openStorage(read("storage-2.json"))).list();
  assert.deepEqual(programDrafts(), [
    ["Colossal Cave (my copy)", "DRAFT OF CAVE"],
    ["Greeting", "DRAFT OF NEW"],
    ["reader", "DRAFT OF READER"],
  ]);
  assert.deepEqual(worldDrafts(), [ATTIC]);
  const tours = new TourMaker().drafts.all.value;
  assert.deepEqual(
    tours.map(({ title, moments }) => [title, ...moments.map(({ caption }) => caption)]),
    [["Two things", "Why is it dark?", "My own."]],
  );
  const last = new Tab(globalThis as never).lastOnScreen;
  assert.equal(games.find(({ id }) => id === last?.game)?.name, "Midturn");
});

test("every setting that a release stored is still one, of the same type", async () => {
  const documentElement = { dataset: {}, style: { setProperty() {} } };
  const page = { matchMedia: () => ({ matches: false }), document: { documentElement } };
  Object.assign(globalThis, page, { innerWidth: 1000 });
  fillLocalStorage(read("local-storage-1.json"));
  const { settings } = await import("../../web/settings");
  const stored = (items: Dump["settings"]) => JSON.parse(items["pyadvent.settings.1"] ?? "");
  const first = stored(read("local-storage-1.json"));
  assert.deepEqual(settings.value, { ...settings.value, ...first });
  for (const [name, value] of Object.entries(stored(read("storage-2.json").settings))) {
    assert.equal(typeof Reflect.get(settings.value, name), typeof value, name);
  }
});

test("the addresses that 0.2.0 gave out mean the same", async () => {
  const at = (rest: string) => `https://site.test/${rest}`;
  const names = "parser darkness dwarves score packed-text crowther main-loop crowther-to-woods";
  for (const name of names.split(" ")) {
    const query = new URL(at(`?tour=${name}&at=3`)).searchParams;
    assert.deepEqual([namedTour(query), momentIn(query)], [{ name }, 2]);
    assert.ok(SHIPPED_TOURS.some((tour) => tour.name === name));
  }
  const compared = comparisonIn(
    at("?compare=cave,woods&compare-show=play&compare-commands=no%0Ain"),
  );
  assert.deepEqual(
    [compared?.sides, compared?.show, compared?.commands],
    [["cave", "woods"], "play", "no\nin"],
  );
  const poster = posterIn(at("?embed&subject=tour&title=A&caption=B&text=C"));
  assert.deepEqual(poster, { subject: "tour", title: "A", caption: "B", text: "C" });

  const asked: unknown[] = [];
  const why = { ask: (...question: unknown[]) => asked.push(question) };
  const link = linkIn(at("?inspector=odds.4.1#pyadventAgAA"), ["inspector"]);
  await showExhibit({ why } as never, link?.exhibit?.text ?? "");
  assert.deepEqual(asked, [[{ turn: 4, offset: 1 }, true]]);
});
