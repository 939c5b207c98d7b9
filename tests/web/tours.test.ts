/** A tour's draft and its address. */
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { describeTour, momentIn, namedTour } from "../../web/game/tour-links";
import { TourMaker } from "../../web/game/tour-maker";
import { showExhibit } from "../../web/inspector/exhibits";
import frozen from "../frozen/tours.json";
import { FakeStorage } from "./fake-storage";

beforeEach(() => {
  const [localStorage, sessionStorage] = [new FakeStorage(), new FakeStorage()];
  Object.assign(globalThis, { localStorage, sessionStorage, addEventListener() {} });
});

/** Each letter is a moment's caption, and in capitals the link of a game of its own. */
function add(maker: TourMaker, letters: string): TourMaker {
  if (!maker.making.value) maker.begin();
  for (const caption of letters) {
    const games = [...(maker.making.value?.tour.games ?? []), caption.toUpperCase()];
    maker.add({ game: games.length - 1, turn: 0, caption }, games);
  }
  return maker;
}

function spelled(maker: TourMaker, tour = maker.making.value?.tour): string {
  return tour?.moments.map(({ caption, game }) => `${caption}${tour.games[game]}`).join(" ") ?? "";
}

test("moments keep their games as they are moved, replaced, removed and brought back", () => {
  const maker = add(new TourMaker(), "abc");
  maker.move(1);
  maker.move(-1);
  add(maker, "d");
  assert.equal(spelled(maker), "aA cC dD bB");
  maker.replace({ game: 4, turn: 0 }, [...(maker.making.value?.tour.games ?? []), "E"]);
  assert.equal(spelled(maker), "aA cC dE bB");
  maker.undo();
  maker.select(0);
  maker.remove();
  assert.deepEqual(maker.making.value?.tour.games, ["C", "D", "B"]);
  maker.undo();
  assert.equal(spelled(maker), "aA cC dD bB");
  maker.select(1);
  const reloaded = new TourMaker();
  assert.deepEqual([spelled(reloaded), reloaded.making.value?.selected], ["aA cC dD bB", 1]);
});

test("two tabs that change one draft keep both versions", () => {
  const one = add(new TourMaker(), "a");
  const other = new TourMaker();
  add(one, "b");
  add(other, "c");
  add(one, "d");
  const third = new TourMaker();
  const drafts = third.drafts.all.value.map((draft) => spelled(third, draft));
  assert.deepEqual(drafts.sort(), ["aA bB dD", "aA cC"]);
});

test("a draft of version 1 opens", () => {
  const stored =
    '{"title":"T","games":["A"],"moments":[{"game":0,"turn":2,"caption":"a"}],"changed":5}';
  localStorage.setItem("pyadvent.tour.1.x", stored);
  const maker = new TourMaker();
  assert.equal(spelled(maker, maker.find("x")), "aA");
});

test("a draft that names the Calls tab opens on Statement, and is changed in place", () => {
  const moments = ["calls", "memory"].map((tab) => ({ game: 0, turn: 3, tab }));
  const stored = { title: "T", games: ["A"], moments, id: "x", changed: 5 };
  localStorage.setItem("pyadvent.tour.1.x", JSON.stringify(stored));
  sessionStorage.setItem("pyadvent.making-tour.1", '{"id":"x","selected":0}');
  const maker = new TourMaker();
  maker.retitle("U");
  const drafts = new TourMaker().drafts.all.value;
  assert.deepEqual(
    drafts.map(({ id, title, moments }) => [id, title, ...moments.map(({ tab }) => tab)]),
    [["x", "U", "statement", "memory"]],
  );
});

test("a copy that is only looked at leaves no draft, and a damaged draft is passed over", () => {
  localStorage.setItem("pyadvent.tour.1.x", '{"title":"","games":[],"moments":[null]}');
  const maker = new TourMaker();
  maker.begin({ title: "Ours", games: ["A"], moments: [{ game: 0, turn: 1 }] });
  maker.select(0);
  maker.close();
  assert.deepEqual(new TourMaker().drafts.all.value, []);
});

test("an address names a tour and a moment, as people paste it", () => {
  const query = new URLSearchParams("tour=Dwarves).&at=3).");
  assert.deepEqual([namedTour(query), momentIn(query)], [{ name: "dwarves" }, 2]);
  for (const at of ["", "0", "-4", "x"]) assert.equal(momentIn(new URLSearchParams({ at })), 0);
});

test("a tour's title and first caption are read with no Python", async () => {
  const { link, title, moments } = frozen["version 1"];
  const describe = (rest: string) => describeTour(`https://site.test/?embed${rest}`);
  assert.deepEqual(await describe(`#${link}`), { title, caption: moments[0]?.caption, moments: 5 });
  assert.equal((await describe("&tour=dwarves"))?.title, "How the dwarves attack");
  for (const rest of ["", "&tour=nosuch", "#pyadventAgAA", `#${link.slice(0, 60)}`]) {
    assert.equal(await describe(rest), null, rest);
  }
});

test("a link may have both a line's reasons and an exhibit, which is set up first", async () => {
  const done: unknown[] = [];
  const show_exhibit = async ({ exhibit }: { exhibit: string }) => ({ at: done.push(exhibit) });
  const parts = {
    app: { controller: { python: { tours: { show_exhibit } } } },
    state: { showFortran() {}, hasStops: {} },
    views: { refresh() {}, loadOutline() {} },
    why: { ask: (...question: unknown[]) => done.push(question) },
  };
  const exhibit = "WzIsbnVsbCxbWzcwLCIiXV0sW10sW10sIiIsImNhbGxzIl0";
  await showExhibit(parts as never, `why.8.1.${exhibit}`);
  assert.deepEqual(done, [exhibit, [{ turn: 8, offset: 1 }, false]]);
});
