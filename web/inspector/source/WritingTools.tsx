/** The playground's buttons, in the source's bar. */
import { FileX, Pencil, Play, RotateCcw, Upload, X } from "lucide-preact";
import { chooseFiles } from "../../dom";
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
  const { files = {}, original, draft } = playground.editor.value ?? {};
  return (
    <>
      <Tool
        label="Add source or data files"
        icon={Upload}
        onClick={() => chooseFiles((added) => playground.addFiles(added).catch(state.showError))}
      />
      {Object.keys(files).length > 1 && (
        <Tool
          label="Remove this file"
          icon={FileX}
          onClick={() => confirm(`Remove ${file.value}?`) && playground.removeFile(file.value)}
        />
      )}
      {original && draft && (
        <Tool
          label="Discard the changes"
          icon={RotateCcw}
          onClick={() => confirm("Discard all the changes?") && playground.discard()}
        />
      )}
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
