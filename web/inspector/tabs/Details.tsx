/** The tabs in the lower pane. */

import { X } from "lucide-preact";
import type { FunctionComponent } from "preact";
import type { Tab } from "../../protocol/inspector";
import { useInspector } from "../context";
import { focusStep } from "../focus";
import { TABS } from "../state";
import { Tool } from "../Tool";
import { Calls, History } from "./Causes";
import { Memory, Variables } from "./Memory";
import { Statement } from "./Statement";
import { Stops } from "./Stops";
import { Tape } from "./Tape";

const CONTENTS: Record<Tab, readonly [label: string, FunctionComponent]> = {
  variables: ["Variables", Variables],
  statement: ["Statement", Statement],
  calls: ["Calls", Calls],
  history: ["History", History],
  stops: ["Stops", Stops],
  memory: ["Memory", Memory],
  tape: ["Tape", Tape],
};

export function Details() {
  const { state } = useInspector();
  const { layout, tab, view } = state;
  const at = TABS.indexOf(tab.value);
  const Contents = CONTENTS[tab.value][1];

  function onKeyDown(event: KeyboardEvent): void {
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const name = wanted === undefined ? undefined : TABS.at(wanted % TABS.length);
    if (!name) return;
    event.preventDefault();
    state.chooseTab(name);
    document.getElementById(`inspector-${name}`)?.focus();
  }

  function close(): void {
    focusStep();
    layout.shut("details");
  }

  const stops = (view.value?.breakpoints.length ?? 0) + (view.value?.watchpoints.length ?? 0);
  return (
    <div class="details">
      <header>
        <div role="tablist" aria-label="Details" onKeyDown={onKeyDown}>
          {TABS.map((name) => (
            <button
              key={name}
              id={`inspector-${name}`}
              type="button"
              role="tab"
              aria-selected={name === tab.value}
              aria-controls="inspector-details"
              tabIndex={name === tab.value ? 0 : -1}
              onClick={() => state.chooseTab(name)}
            >
              {CONTENTS[name][0]}
              {name === "stops" && stops > 0 && <span class="badge">{stops}</span>}
            </button>
          ))}
        </div>
        {!layout.more.value && <Tool label="Close the tabs" icon={X} onClick={close} />}
      </header>
      <div
        key={tab.value}
        id="inspector-details"
        role="tabpanel"
        aria-labelledby={`inspector-${tab.value}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
      >
        <Contents />
      </div>
    </div>
  );
}
