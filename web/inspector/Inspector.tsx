import { Splitter } from "../Splitter";
import { Controls } from "./Controls";
import { useInspector } from "./context";
import { PANES, type Pane } from "./layout";
import { Problems } from "./Problems";
import { Source } from "./source/Source";
import { Guide } from "./TourTools";
import { Details } from "./tabs/Details";
import { WhyPane } from "./why/Why";
import { WordCard } from "./word/WordCard";

const PANE_LABELS: Record<Pane, string> = { source: "Source", word: "Word", details: "Details" };

function PaneSwitch() {
  const { pane } = useInspector().state.layout;
  return (
    <div class="pane-switch">
      {PANES.map((name) => (
        <button
          key={name}
          type="button"
          class="quiet"
          aria-pressed={pane.value === name}
          onClick={() => {
            pane.value = name;
          }}
        >
          {PANE_LABELS[name]}
        </button>
      ))}
    </div>
  );
}

function BelowSource() {
  const { layout, byLine, view } = useInspector().state;
  const { lower, sourceFills, more } = layout;
  if (sourceFills.value) return null;
  // A word of the engine's says little beside a world file, until it is asked for.
  const showsWord = !byLine.value || more.value || view.value?.word?.chosen;
  return (
    <>
      {showsWord && <WordCard />}
      {lower.value && (
        <div class="lower">
          <Splitter name={lower.value} label="Size of the lower pane" edge="top" min={0.1} />
          {lower.value === "why" ? <WhyPane /> : <Details />}
        </div>
      )}
    </>
  );
}

export function Inspector() {
  const { app, state } = useInspector();
  const { layout, moment, editing, view, isOfAnotherGame } = state;
  const { following, maker } = app.controller.tours;
  const guide = maker.making.value ? "editor" : following.value && "tour";
  const lower = editing.value ? null : layout.lower.value;
  return (
    <div class="inspector-frame">
      <div
        class="inspector"
        data-pane={layout.pane.value}
        data-lower={lower}
        data-more={layout.more.value}
        data-guide={guide}
        data-midway={view.value?.state === "midway"}
        data-moment={moment.value}
      >
        {!editing.value && <Controls />}
        {!editing.value && <Guide />}
        <div class="panes" data-stale={isOfAnotherGame.value && !editing.value}>
          <Source />
          {editing.value ? <Problems /> : <BelowSource />}
        </div>
        {lower === "details" && <PaneSwitch />}
      </div>
    </div>
  );
}
