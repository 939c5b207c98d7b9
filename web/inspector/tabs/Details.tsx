/** The tabs beneath the chosen word. */
import { computed } from "@preact/signals";
import { chooseTab, program, tab, view } from "../state";
import type { TabName } from "../types";
import { Calls, History } from "./Causes";
import { Memory, Variables } from "./Memory";
import { Passages } from "./Passages";
import { Statement } from "./Statement";
import { Stops } from "./Stops";
import { Tape } from "./Tape";

const TABS = {
  variables: ["Variables", Variables],
  statement: ["Statement", Statement],
  calls: ["Calls", Calls],
  history: ["History", History],
  stops: ["Stops", Stops],
  memory: ["Memory", Memory],
  tape: ["Tape", Tape],
  passages: ["Travel", Passages],
} as const;
const names = computed(() =>
  (Object.keys(TABS) as TabName[]).filter(
    (name) => name !== "passages" || program.value?.hasPassages || tab.value === name,
  ),
);

export const isTab = (name: string): name is TabName => Object.hasOwn(TABS, name);

function onKeyDown(event: KeyboardEvent): void {
  const at = names.value.indexOf(tab.value);
  const wanted = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  const name = wanted === undefined ? undefined : names.value.at(wanted % names.value.length);
  if (!name) return;
  event.preventDefault();
  chooseTab(name);
  document.getElementById(`inspector-${name}`)?.focus();
}

export function Details() {
  const Contents = TABS[tab.value][1];
  const stops = (view.value?.breakpoints.length ?? 0) + (view.value?.watchpoints.length ?? 0);
  return (
    <div class="details">
      <div role="tablist" aria-label="Details" onKeyDown={onKeyDown}>
        {names.value.map((name) => (
          <button
            key={name}
            id={`inspector-${name}`}
            type="button"
            role="tab"
            aria-selected={name === tab.value}
            aria-controls="inspector-details"
            tabIndex={name === tab.value ? 0 : -1}
            onClick={() => chooseTab(name)}
          >
            {TABS[name][0]}
            {name === "stops" && stops > 0 && <span class="badge">{stops}</span>}
          </button>
        ))}
      </div>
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
