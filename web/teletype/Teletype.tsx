import { useComputed } from "@preact/signals";
import { ArrowDown } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useScreen } from "../app/screen";
import { element, keepFocus } from "../dom";
import { useController } from "../game/context";
import { CommandLine } from "./CommandLine";
import { Console } from "./Console";
import { listenForKeys } from "./keys";
import { MenuView } from "./MenuView";
import { TeletypeModel } from "./model";
import { Notices } from "./Notices";
import { PaperView } from "./PaperView";
import { Welcome } from "./Welcome";

export function Teletype() {
  const [controller, screen] = [useController(), useScreen()];
  const [model] = useState(() => new TeletypeModel(controller, screen));
  useLayoutEffect(() => listenForKeys(model), []);
  const look = useComputed(() =>
    controller.game.value?.program.keepsCase ? "teletype keeps-case" : "teletype",
  );
  return (
    <main class={look}>
      <Welcome />
      <PaperView model={model} />
      <div class="input-area">
        <More model={model} />
        <Notices />
        <CommandLine model={model} />
      </div>
      <Console model={model} />
      <MenuView menu={model.menu} />
      <Announcer model={model} />
    </main>
  );
}

/** A long reply is shown from its start, and may end in a question. */
function More({ model: { scroller } }: { model: TeletypeModel }) {
  return (
    <button
      type="button"
      class="more"
      hidden={!scroller.scrolledBack.value}
      onMouseDown={keepFocus}
      onClick={() => scroller.scrollPages(1)}
    >
      <ArrowDown class="icon" /> Read on
    </button>
  );
}

function Announcer({ model: { announcement } }: { model: TeletypeModel }) {
  const region = useRef<HTMLDivElement>(null);
  // A new node each turn, so that the same reply twice is read twice.
  useLayoutEffect(
    () =>
      announcement.subscribe(({ text }) => region.current?.replaceChildren(element("p", "", text))),
    [],
  );
  return <div ref={region} class="visually-hidden" aria-live="polite" aria-atomic="true" />;
}
