/** Writes the note on a room. However it is left, what was typed is kept. */
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { messageOf } from "../errors";
import type { Controller } from "../game/controller";
import type { Place } from "../protocol/map";
import { touchScreen } from "../settings";
import { MapDialog } from "./MapDialog";

/** As in `pyadvent/job/annotations.py`. */
const MAX_TEXT = 500;

interface Props {
  readonly controller: Controller;
  readonly places: readonly Place[];
  readonly first: Place;
  close(): void;
}

export function NoteDialog({ controller, places, first, close }: Props) {
  const place = useSignal(first);
  const text = useSignal(first.note);
  const error = useSignal("");
  const refused = useRef<string | null>(null);
  const choices = [...places].sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));

  /** Text that was refused once is given up the second time, so that the dialog can be left. */
  async function keep(then: () => void): Promise<void> {
    const { id, name, note } = place.value;
    if (text.value !== note && text.value !== refused.current) {
      try {
        const wanted = { place: id, name, text: text.value };
        await controller.run(({ python }) => python.map.note(wanted));
      } catch (cause) {
        refused.current = text.value;
        error.value = messageOf(cause);
        return;
      }
    }
    then();
  }

  function turnTo(other: Place): void {
    [place.value, text.value, error.value, refused.current] = [other, other.note, "", null];
  }

  return (
    <MapDialog title="Note" class="map-note-dialog" close={() => void keep(close)}>
      <div class="dialog-body">
        <select
          aria-label="Room"
          value={place.value.id}
          onChange={({ currentTarget }) => {
            const other = choices.find(({ id }) => `${id}` === currentTarget.value);
            if (other) void keep(() => turnTo(other));
          }}
        >
          {choices.map(({ id, name, note }) => (
            <option key={id} value={id}>
              {note ? `${name} (has a note)` : name}
            </option>
          ))}
        </select>
        <textarea
          aria-label="Note"
          autofocus
          rows={3}
          maxLength={MAX_TEXT}
          value={text.value}
          onInput={({ currentTarget }) => {
            text.value = currentTarget.value;
          }}
          onKeyDown={(event) => {
            const isDone = event.key === "Enter" && !event.shiftKey && !event.isComposing;
            if (!isDone || touchScreen.matches) return;
            event.preventDefault();
            void keep(close);
          }}
        />
        {error.value && (
          <p class="error" role="alert">
            {error.value}
          </p>
        )}
        <div class="dialog-foot">
          <p class="muted">Notes are in this game’s saves and links.</p>
          <button type="button" class="primary" onClick={() => void keep(close)}>
            Done
          </button>
        </div>
      </div>
    </MapDialog>
  );
}
