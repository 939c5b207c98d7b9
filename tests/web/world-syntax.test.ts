import assert from "node:assert/strict";
import { test } from "node:test";
import { ensureSyntaxTree } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { syntax } from "../../web/world-syntax";

/** The coloured pieces of a text, each after the first letter of its tag. */
function coloured(doc: string): string[] {
  const pieces: string[] = [];
  ensureSyntaxTree(EditorState.create({ doc, extensions: syntax }), doc.length, 5000)?.iterate({
    enter({ type, name, from, to }) {
      if (!type.isTop) pieces.push(`${name[0]} ${doc.slice(from, to).trim()}`);
    },
  });
  return pieces;
}

test("keywords are coloured at any depth, and prose is not", () => {
  const world = `map cellar:
  a-b
room a: Vault
  text: It is cold,
    if dry.
  instead of waiting if dark: No {fuel}
    win here.
  every turn
    if fuel is 0
      lose
    else: Tick.
`;
  assert.deepEqual(coloured(world), [
    ...["k map", "h cellar:", "h a-b", "k room", "h a: Vault", "p text:"],
    ...["k instead of", "h waiting if dark:", "s {fuel}"],
    ...["k every turn", "p if", "s fuel is 0", "p lose", "p else:"],
  ]);
});
