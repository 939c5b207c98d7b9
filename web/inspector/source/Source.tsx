/** The source and its bar, for reading or for editing. */
import {
  FilePlus,
  FileX,
  Footprints,
  LocateFixed,
  Pencil,
  Play,
  RotateCcw,
  Search,
  Upload,
  X,
} from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useInspector } from "../context";
import { Tool } from "../Tool";
import { SourceEditor } from "./editor";
import { FoundElsewhere, SearchAcrossFiles } from "./search";

function FileChoice() {
  const { state, playground } = useInspector();
  const { file, heat, program } = state;
  const { files = {} } = playground.editor.value ?? program.value ?? {};
  const ran = new Set(playground.editor.value ? [] : heat.value.map((line) => line.file));
  const names = Object.keys(files);
  return (
    <select
      aria-label="File"
      translate={false}
      title={ran.size ? "A dot marks the files that run in this turn" : undefined}
      value={file.value}
      onChange={({ currentTarget }) => {
        file.value = currentTarget.value;
      }}
    >
      {names.map((name) => (
        <option key={name} value={name}>
          {ran.has(name) && names.length > 1 ? `${name} •` : name}
        </option>
      ))}
    </select>
  );
}

function Outline() {
  const { state } = useInspector();
  const headings = state.outline.value ?? [];
  return (
    <select
      aria-label="Outline of routines"
      onChange={({ currentTarget }) => {
        const heading = headings.find(({ name }) => name === currentTarget.value);
        if (heading) state.selectLine(heading);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.value = "";
      }}
    >
      <option value="">Routines</option>
      {[...new Set(headings.map((heading) => heading.file))].map((name) => (
        <optgroup key={name} label={name} translate={false}>
          {headings.map(
            (each) => each.file === name && <option key={each.name}>{each.name}</option>,
          )}
        </optgroup>
      ))}
    </select>
  );
}

function ReadingTools() {
  const { state, tour, playground } = useInspector();
  const hasTour = state.program.value?.hasTour;
  const tourLabel = hasTour ? "Tour of one command" : "Cave tour: leaves this program for the cave";
  return (
    <>
      <Tool
        label="Show the executing line"
        icon={LocateFixed}
        onClick={() => state.scrollToExecuting()}
      />
      <span class="grow" />
      <Tool
        label={tourLabel}
        icon={Footprints}
        class={hasTour ? "quiet prominent" : "quiet"}
        onClick={() => tour.begin()}
      >
        {hasTour ? "Tour" : "Cave tour"}
      </Tool>
      <Tool label="Edit a copy" icon={Pencil} onClick={() => playground.editCopy()}>
        Edit
      </Tool>
    </>
  );
}

function WritingTools() {
  const { state, playground } = useInspector();
  const { file } = state;
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Tool
        label="Add source or data files"
        icon={Upload}
        onClick={() => picker.current?.click()}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          playground.addFiles([...(currentTarget.files ?? [])]).catch(state.showError);
          currentTarget.value = "";
        }}
      />
      <Tool
        label="Remove this file"
        icon={FileX}
        onClick={() => confirm(`Remove ${file.value}?`) && playground.removeFile(file.value)}
      />
      <Tool
        label="Discard the changes"
        icon={RotateCcw}
        onClick={() => confirm("Discard all the changes?") && playground.discard()}
      />
      <Tool label="New program" icon={FilePlus} onClick={() => playground.editNew()} />
      <span class="grow" />
      <Tool label="Close the editor, keeping the draft" icon={X} onClick={() => playground.close()}>
        Close
      </Tool>
      <Tool
        label="Run"
        icon={Play}
        keys="Control+Enter"
        class="primary"
        onClick={() => playground.run()}
      >
        Run
      </Tool>
    </>
  );
}

export function Source() {
  const host = useRef<HTMLDivElement>(null);
  const parts = useInspector();
  const search = useMemo(() => new SearchAcrossFiles(), []);
  const editor = useRef<SourceEditor | null>(null);
  useLayoutEffect(() => {
    editor.current = host.current && new SourceEditor(host.current, parts, search);
    return () => editor.current?.destroy();
  }, []);
  const editing = parts.state.editing.value;
  return (
    <div class="source">
      <div class="source-bar">
        <FileChoice />
        {!editing && <Outline />}
        <Tool
          label="Search the source"
          icon={Search}
          keys="Control+F"
          onClick={() => editor.current?.openSearch()}
        />
        {editing ? <WritingTools /> : <ReadingTools />}
      </div>
      <div ref={host} class="source-text" translate={false} />
      <FoundElsewhere search={search} />
    </div>
  );
}
