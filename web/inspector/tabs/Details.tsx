/** The tabs in the lower pane. */

import { X } from "lucide-preact";
import type { FunctionComponent } from "preact";
import { useInspector } from "../context";
import { focusStep } from "../focus";
import { Tool } from "../Tool";
import { History } from "./History";
import { Statement } from "./Statement";
import { Stops } from "./Stops";
import { Tape } from "./Tape";
import { Variables } from "./Variables";

const TABS = ["variables", "statement", "history", "stops", "tape"] as const;

const CONTENTS: Record<(typeof TABS)[number], readonly [label: string, FunctionComponent]> = {
  variables: ["Variables", Variables],
  statement: ["Statement", Statement],
  history: ["History", History],
  stops: ["Stops", Stops],
  tape: ["Tape", Tape],
};

export function Details() {
  const { state } = useInspector();
  const { layout, view } = state;
  // All of memory is one of the lists that Variables offers.
  const tab = state.tab.value === "memory" ? "variables" : state.tab.value;
  const at = TABS.indexOf(tab);
  const Contents = CONTENTS[tab][1];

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
              aria-selected={name === tab}
              aria-controls="inspector-details"
              tabIndex={name === tab ? 0 : -1}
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
        key={tab}
        id="inspector-details"
        role="tabpanel"
        aria-labelledby={`inspector-${tab}`}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        tabIndex={0}
      >
        <Contents />
      </div>
    </div>
  );
}
