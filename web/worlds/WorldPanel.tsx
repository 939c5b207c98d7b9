/** The panel: a bar, the map, the text, and what is wrong with it. */
import { useSignal } from "@preact/signals";
import { BookOpen, Maximize2, Minimize2, Play, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { once } from "../double-clicks";
import type { WorldSource } from "../protocol/worlds";
import { mountEditor } from "./editor";
import { isDraft, type WorldModel } from "./model";
import { Picture } from "./Picture";
import { Problems } from "./Problems";
import { Reference } from "./Reference";
import { STARTER } from "./starter";

export function WorldPanel({ model }: { model: WorldModel }) {
  const { source, busy } = model;
  const editor = useRef<HTMLDivElement>(null);
  const large = useSignal(false);
  const showsReference = useSignal(false);
  useLayoutEffect(() => (editor.current ? mountEditor(editor.current, model) : undefined), []);
  const Resize = large.value ? Minimize2 : Maximize2;
  return (
    <div class={large.value ? "world-editor large-map" : "world-editor"}>
      <div class="world-bar">
        <Chooser model={model} />
        {isDraft(source.value) && (
          <button
            type="button"
            class="quiet"
            aria-label="Delete this draft"
            title="Delete this draft"
            onClick={() => model.deleteDraft()}
          >
            <Trash2 class="icon" />
          </button>
        )}
        <span class="world-gap" />
        <button
          type="button"
          class={showsReference.value ? "" : "quiet"}
          aria-label="Keywords"
          title="All that a world can say, in brief"
          aria-pressed={showsReference.value}
          onClick={once(() => {
            showsReference.value = !showsReference.value;
          })}
        >
          <BookOpen class="icon" /> <span class="world-label">Keywords</span>
        </button>
        <button
          type="button"
          class="primary"
          title="Play (Ctrl+Enter). After an edit, your commands are played again"
          disabled={busy.value}
          onClick={once(() => model.play())}
        >
          <Play class="icon" /> Play
        </button>
      </div>
      <div class="world-map">
        {showsReference.value ? <Reference /> : <Picture model={model} large={large.value} />}
        <button
          type="button"
          class="quiet world-resize"
          aria-label={large.value ? "Make this smaller" : "Make this larger"}
          title={large.value ? "Smaller" : "Larger"}
          onClick={once(() => {
            large.value = !large.value;
          })}
        >
          <Resize class="icon" />
        </button>
      </div>
      <div ref={editor} class="world-text" />
      <Problems model={model} />
    </div>
  );
}

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Chooser({ model }: { model: WorldModel }) {
  const current = model.source.value;
  const mine = model.drafts.all.value.map((draft) =>
    isDraft(current) && draft.id === current.id ? current : draft,
  );
  const all = [...new Set([...mine, STARTER, ...model.samples, current])];
  const option = (world: WorldSource) => {
    const sharesTitle = mine.filter(({ title }) => title === world.title).length > 1;
    const changed = sharesTitle && isDraft(world) ? world.changed : undefined;
    return (
      <option key={all.indexOf(world)} value={all.indexOf(world)}>
        {world.title}
        {changed && ` (${when.format(changed)})`}
      </option>
    );
  };
  return (
    <select
      aria-label="World to edit"
      value={all.indexOf(current)}
      onChange={({ currentTarget }) => model.open(all[Number(currentTarget.value)] ?? STARTER)}
    >
      {mine.length > 0 && <optgroup label="Your drafts">{mine.map(option)}</optgroup>}
      <optgroup label="Start from">{all.slice(mine.length).map(option)}</optgroup>
    </select>
  );
}
