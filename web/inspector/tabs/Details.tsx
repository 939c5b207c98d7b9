/** The tabs in the lower pane. */

import { X } from "lucide-preact";
import type { FunctionComponent } from "preact";
import type { Tab } from "../../protocol/inspector";
import { useInspector } from "../context";
import { focusStep } from "../focus";
import { Tool } from "../Tool";
import { Calls, History } from "./Causes";
import { Memory, Variables } from "./Memory";
import { Statement } from "./Statement";
import { Stops } from "./Stops";
import { Tape } from "./Tape";

const TABS: readonly { name: Tab; label: string; Contents: FunctionComponent }[] = [
  { name: "variables", label: "Variables", Contents: Variables },
  { name: "statement", label: "Statement", Contents: Statement },
  { name: "calls", label: "Calls", Contents: Calls },
  { name: "history", label: "History", Contents: History },
  { name: "stops", label: "Stops", Contents: Stops },
  { name: "memory", label: "Memory", Contents: Memory },
  { name: "tape", label: "Tape", Contents: Tape },
];

export function Details() {
  const { state } = useInspector();
  const { layout, tab, view } = state;
  const at = TABS.findIndex(({ name }) => name === tab.value);
  const Contents = TABS[at]?.Contents;

  function onKeyDown(event: KeyboardEvent): void {
    const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    const name = wanted === undefined ? undefined : TABS.at(wanted % TABS.length)?.name;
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
          {TABS.map(({ name, label }) => (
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
              {label}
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
        {Contents && <Contents />}
      </div>
    </div>
  );
}
