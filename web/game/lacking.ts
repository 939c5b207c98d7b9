/** To be deleted. */
import { effect } from "@preact/signals";
import { controller } from "./engine";

export { MissingProgram as Lacking } from "./opening";

export let awaited: { readonly name: string; readonly goOn: () => void } | null = null;

effect(() => {
  void controller.notices.list.value;
  // biome-ignore lint/complexity/useLiteralKeys: private
  const waiting = controller["offers"]["waiting"];
  awaited = waiting && { name: waiting.name, goOn: waiting.retry };
});
