/** The saved games and the autosaver, over an IndexedDB in memory. Each `Page` is one tab. */
import "fake-indexeddb/auto";
import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";
import { IDBFactory } from "fake-indexeddb";
import { openDB } from "idb";
import { Autosaver, type Origin } from "../../web/game/autosaver";
import { Tab } from "../../web/game/tab";
import { causeOf, Database, type Files } from "../../web/storage/database";
import { GameTable, type ListedGame } from "../../web/storage/game-table";
import { branchName, nameOf } from "../../web/storage/saved-game";
import { DeletedGame, type GameEvent, SavedGames } from "../../web/storage/saved-games";
import { importUnwrittenTurns } from "../../web/storage/version-1";
import { FakeStorage } from "./fake-storage";

const bytes = (text: string) => new TextEncoder().encode(text);

beforeEach(() => {
  mock.restoreAll();
  let now = 0;
  mock.method(Date, "now", () => ++now);
  globalThis.indexedDB = new IDBFactory();
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(globalThis, name, { value: new FakeStorage(), configurable: true });
  }
});

const fillStorage = () =>
  mock.method(IDBObjectStore.prototype, "put", () => {
    throw new DOMException("", "QuotaExceededError");
  }).mock;

/** A save here is "*" and a letter for each turn. Like a real piece, a turn's has a [digest]. */
const storyIn = async (save: Blob) => (await save.text()).replace(/\[\w*]/g, "");

class Page {
  readonly database = new Database();
  readonly table = new GameTable(this.database);
  readonly games = new SavedGames(this.table);
  readonly events: GameEvent[] = [];
  readonly tab: Tab;
  readonly saver: Autosaver;
  readonly location: URL;
  private program = "cave";
  private story = "";

  constructor(address = "/") {
    this.location = new URL(address, "http://site.test");
    const history = {
      state: null as unknown,
      replaceState: (state: unknown, _: string, url: string) => {
        history.state = state;
        this.location.href = url;
      },
    };
    this.tab = new Tab({ location: this.location, history, localStorage } as never);
    this.saver = new Autosaver(this.games, this.tab);
    this.games.listen(
      (event) => /^(branched|deleted)$/.test(event.kind) && this.events.push(event),
    );
  }

  get id(): string {
    return this.games.open.value?.id ?? "";
  }

  async start(program = "cave", origin?: Origin, files: Files = {}, story = "") {
    [this.program, this.story] = [program, story];
    await this.record(`*${story}`, { began: "game", files }, origin);
    return this;
  }

  async open(id: string, more: Partial<Origin> = {}) {
    const { save, files, origin } = await this.saver.read(id);
    const story = (await storyIn(save)).slice(1);
    return this.start(this.program, { ...origin, ...more } as Origin, files, story);
  }

  async play(letters: string) {
    for (const letter of letters) {
      this.story += letter;
      await this.record(`${letter}[${this.story}]`);
    }
    return this;
  }

  async branch(at: number, letter: string, files: Files = {}) {
    this.story = this.story.slice(0, at) + letter;
    await this.record(`*${this.story}`, { began: "branch", branchedAt: at, files });
  }

  /** What storage alone has, by name. */
  async stored(keyOf: (game: ListedGame) => string = nameOf): Promise<Record<string, string>> {
    const found = (await this.table.list()).map(async (game) => {
      const pieces = (await this.table.read(game.id))?.pieces ?? [];
      return [keyOf(game), await storyIn(new Blob([...pieces]))];
    });
    return Object.fromEntries(await Promise.all(found));
  }

  async states() {
    return (await this.games.list()).map(({ state }) => state);
  }

  async destination() {
    return this.tab.destination(this.tab.address, await this.games.list());
  }

  private record(piece: string, more = {}, origin?: Origin) {
    const { program: name, story } = this;
    const game = {
      program: { name, title: name, own: name === "own" },
      turn: story.length,
      lastTurn: story.length,
      waiting: "line",
      canResume: false,
      status: null,
    };
    const update = { game, keep: 0, began: null, branchedAt: null, piece: bytes(piece), files: {} };
    return this.saver.record({ ...update, ...more } as never, origin);
  }
}

const played = async (letters: string) => (await new Page().start()).play(letters);

test("a game is stored from its first turn, and each turn before record resolves", async () => {
  const page = await new Page().start();
  assert.deepEqual(await page.stored(), {});
  await page.play("ab");
  assert.deepEqual(await page.stored(), { cave: "*ab" });
});

