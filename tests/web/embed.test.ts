import assert from "node:assert/strict";
import { test } from "node:test";
import { embedCode, posterIn, withoutEmbed } from "../../web/embed";

const LINK = "https://cave.example.org/a%20b/?inspector=2.x-_#pyadventAgAA";

function attributes(code: string): Record<string, string> {
  assert.match(code, /^<iframe( [a-z]+="[^"<>]*")+><\/iframe>$/);
  const plain = (text: string) =>
    text.replace(/&(?:amp|#(\d+));/g, (_, number) =>
      number ? String.fromCodePoint(Number(number)) : "&",
    );
  const pairs = [...code.matchAll(/ ([a-z]+)="([^"]*)"/g)];
  return Object.fromEntries(pairs.map(([, name, value = ""]) => [name, plain(value)]));
}

test("any text comes back from the snippet as it was, and the link with it", () => {
  const pieces = [...`"'<>&#%+=?\n\\ é語🦜`, "&amp;", "</iframe>", "&embed", "x"];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % (2 ** 31 - 1);
    return pieces[seed % pieces.length];
  };
  const text = () => `a${Array.from({ length: 12 }, pick).join("")}z`;
  for (let round = 0; round < 300; round++) {
    const poster = { subject: "tour", title: text(), caption: text(), text: text() };
    const code = embedCode(LINK, poster);
    const { src = "", title, loading } = attributes(code);
    assert.match(code, /^[ -~]+$/);
    assert.deepEqual([title, loading], [`${poster.title} · pyadvent`, "lazy"]);
    assert.match(src, /\/\?embed&/);
    assert.deepEqual(posterIn(src), poster);
    assert.equal(withoutEmbed(src), LINK);
  }
});

test("a long poster is cut between characters, so that a proxy takes its address", () => {
  const long = "🦜".repeat(5000);
  const { src = "" } = attributes(embedCode(LINK, { title: long, caption: long, text: long }));
  assert.ok(src.length < 2600);
  const { title, caption, text } = posterIn(src);
  for (const part of [title, caption, text]) assert.match(part, /^🦜+…$/u);
});

test("a link with no poster gains only the word", () => {
  const { src, title } = attributes(embedCode("https://a.example/#pyadventAgAA", {}));
  assert.deepEqual([src, title], ["https://a.example/?embed#pyadventAgAA", "pyadvent"]);
});
