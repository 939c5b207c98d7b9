import assert from "node:assert/strict";
import { test } from "node:test";
import { Transcript } from "../../web/app/transcript";
import { strikesOf } from "../../web/overprinting";
import { linesOf, unwrapped } from "../../web/teletype/lines";
import { mixedCase } from "../../web/teletype/mixed-case";

const LONG = "THE PATH WINDS ON BETWEEN TWO BANKS OF FERN, AND AT ITS END THERE IS";

test("a list stays a list, under a short heading or a long one", () => {
  for (const heading of ["YOU ARE NOW CARRYING ALL OF THESE THINGS:", `${LONG}:`]) {
    const list = `${heading}\nSET OF KEYS\nBRASS LANTERN\n`;
    assert.equal(unwrapped(list), list);
  }
});

test("a word that was split at the margin is mended, and a dash is not", () => {
  assert.equal(unwrapped(`${LONG} INFOR-\nMATION.\n`), `${LONG} INFORMATION.\n`);
  assert.equal(unwrapped(`${LONG} PRE-\nAND POST-WAR.\n`), `${LONG} PRE- AND POST-WAR.\n`);
  assert.equal(unwrapped(`${LONG} --\nNOTHING.\n`), `${LONG} -- NOTHING.\n`);
});

test("a sentence that was broken well short of the margin is joined", () => {
  const early = "A GATE. BEYOND IT THE LAND FALLS TO A SMALL";
  assert.equal(unwrapped(`${LONG}\n${early}\nMILLPOND.\n`), `${LONG} ${early} MILLPOND.\n`);
});

test("a table is never rewrapped, and an overprinted line is one line", () => {
  const lines = linesOf(`${LONG} UP-\nHILL\n\r____\nTWO\n`, false);
  assert.deepEqual(
    lines.map(({ text, end }) => `${text.slice(-10)}, ${end}`),
    ["ERE IS UP-, meant", "HILL\n\r____, meant", "TWO, meant"],
  );
});

test("capitals become sentences, with names, directions and words to type", () => {
  for (const wanted of [
    "You are in the Hall of the Mountain King.  I'm afraid it's dark!\n",
    'A note says "MAGIC WORD XYZZY".  Passages go E/W and NE, to Y2.\n',
    "You are carrying the following:\nSet of keys\nMing vase\n",
    "There are signs of gold, silver, etc. in the dust, all over Colossal\nCave.\n",
    'He says, "Never go down there without a light."  Then he is gone.\n\n(Or is he?)\n',
    "OK\n",
  ]) {
    assert.equal(mixedCase(wanted.toUpperCase()), wanted);
  }
  assert.equal(mixedCase("It is ALREADY mixed. ok"), "It is ALREADY mixed. ok");
});

test("mixing the case changes nothing else", () => {
  const pieces = ["A", "I", "NE", "MING", " ", "\n", ".", '"', "'", "-", "2", "HALL OF\nMISTS"];
  let seed = 1;
  const pick = () => {
    seed = (seed * 48271) % 2147483647;
    return pieces[seed % pieces.length];
  };
  for (let round = 0; round < 500; round++) {
    const text = Array.from({ length: 30 }, pick).join("");
    assert.equal(mixedCase(text).toUpperCase(), text);
  }
});

test("overprinting keeps every stroke, and reads as the letters", () => {
  assert.deepEqual(strikesOf("__ A\n\rHI   B\n\r I"), [
    { text: "H", over: "_" },
    { text: "I", over: "_I" },
    { text: " A B", over: "" },
  ]);
});

test("the transcript has translations, notices and asides, until they are taken back", () => {
  const turn = (typed: string | null, text: string) => ({ typed, text, sent: null, notices: [] });
  const transcript = new Transcript();
  transcript.replace(0, [turn(null, "HELLO\n"), { ...turn("go in", "INSIDE"), sent: "IN" }]);
  transcript.addAside({ exchange: turn("exits", "OUT\n"), takenBack: false });
  transcript.addAside({ exchange: { ...turn("9", ""), notices: ["Overflow"] }, takenBack: true });
  const program = { title: "Toy", credits: "By us." };
  const opening = "Toy\nBy us.\n\nHELLO\n";
  assert.equal(
    transcript.text(program),
    `${opening}> go in -> IN\nINSIDE\n> exits\nOUT\n> 9\n[Overflow]\n[Taken back]\n`,
  );
  transcript.replace(1, []);
  assert.equal(transcript.text(program), opening);
});
