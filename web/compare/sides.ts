/** The programs that can be compared, and how Python is told of each. */
import { DRAFT, OPEN_GAME, ORIGINAL } from "../app/comparison";
import { originalOf } from "../app/originals";
import { applyChanges, nameOf, programDrafts } from "../app/program-drafts";
import type { Controller } from "../game/controller";
import type { Side } from "../protocol/compare";
import type { Entry } from "../protocol/library";

export interface Choice {
  readonly name: string;
  readonly title: string;
}

export const isDraft = (name: string) => name.startsWith(DRAFT) || name.startsWith(ORIGINAL);

/** In groups, by heading. The original of a draft is offered only while that draft is chosen. */
export function choices(
  entries: readonly Entry[],
  controller: Controller,
  chosen: readonly string[],
): [string, Choice[]][] {
  const playing = controller.game.value?.program;
  const own: Choice[] = programDrafts().all.value.flatMap((draft) => {
    const copy = { name: DRAFT + draft.id, title: nameOf(draft) };
    const original = { name: ORIGINAL + draft.id, title: `Original of ${copy.title}` };
    const isChosen = chosen.includes(copy.name) || chosen.includes(original.name);
    return draft.base !== null && isChosen ? [copy, original] : [copy];
  });
  if (playing && (playing.own || chosen.includes(OPEN_GAME))) {
    own.unshift({ name: OPEN_GAME, title: `${playing.title}, as it is being played` });
  }
  return [
    ["Yours", own],
    ["Built in", entries.filter(({ historic }) => !historic)],
    ["Historic", entries.filter(({ historic }) => historic)],
  ];
}

export async function sideNamed(name: string, controller: Controller): Promise<Side> {
  if (name === OPEN_GAME) return { kind: "game" };
  if (!isDraft(name)) return { kind: "catalogue", name };
  const draft = programDrafts().all.value.find(({ id }) => id === name.split(":")[1]);
  if (!draft) throw new Error("That draft is not in this browser. Choose another program.");
  const original = await originalOf(draft, controller);
  return {
    kind: name.startsWith(DRAFT) ? "draft" : "original",
    edited: {
      name: nameOf(draft),
      files: applyChanges(original?.files ?? {}, draft.changes),
      dialect: draft.dialect,
      original: original && { packed: original.packed },
    },
  };
}
