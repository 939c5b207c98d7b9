/** Takes files wherever on the page they are dropped. No editor or field ever sees them. */
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { useController } from "../game/context";
import { MAX_FILES, useFileOpener } from "./open-files";

export function DropTarget() {
  const { notices } = useController();
  const { openFiles } = useFileOpener();
  const dragging = useSignal(false);
  useLayoutEffect(() => {
    // A browser refuses the drop if the page has just changed under it, unless dragenter accepts.
    for (const type of ["dragenter", "dragover"] as const) {
      onFileDrag(type, () => {
        dragging.value = true;
      });
    }
    onFileDrag("drop", (transfer) => {
      dragging.value = false;
      filesOf(transfer).then(openFiles, (error) => notices.showError("turn", error));
    });
    addEventListener("dragleave", (event) => {
      if (!event.relatedTarget) dragging.value = false;
    });
  }, []);
  if (!dragging.value) return null;
  return <div class="drop-target">Drop a program, its data, or a saved game</div>;
}

function onFileDrag(
  type: "dragenter" | "dragover" | "drop",
  listener: (transfer: DataTransfer) => void,
): void {
  const intercept = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    listener(event.dataTransfer);
  };
  addEventListener(type, intercept, { capture: true });
}

async function filesUnder(entry: FileSystemEntry, found: File[]): Promise<void> {
  if (entry.name.startsWith(".") || found.length > MAX_FILES) return;
  if (entry.isFile) {
    found.push(await new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)));
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (some.length === 0) return;
    for (const inner of some) await filesUnder(inner, found);
  }
}

async function filesOf({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only during the event.
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: File[] = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await filesUnder(entry, found);
    else if (file) found.push(file);
  }
  return found;
}
