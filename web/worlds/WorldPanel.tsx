/** The panel: a bar, the map, the text, and what is wrong with it. */
import { useSignal } from "@preact/signals";
import { BookOpen, Maximize2, Minimize2, Play, Share2, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ExportFormat, WorldSource } from "../protocol/worlds";
import { mountEditor } from "./editor";
import { isDraft, type WorldModel } from "./model";
import { Picture } from "./Picture";
import { Reference } from "./Reference";
import { STARTER } from "./starter";

const FORMATS: [ExportFormat | "world", string][] = [
  ["world", "This text"],
  ["svg", "Map (SVG)"],
  ["for", "FORTRAN"],
  ["pen", "Chisel pen map"],
];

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
        <button type="button" disabled={busy.value} onClick={() => model.share()}>
          <Share2 class="icon" /> Share
        </button>
        <button type="button" class="primary" disabled={busy.value} onClick={() => model.play()}>
          <Play class="icon" /> Play
        </button>
      </div>
      <div class="world-map">
        {showsReference.value ? <Reference /> : <Picture model={model} large={large.value} />}
        <div class="world-corner">
          <button
            type="button"
            class="quiet"
            aria-label={large.value ? "Make this smaller" : "Make this larger"}
            title={large.value ? "Smaller" : "Larger"}
            onClick={() => {
              large.value = !large.value;
            }}
          >
            <Resize class="icon" />
          </button>
          <button
            type="button"
            class={showsReference.value ? "" : "quiet"}
            aria-label="The format in brief"
            title="The format in brief"
            aria-pressed={showsReference.value}
            onClick={() => {
              showsReference.value = !showsReference.value;
            }}
          >
            <BookOpen class="icon" />
          </button>
        </div>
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

function Problems({ model }: { model: WorldModel }) {
  const { source, error, drafts, cursorTarget } = model;
  const found = model.report.value;
  const errors = found?.problems.filter(({ severity }) => severity === "error").length ?? 0;
  let summary = found?.summary ?? "Checking…";
  if (errors) summary = `${errors} ${errors === 1 ? "error" : "errors"} to mend before it plays`;
  const refusal = drafts.refused.value && "This browser would not store the draft. Download it.";
  return (
    <section class="world-problems" aria-label="Problems">
      <div class="world-foot">
        <p role="status" class={errors || error.value || refusal ? "error" : "muted"}>
          {error.value || refusal || summary}
        </p>
        <select
          aria-label="Download"
          onChange={({ currentTarget }) => {
            const [format] = FORMATS.find(([name]) => name === currentTarget.value) ?? [];
            if (format) void model.download(format);
            currentTarget.selectedIndex = 0;
          }}
        >
          <option hidden>Download</option>
          {FORMATS.map(([format, label]) => (
            <option key={format} value={format}>
              {label}
            </option>
          ))}
        </select>
      </div>
      <ul>
        {found?.problems.map((problem) => (
          <li key={problem}>
            <button
              type="button"
              class="quiet"
              onClick={() => {
                cursorTarget.value = { ...problem };
              }}
            >
              <code class="muted">
                {problem.file !== source.value.name && `${problem.file}:`}
                {problem.line > 0 && `${problem.line}:${problem.column}`}
              </code>
              <span>
                <b class={problem.severity}>{problem.severity}</b> {problem.message}
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
