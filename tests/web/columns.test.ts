import assert from "node:assert/strict";
import { test } from "node:test";
import * as columns from "../../web/inspector/source/columns";
import { formatOf, type Line } from "../../web/inspector/source/fields";
import { type Begun, typeInMargin } from "../../web/inspector/source/new-line";
import { paste } from "../../web/inspector/source/pasting";

const [TAB, BACK_TAB, BACKSPACE] = ["→", "←", "⌫"];

/** Presses keys in a text whose cursor is a bar, as the editor would. */
function press(before: string, keys: string): string {
  let [text, at] = [before.replace("|", ""), before.indexOf("|")];
  let begun: Begun | undefined;
  for (const key of keys) {
    const from = text.slice(0, at).lastIndexOf("\n") + 1;
    const to = `${text}\n`.indexOf("\n", at);
    const line = { text: text.slice(from, to), cursor: at - from };
    const format = formatOf(text.split("\n"));
    const above = text.slice(0, from).split("\n").reverse();
    const [left, right] = [line.text.slice(0, line.cursor), line.text.slice(line.cursor)];
    let next: Line | "join" | null;
    const inMargin = typeInMargin({ ...line, begun }, key === TAB ? "\t" : key, above, format);
    begun = inMargin?.begun;
    if (inMargin) next = inMargin;
    else if (key === "\n") next = columns.enter(line, above, format);
    else if (key === TAB) next = columns.tab(line, format);
    else if (key === BACK_TAB) next = columns.shiftTab(line, format);
    else if (key === BACKSPACE) next = columns.backspace(line, format);
    else next = columns.type(line, key, above, format);
    if (next === "join") return "join";
    next ??=
      key === BACKSPACE
        ? { text: left.slice(0, -1) + right, cursor: line.cursor - 1 }
        : { text: left + key + right, cursor: line.cursor + 1 };
    [text, at] = [text.slice(0, from) + next.text + text.slice(to), from + next.cursor];
  }
  return `${text.slice(0, at)}|${text.slice(at)}`;
}

function check(cases: readonly (readonly [string, string, string])[]): void {
  for (const [before, keys, after] of cases) {
    assert.equal(press(before, keys), after, JSON.stringify([before, keys]));
  }
}

const PROGRAM = "C SUMS\nDO 10 I=1,5\n10 CALL ADD(I,\n&K)\nC = 2\n99999 END";

test("a program that is typed with no thought of columns lands in them", () => {
  const cards = "C SUMS\n      DO 10 I=1,5\n   10 CALL ADD(I,\n     &K)\n      C = 2\n99999 END|";
  assert.equal(press("|", PROGRAM), cards);
});

test("blocks are indented as they are typed, and their ends stand under their starts", () => {
  const lines = [
    "character s*3",
    "do while (s .ne. 'then')",
    "  if (s .eq. ')' .or.",
    "&k .gt. 0) then ! so",
    "    do i = 1, 3",
    "      if (l) k = 1",
    "    enddo",
    "  else if (l) then",
    "    k = 2",
    "  else",
    "    k = 3",
    "  end if",
    "end do",
    "end",
  ];
  const typed = lines.map((line) => line.trimStart()).join("\n");
  const cards = lines.map((line) =>
    line.startsWith("&") ? `     &  ${line.slice(1)}` : `      ${line}`,
  );
  assert.equal(press("      |", typed), `${cards.join("\n")}|`);
  check([
    ["      IF (L) THEN|", "\n   K=1\nELSE", "      IF (L) THEN\n         K=1\n      ELSE|"],
    ["\tIF (L) THEN|", "\nK=1\nENDIF", "\tIF (L) THEN\n\t\tK=1\n\tENDIF|"],
    ["        K=1|", "\nEND IF", "        K=1\n        END IF|"],
  ]);
});

test("a file in tab format stays in it", () => {
  const tabs = "\tK=0\nC SUMS\n\tDO 10 I=1,5\n10\tCALL ADD(I,\n\t1K)\n\tC = 2\n99999\tEND|";
  assert.equal(press("\tK=0|", `\n${PROGRAM}`), tabs);
  check([
    ["\tK=0\n|", `5${TAB}X`, "\tK=0\n5\tX|"],
    ["\tK=0\n\t|X", TAB, "\tK=0\n\t\t|X"],
    ["10\tX|=1", `${BACK_TAB}${BACKSPACE}`, "1|\tX=1"],
  ]);
});

test("a listing that is typed with all its blanks comes out as it was", () => {
  const margins = [
    "      ",
    "        ",
    "            ",
    "   10 ",
    "  200   ",
    "99999 ",
    "     1",
    "     & ",
    "     X",
  ];
  const lines = [...margins.map((margin) => `${margin}CALL X`), "C     NOTE", "      DO 10 I=1,2"];
  for (const first of lines) {
    for (const second of lines) {
      const listing = `${first}\n${second}\n      END`;
      assert.equal(press("|", listing), `${listing}|`);
    }
  }
  check([
    ["|", "10    X=1", "   10 X=1|"],
    ["        X=1|", "\n20    Y\n30      Z", "        X=1\n   20 Y\n   30   Z|"],
    ["\tX=1|", "\n      Y", "\tX=1\n\tY|"],
  ]);
});