test("a tour's game is saved once it is played on, and the player's own stays the one to open", async () => {
  const page = await played("a");
  const own = await page.destination();
  const visit = { kind: "link", visit: { name: "Toured" } } as const;
  await page.start("tour", visit, {}, "xy");
  page.tab.visit({ query: { tour: "dwarves" }, fragment: "" }, false);
  assert.deepEqual([await page.stored(), page.tab.playedInVisit], [{ cave: "*a" }, undefined]);
  await page.branch(1, "b");
  assert.deepEqual(await page.stored(), { cave: "*a", Toured: "*xb" });
  await page.branch(1, "c");
  await page.play("d");
  assert.deepEqual(await page.stored(), { cave: "*a", Toured: "*xb", "Toured (2)": "*xcd" });
  assert.deepEqual([page.tab.playedInVisit, page.location.search], [page.id, "?tour=dwarves"]);
  assert.deepEqual(await new Page().destination(), own);

  await page.start("other", visit, {}, "z");
  await page.saver.adoptVisited();
  assert.equal((await page.stored()).other, "*z");
  assert.deepEqual(await page.destination(), { kind: "saved", id: page.id });
});

test("a captioned link's game, once played on, is the one to open", async () => {
  const page = await played("a");
  await (await page.start("link", { kind: "link", visit: { name: null } }, {}, "x")).play("b");
  assert.deepEqual(await page.stored(), { cave: "*a", link: "*xb" });
  assert.deepEqual(await new Page().destination(), { kind: "saved", id: page.id });
});

test("the browser is asked once to keep a game that was already long when it was opened", async () => {
  const persist = mock.fn(async () => false);
  Object.defineProperty(navigator, "storage", { value: { persist }, configurable: true });
  await played("abc");
  assert.equal(persist.mock.callCount(), 0);
  await (await new Page().start("cave", { kind: "link" }, {}, "x".repeat(30))).play("abc");
  assert.equal(persist.mock.callCount(), 1);
});

test("a branch is named after its parent, and says where it left it", async () => {
  const page = await played("abc");
  const parent = page.id;
  await new Page().games.rename(parent, "Mine");
  await page.branch(1, "x");
  assert.deepEqual(page.games.open.value?.record.parent, { id: parent, name: "Mine", turn: 1 });
  await page.branch(0, "y");
  assert.deepEqual(await page.stored(), { Mine: "*abc", "Mine (2)": "*ax", "Mine (3)": "*y" });
  assert.equal(page.events.length, 2);
  assert.equal(page.tab.address.bookmark?.game, page.id);
  assert.equal(branchName("Zork (1977)", []), "Zork (1977) (2)");
});

test("two tabs share a game until they play different turns", async () => {
  const one = await played("a");
  const other = await new Page().open(one.id);
  await other.play("bc");
  await one.play("b");
  assert.deepEqual([one.id, one.events], [other.id, []]);
  await one.play("x");
  assert.deepEqual(await one.stored(), { cave: "*abc", "cave (2)": "*abx" });
  assert.equal(one.games.open.value?.record.parent?.turn, 2);
  assert.deepEqual(one.events, [
    { kind: "branched", game: one.games.open.value, byOtherTab: true },
  ]);
  assert.deepEqual(await one.destination(), { kind: "saved", id: one.id });
});

for (const where of ["this tab", "another tab"]) {
  test(`a game deleted in ${where} stays deleted while it is played, until that is undone`, async () => {
    const page = await played("a");
    await page.games.rename(page.id, "Mine");
    await (where === "this tab" ? page : new Page()).games.delete(page.id);
    await assert.rejects(page.games.get(page.id), /has been deleted/);
    await page.play("bc");
    assert.deepEqual([await page.stored(), await page.states()], [{}, ["deleted"]]);
    assert.equal(page.events.length, 1);
    const { id } = page;
    await page.branch(1, "x");
    assert.deepEqual(await page.stored(), {});
    await page.games.undelete(id);
    assert.deepEqual(await page.stored(), { Mine: "*abc" });
  });
}

test("turns that storage refuses are listed and read from memory, and written later", async () => {
  const page = await played("a");
  const left = page.id;
  const full = fillStorage();
  await page.play("bc");
  await (await page.start("nim")).play("x");
  assert.match(causeOf(page.games.failure.value), /full/);
  assert.deepEqual(await page.stored(), { cave: "*a" });
  assert.deepEqual(await page.states(), ["unsaved", "unsaved"]);
  assert.equal(await storyIn((await page.saver.read(left)).save), "*abc");
  full.restore();
  await page.play("y");
  assert.deepEqual(await page.stored(), { cave: "*abc", nim: "*xy" });
  assert.equal(page.games.failure.value, null);
});

test("unopened files are stored once, apart, for as long as a game has them", async () => {
  const files = { "PHOTO.JPG": bytes("photo") };
  const page = await (await new Page().start("own", undefined, files)).play("ab");
  const first = page.id;
  await page.branch(1, "x", { "PHOTO.JPG": bytes("photo") });
  const copies = async () => (await page.database.open()).count("files");
  assert.equal(await copies(), 1);
  await page.games.delete(first);
  assert.deepEqual((await new Page().saver.read(page.id)).files, files);
  await page.games.delete(page.id);
  assert.equal(await copies(), 0);
  await page.games.undelete(first);
  assert.deepEqual((await new Page().saver.read(first)).files, files);

  await page.start("own", undefined, { "PHOTO.JPG": bytes("other") });
  assert.equal(await copies(), 2);
});

