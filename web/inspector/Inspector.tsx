import { Caption, CaptionSwitch } from "./Caption";
import { Controls } from "./Controls";
import { useInspector } from "./context";
import { Problems } from "./Problems";
import { Status } from "./Status";
import { Source } from "./source/Source";
import { PANES, type Pane } from "./state";
import { TourCard } from "./TourCard";
import { Details } from "./tabs/Details";
import { WordCard } from "./Word";

const PANE_LABELS: Record<Pane, string> = { source: "Source", word: "Word", details: "Details" };

function PaneSwitch() {
  const { pane } = useInspector().state;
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

export function Inspector() {
  const { state, tour } = useInspector();
  const { pane, moment } = state;
  const [editing, touring] = [state.editing.value, tour.current.value !== null];
  return (
    <div class="inspector-frame">
      <div class="inspector" data-pane={pane.value} data-moment={moment.value}>
        {!editing && <Controls>{!touring && <CaptionSwitch />}</Controls>}
        {!editing && (touring ? <TourCard /> : <Status />)}
        {!editing && !touring && <Caption />}
        <Source />
        {editing ? (
          <Problems />
        ) : (
          <>
            <WordCard />
            <Details />
            <PaneSwitch />
          </>
        )}
      </div>
    </div>
  );
}
