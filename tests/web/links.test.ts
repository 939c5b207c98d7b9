import assert from "node:assert/strict";
import { test } from "node:test";
import { linkIn } from "../../web/game/links";

const SITE = "https://site.test/cave/";
const read = (rest: string) => linkIn(new URL(SITE + rest).href, ["inspector", "map"]);

test("a link that is cut anywhere in its query, or at its #, is cut off", () => {
  for (const whole of ["?inspector=abc-_#", "?save=", "#", "?program=nim#", "%23"]) {
    const from = whole.startsWith("?program") || whole === "%23" ? whole.length : 1;
    for (let end = from; end <= whole.length; end++) {
      assert.throws(() => read(whole.slice(0, end)), /cut off/, whole.slice(0, end));
    }
  }
});

test("an address with no part of a link has none", () => {
  for (const rest of ["", "?program=nim", "?program=", "?fbclid=1&utm_source=%23x", "?embed"]) {
    assert.equal(read(rest), null, rest);
  }
});

test("a link is read through wrapping and quoting", () => {
  const exhibit = { panel: "inspector", text: "abcd" };
  for (const rest of [
    "?inspector=abcd#pyadventXY",
    "?inspector=ab cd#pyad ventXY",
    "?inspector=abcd%23pyadvent%0D%0AXY",
  ]) {
    assert.deepEqual(read(rest), { source: { fragment: "pyadventXY" }, exhibit }, rest);
  }
  assert.deepEqual(read("?save=abc>"), { source: { shortId: "abc" }, exhibit: null });
  assert.deepEqual(read("#pyadventXY>")?.source, { fragment: "pyadventXY>" });
  assert.deepEqual(read("#%23pyadventXY")?.source, { fragment: "pyadventXY" });
});