test("/ opens the game last on screen, which looking at an address does not change", async () => {
  const page = await played("a");
  const older = page.id;
  await (await page.start()).play("b");
  await page.open(older);
  await new Page("/?program=nim").start("nim", { kind: "new", byAddress: true });
  const visitor = await new Page("/#link").start("cave", { kind: "link" }, {}, "xyz");
  assert.deepEqual(await new Page().destination(), { kind: "saved", id: older });
  assert.equal(visitor.location.hash, "#link");

  await visitor.play("w");
  assert.deepEqual(await new Page().destination(), { kind: "saved", id: visitor.id });
  assert.equal(visitor.location.hash, "");
  await page.start("nim");
  assert.deepEqual(await new Page().destination(), { kind: "new", program: "nim" });
  assert.deepEqual(await page.destination(), { kind: "new", program: "nim", replaces: false });
  const cave = await new Page("/?program=CAVE").destination();
  assert.deepEqual(cave, { kind: "saved", id: visitor.id });
});

test("a game that replays differently is played on in a copy", async () => {
  const page = await played("ab");
  await page.open(page.id, { differs: true });
  assert.equal((await page.states()).length, 1);
  await page.play("c");
  assert.deepEqual(await page.stored(), { cave: "*ab", "cave (2)": "*abc" });
});

for (const start of [1, 2, 3, 4, 5, 6]) {
  test(`tabs that play, branch, delete and undo at random lose no story (${start})`, async () => {
    let seed = 1977 * start;
    const random = (limit: number) => {
      seed = (seed * 16807) % 2147483647;
      return seed % limit;
    };
    const pages = [await played("a"), await played("b"), await played("c")];
    const undeleteAll = async (page: Page) => {
      for (const { id } of await page.games.list()) await page.games.undelete(id);
    };
    const stories = new Set<string>();
    for (let step = 0; step < 150; step++) {
      const [page, other] = [pages[random(3)], pages[random(3)]] as [Page, Page];
      const full = random(4) === 0 ? fillStorage() : null;
      const move = random(12);
      const unlessDeleted = (error: unknown) => assert.ok(error instanceof DeletedGame);
      if (move === 0) await page.branch(1, "x");
      else if (move === 1) await page.games.delete(page.id).catch(unlessDeleted);
      else if (move < 4) await undeleteAll(page);
      else if (move < 7) await page.open(other.id).catch(unlessDeleted);
      else await page.play("ab"[random(2)] as string);
      full?.restore();
      stories.add(await storyIn(page.saver.current()?.save ?? new Blob()));
    }
    for (const page of [...pages, ...pages]) await undeleteAll(await page.play("z"));
    const stored = Object.values(await new Page().stored(({ id }) => id));
    const lost = [...stories].filter((story) => !stored.some((each) => each.startsWith(story)));
    assert.deepEqual(lost, []);
  });
}

test("deleting a game that another tab has taken further is told, and undone whole", async () => {
  const page = await played("a");
  await (await new Page().open(page.id)).play("bc");
  await page.games.delete(page.id);
  assert.ok(page.events.some(({ game }) => game === page.games.open.value));
  await page.play("x");
  await page.games.undelete(page.id);
  assert.deepEqual(await page.stored(), { cave: "*abc", "cave (2)": "*ax" });
});

test("a tab of the first release lets the upgrade through, and what it leaves is taken in", async () => {
  const old = await openDB("pyadvent", 1, {
    upgrade(fresh) {
      fresh.createObjectStore("games", { keyPath: "id" }).put({ id: "g", title: "cave" });
      fresh.createObjectStore("pieces").put(bytes("*a"), ["g", 0]);
      fresh.createObjectStore("names");
      fresh.createObjectStore("home", { keyPath: "path" });
    },
    blocking: () => old.close(),
  });
  const page = await (await new Page().open("g")).play("b");
  const leave = (key: string, id: string, piece: string) => {
    const turns = { summary: { id, title: "cave" }, first: 1, pieces: [btoa(piece)] };
    localStorage.setItem(`pyadvent.spill.1.${key}`, JSON.stringify(turns));
  };
  localStorage.setItem("pyadvent.spill.1.damaged", "{");
  leave("landed", "g", "b[ab]");
  leave("diverged", "g", "x");
  leave("deleted", "gone", "y");
  sessionStorage.setItem("pyadvent.spill.1.diverged", "this tab's");
  assert.equal(await importUnwrittenTurns(page.table, "g"), "diverged");
  assert.deepEqual(await page.stored(), { cave: "*ab", "cave (2)": "*ax" });
  const left = Object.keys(localStorage).filter((key) => key.includes("spill"));
  assert.deepEqual(left, ["pyadvent.spill.1.damaged"]);
});

test("a page that a newer version has overtaken says so, and keeps its game", async () => {
  const page = await played("a");
  await openDB("pyadvent", 99);
  await page.play("b");
  assert.match(causeOf(page.games.failure.value), /newer version/);
  assert.equal(await storyIn((await page.saver.read(page.id)).save), "*ab");
});
