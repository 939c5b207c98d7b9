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
import { useLayoutEffect, useRef } from "preact/hooks";
import * as playground from "../playground";
import { complain, file, heat, outline, program, showExecuting, visit } from "../state";
import { Tool } from "../Tool";
import { beginTour } from "../Tour";
import { mountEditor, openSearch } from "./editor";
import { FoundElsewhere } from "./search";

function FileChoice() {
  const { files = {} } = playground.draft.value ?? program.value ?? {};
  const ran = new Set(playground.draft.value ? [] : heat.value.map(([name]) => name));
  const names = Object.keys(files);
  return (
    <select
      aria-label="File"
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
  const headings = outline.value ?? [];
  return (
    <select
      aria-label="Outline of routines"
      onChange={({ currentTarget }) => {
        const heading = headings.find(({ name }) => name === currentTarget.value);
        if (heading) visit(heading);
      }}
      onBlur={({ currentTarget }) => {
        currentTarget.value = "";
      }}
    >
      <option value="">Routines</option>
      {[...new Set(headings.map((heading) => heading.file))].map((name) => (
        <optgroup key={name} label={name}>
          {headings.map(
            (each) => each.file === name && <option key={each.name}>{each.name}</option>,
          )}
        </optgroup>
      ))}
    </select>
  );
}

function ReadingTools() {
  const hasTour = program.value?.hasTour;
  const tour = hasTour ? "Tour of one command" : "Cave tour: leaves this program for the cave";
  return (
    <>
      <Outline />
      <Tool label="Search the source" icon={Search} keys="Control+F" onClick={openSearch} />
      <Tool label="Show the executing line" icon={LocateFixed} onClick={showExecuting} />
      <span class="grow" />
      <Tool
        label={tour}
        icon={Footprints}
        class={hasTour ? "quiet inviting" : "quiet"}
        onClick={() => beginTour()}
      >
        {hasTour ? "Tour" : "Cave tour"}
      </Tool>
      <Tool label="Edit a copy" icon={Pencil} onClick={() => playground.editCopy().catch(complain)}>
        Edit
      </Tool>
    </>
  );
}

function WritingTools() {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <Tool label="Search the source" icon={Search} keys="Control+F" onClick={openSearch} />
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
          playground.addFiles([...(currentTarget.files ?? [])]).catch(complain);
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
        onClick={() => confirm("Discard all the changes?") && playground.revert()}
      />
      <Tool label="New program" icon={FilePlus} onClick={playground.editNew} />
      <span class="grow" />
      <Tool label="Close the editor, keeping the draft" icon={X} onClick={playground.stopEditing}>
        Close
      </Tool>
      <Tool
        label="Run"
        icon={Play}
        keys="Control+Enter"
        class="primary"
        onClick={playground.runDraft}
      >
        Run
      </Tool>
    </>
  );
}

export function Source() {
  const host = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (host.current ? mountEditor(host.current) : undefined), []);
  return (
    <div class="source">
      <div class="source-bar">
        <FileChoice />
        {playground.draft.value ? <WritingTools /> : <ReadingTools />}
      </div>
      <div ref={host} class="source-text" />
      <FoundElsewhere files={(playground.draft.value ?? program.value)?.files ?? {}} />
    </div>
  );
}
