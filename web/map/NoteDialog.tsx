/** Writes the note on a room. It is stored as it is typed, so that a reload does not lose it. */
import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import { messageOf } from "../errors";
import type { Controller } from "../game/controller";
import { Modal } from "../Modal";
import type { Place } from "../protocol/map";

/** As in `pyadvent/job/annotations.py`. */
const MAX_TEXT = 500;
/** Each version adds to the autosave, so one is stored only at a pause in the typing. */
const PAUSE_MS = 500;

interface Props {
  readonly controller: Controller;
  readonly place: Place;
  close(): void;
}

export function NoteDialog({ controller, place: { id, name, note }, close }: Props) {
  const text = useSignal(note);
  const error = useSignal("");
  const offered = useRef(note);

  /** Resolves to false if the text is refused, but only once, so that the dialog can be left. */
  async function store(): Promise<boolean> {
    if (text.value === offered.current) return true;
    const wanted = { place: id, name, text: text.value };
    [offered.current, error.value] = [wanted.text, ""];
    try {
      await controller.run(({ python }) => python.map.note(wanted));
    } catch (cause) {
      error.value = messageOf(cause);
    }
    return !error.value;
  }

  const leave = async () => (await store()) && close();
  useEffect(() => {
    const timer = setTimeout(store, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text.value]);

  return (
    <Modal title={`Note on ${name}`} class="map-note-dialog" close={leave}>
      <div class="dialog-body">
        <textarea
          aria-label="Note"
          autofocus
          enterkeyhint="done"
          rows={3}
          maxLength={MAX_TEXT}
          value={text.value}
          onInput={({ currentTarget }) => {
            text.value = currentTarget.value;
          }}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void leave();
          }}
        />
        {error.value && (
          <p class="error" role="alert">
            {error.value}
          </p>
        )}
        <p class="muted">It is kept as you type, in this game’s saves and links.</p>
      </div>
    </Modal>
  );
}