test("a Tab before every statement does not push the program to the right", () => {
  const keys = `${TAB}K=0\n${TAB}L=0\n${TAB}DO 10 I=1,2\n${TAB}K=I\n${TAB}L=I\n10${TAB}CONTINUE\n${TAB}END`;
  const cards =
    "      K=0\n      L=0\n      DO 10 I=1,2\n        K=I\n        L=I\n   10 CONTINUE\n      END|";
  assert.equal(press("|", keys), cards);
  check([
    ["      X=1|", `\n${TAB}${TAB}Y`, "      X=1\n        Y|"],
    ["      X=1|", "\n  Y\n    Z", "      X=1\n        Y\n            Z|"],
    ["        X=1|", "\n5 Y", "        X=1\n    5   Y|"],
  ]);
});

test("a statement that starts with C never becomes a comment", () => {
  for (const statement of ["CALL X", "CONTINUE", "C=1", "C = 1", "C(1)=2", "C (1) = 2", "C2=1"]) {
    check([
      ["|", statement, `      ${statement}|`],
      ["      |", statement, `      ${statement}|`],
    ]);
  }
});

test("pasted lines keep their own margins, or are given some", () => {
  const cases = [
    ["      |", "      Y=2", "      Y=2|"],
    ["        |", "      Y=2\n   10 END\n", "      Y=2\n   10 END\n        |"],
    ["      |", "\tY=2\n10\tEND", "\tY=2\n10\tEND|"],
    ["      |", "COMMENT\n10    END", "COMMENT\n10    END|"],
    ["      |X=1", "      Y=2\n", "      Y=2\n      |X=1"],
    ["      |", "CALL Y\n   10 END", "      CALL Y\n   10 END|"],
    [
      "|",
      "C HI\nDO 10 I=1,2\n  CALL Y(I,\n  & 2)\n10 CONTINUE",
      "C HI\n      DO 10 I=1,2\n        CALL Y(I,\n     & 2)\n   10 CONTINUE|",
    ],
    ["\t|", "10 END", "10\tEND|"],
    ["|", "CALL IS A COMMENT HERE\nD     TYPE 1\n      END", null],
    ["      X=|", "10 + 2", null],
    ["      |X=1", "K", null],
  ] as const;
  for (const [before, pasted, after] of cases) {
    const line = { text: before.replace("|", ""), cursor: before.indexOf("|") };
    const made = paste(line, pasted, formatOf([line.text]));
    const shown = made && `${made.text.slice(0, made.cursor)}|${made.text.slice(made.cursor)}`;
    assert.equal(shown, after, JSON.stringify([before, pasted]));
  }
});

test("Enter keeps the present indent, and leaves no blanks behind", () => {
  check([
    ["   10   X=1|", "\n", "   10   X=1\n        |"],
    ["        X=1+\n     &    2|", "\n", "        X=1+\n     &    2\n        |"],
    ["        X=1\nC  NOTE|", "\n", "        X=1\nC  NOTE\n        |"],
    ["      X=1|", "\n\n", "      X=1\n\n      |"],
    ["      X=1 |Y=2", "\n", "      X=1\n      |Y=2"],
    ["   10 |X=1", "\n", "\n   10 |X=1"],
    ["|C  NOTE", "\n", "\n|C  NOTE"],
    ["C  ONE |TWO", "\n", "C  ONE\nC  |TWO"],
    ["      |", "C\n", "C\n      |"],
  ]);
});

test("Tab goes to column 7 and Shift+Tab back", () => {
  check([
    ["|", TAB, "      |"],
    ["10|", TAB, "   10 |"],
    ["|   10 X=1", TAB, "   10 |X=1"],
    ["      |X=1", TAB, "        |X=1"],
    ["        |X=1", BACK_TAB, "      |X=1"],
    ["      X=|1", BACK_TAB, "|      X=1"],
    ["   10 |X=1", BACK_TAB, "   10| X=1"],
    ["      X=|1", `${BACK_TAB}25${TAB}`, "   25 |X=1"],
    ["      |", `C${TAB}`, "C     |"],
  ]);
  assert.equal(columns.indent("   10 X=1", 1, "blanks"), "   10   X=1");
  assert.equal(columns.indent("   10 X=1", -1, "blanks"), "   10 X=1");
  assert.equal(columns.indent("C  NOTE", 1, "blanks"), "C  NOTE");
});

test("changing the margin never moves the statement", () => {
  check([
    ["      |X=1", "7", "    7| X=1"],
    ["   1|0 X=1", "5", "  15|0 X=1"],
    ["12345| X=1", "6", "12345| X=1"],
    ["   10| X=1", BACKSPACE, "    1| X=1"],
    ["    1| X=1", BACKSPACE, "      |X=1"],
    ["     &|X", BACKSPACE, "      |X"],
    ["|      X=1", "C", "C|     X=1"],
    ["  |    X=1", "K", "      K|X=1"],
    ["      |X=1", BACKSPACE, "join"],
    ["      |", BACKSPACE, "|"],
  ]);
});

test("within a statement, a continuation or a comment, keys are left alone", () => {
  check([
    ["      X=|", "1+C 2", "      X=1+C 2|"],
    ["     &|", "10+C", "     &10+C|"],
    ["C |", "10 & C", "C 10 & C|"],
    ["   10 |", "C = 1", "   10 C = 1|"],
  ]);
});
