/** The panel: a bar, the map, the text, and what is wrong with it. */
import { useSignal } from "@preact/signals";
import { BookOpen, Maximize2, Minimize2, Play, Share2, Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { drafts, type Source, storageRefused } from "./drafts";
import { mountEditor } from "./editor";
import { Picture } from "./Picture";
import { Reference } from "./Reference";
import { STARTER } from "./starter";
import {
  busy,
  discardDraft,
  download,
  type Format,
  idOf,
  open,
  play,
  report,
  samples,
  share,
  sought,
  source,
  trouble,
} from "./workbench";

const FORMATS: [Format, string][] = [
  ["world", "This text"],
  ["svg", "Map (SVG)"],
  ["for", "FORTRAN"],
  ["pen", "Chisel pen map"],
];

export function Workshop() {
  const editor = useRef<HTMLDivElement>(null);
  const large = useSignal(false);
  const explaining = useSignal(false);
  useLayoutEffect(() => (editor.current ? mountEditor(editor.current) : undefined), []);
  const Resize = large.value ? Minimize2 : Maximize2;
  return (
    <div class={large.value ? "world-editor large-map" : "world-editor"}>
      <div class="world-bar">
        <Chooser />
        {idOf(source.value) && (
          <button
            type="button"
            class="quiet"
            aria-label="Delete this draft"
            title="Delete this draft"
            onClick={discardDraft}
          >
            <Trash2 class="icon" />
          </button>
        )}
        <span class="world-gap" />
        <button type="button" disabled={busy.value} onClick={share}>
          <Share2 class="icon" /> Share
        </button>
        <button type="button" class="primary" disabled={busy.value} onClick={play}>
          <Play class="icon" /> Play
        </button>
      </div>
      <div class="world-map">
        {explaining.value ? <Reference /> : <Picture large={large.value} />}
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
            class={explaining.value ? "" : "quiet"}
            aria-label="The format in brief"
            title="The format in brief"
            aria-pressed={explaining.value}
            onClick={() => {
              explaining.value = !explaining.value;
            }}
          >
            <BookOpen class="icon" />
          </button>
        </div>
      </div>
      <div ref={editor} class="world-text" />
      <Problems />
    </div>
  );
}

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Chooser() {
  const current = source.value;
  const starts: Source[] = [STARTER, ...samples.value];
  const mine = drafts.value.map((draft) => (draft.id === idOf(current) ? current : draft));
  const all = [...new Set([...mine, ...starts, current])];
  const option = (world: Source, index: number) => {
    const twins = mine.filter(({ title }) => title === world.title).length > 1;
    const changed = twins && mine.includes(world) ? drafts.value[index]?.changed : undefined;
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
      onChange={({ currentTarget }) => open(all[Number(currentTarget.value)] ?? STARTER)}
    >
      {mine.length > 0 && <optgroup label="Your drafts">{mine.map(option)}</optgroup>}
      <optgroup label="Start from">{all.slice(mine.length).map(option)}</optgroup>
    </select>
  );
}

function Problems() {
  const found = report.value;
  const errors = found?.problems.filter(({ severity }) => severity === "error").length ?? 0;
  let summary = found?.summary ?? "Checking…";
  if (errors) summary = `${errors} ${errors === 1 ? "error" : "errors"} to mend before it plays`;
  const refusal = storageRefused.value && "This browser would not store the draft. Download it.";
  return (
    <section class="world-problems" aria-label="Problems">
      <div class="world-foot">
        <p role="status" class={errors || trouble.value || refusal ? "error" : "muted"}>
          {trouble.value || refusal || summary}
        </p>
        <select
          aria-label="Download"
          onChange={({ currentTarget }) => {
            void download(currentTarget.value as Format);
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
                sought.value = { ...problem };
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
