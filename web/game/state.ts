/** To be deleted: the old globals, over the controller. */
import { computed } from "@preact/signals";
import { messageOf } from "../errors";
import { controller, dialog, opens, screen } from "./engine";
import type { Action, Notice, Topic } from "./notices";

export type { Game as GameState } from "./work";
export { type Action, dialog, messageOf, opens };

export const { game, loading, busy: running, tail, typedAhead } = controller;
export const { rewinding } = screen;
export const notices = computed(() =>
  controller.notices.list.value.map((notice) => ({ ...notice, trouble: notice.isError })),
);
export const dismiss = (...topics: Topic[]) => controller.notices.dismiss(...topics);
export const notify = (notice: Notice) => controller.notices.show(notice);
export const complain = (topic: Topic, error: unknown, actions: Action[] = []) =>
  controller.notices.showError(topic, error, actions);
export const turnsInWords = (count: number) => `${count} ${count === 1 ? "turn" : "turns"}`;
