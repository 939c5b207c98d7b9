/** The playground's buttons, in the source's bar. */
import { FilePlus, FileX, Pencil, Play, RotateCcw, Upload, X } from "lucide-preact";
import { useRef } from "preact/hooks";
import { useInspector } from "../context";
import { Tool } from "../Tool";

/** Shown while the source is being read. */
export function EditButton() {
  const { playground } = useInspector();
  return (
    <Tool label="Edit a copy" icon={Pencil} onClick={() => playground.editCopy()}>
      Edit
    </Tool>
  );
}

export function WritingTools() {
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
