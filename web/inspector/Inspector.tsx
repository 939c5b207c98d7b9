import { Caption, CaptionSwitch } from "./Caption";
import { Controls } from "./Controls";
import { Problems } from "./Problems";
import { draft } from "./playground";
import { Status } from "./Status";
import { Source } from "./source/Source";
import { moment, pane } from "./state";
import { TourCard, tour } from "./Tour";
import { Details } from "./tabs/Details";
import { WordCard } from "./Word";

const PANES = { source: "Source", word: "Word", details: "Details" } as const;

function PaneSwitch() {
  return (
    <div class="pane-switch">
      {Object.entries(PANES).map(([name, label]) => (
        <button
          key={name}
          type="button"
          class="quiet"
          aria-pressed={pane.value === name}
          onClick={() => {
            pane.value = name as keyof typeof PANES;
          }}
        >
          {label}
        </button>
      ))}
    </div>
  );
}

export function Inspector() {
  const editing = draft.value !== null;
  return (
    <div class="inspector-frame">
      <div class="inspector" data-pane={pane.value} data-moment={moment.value}>
        {!editing && <Controls>{!tour.value && <CaptionSwitch />}</Controls>}
        {!editing && (tour.value ? <TourCard /> : <Status />)}
        {!editing && !tour.value && <Caption />}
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
