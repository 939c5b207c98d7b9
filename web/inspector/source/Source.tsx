/** The source and its bar, for reading or for editing. */
import { LocateFixed, Maximize2, Minimize2, Search } from "lucide-preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useInspector } from "../context";
import { DialectInForce } from "../Dialect";
import { focusStep } from "../focus";
import { MoveButton } from "../MoveButton";
import { Tool } from "../Tool";
import { TourButton } from "../TourTools";
import { SourceEditor } from "./editor";
import { Outline } from "./Outline";
import { FoundElsewhere, SearchAcrossFiles } from "./search";
import { EditButton, WritingTools } from "./WritingTools";

function ReadingTools() {
  const { cursor, layout } = useInspector().state;
  const fills = layout.sourceFills.value;
  return (
    <>
      {cursor.value && (
        <>
          <MoveButton kind="line" back />
          <MoveButton kind="line" />
        </>
      )}
      <span class="grow" />
      <DialectInForce />
      <TourButton />
      <EditButton />
      <Tool
        label={fills ? "Show the word and the tabs" : "Fill the panel with the source"}
        icon={fills ? Minimize2 : Maximize2}
        onClick={() => layout.toggleSourceFills()}
      />
    </>
  );
}

function BackToExecuting() {
  const { state } = useInspector();
  if (!state.executingHidden.value) return null;
  const back = () => {
    focusStep();
    state.scrollToExecuting();
  };
  return (
    <Tool
      label="Show the executing line"
      icon={LocateFixed}
      class="back-to-executing"
      onClick={back}
    >
      Executing line
    </Tool>
  );
}

/** Between a world file and the FORTRAN that it was compiled to. */
function FortranSwitch() {
  const { state } = useInspector();
  if (!state.program.value?.worldFile) return null;
  const byLine = state.byLine.value;
  return (
    <button
      type="button"
      class="fortran-switch"
      aria-pressed={!byLine}
      title={byLine ? "Show and step the FORTRAN" : "Go back to the world file"}
      onClick={() => state.showFortran(byLine)}
    >
      FORTRAN
    </button>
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
  const { more, sourceFills } = parts.state.layout;
  // Whoever has just run a draft wants Edit next.
  const hasBar =
    editing || more.value || sourceFills.value || parts.playground.isPlayingDraft.value;
  return (
    <div class="source">
      {hasBar && (
        <div class="source-bar">
          <Outline />
          <Tool
            label="Search the source"
            icon={Search}
            keys="Control+F"
            onClick={() => editor.current?.openSearch()}
          />
          {editing ? <WritingTools /> : <ReadingTools />}
        </div>
      )}
      {!editing && <FortranSwitch />}
      <div ref={host} class="source-text" translate={false} />
      <FoundElsewhere search={search} />
      {!editing && <BackToExecuting />}
    </div>
  );
}
