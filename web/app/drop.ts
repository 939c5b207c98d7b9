/** Files dropped on the page, or chosen in the picker: saves, historic files, or one's own program. */
import type { Signal } from "@preact/signals";
import { bytesOf } from "../bytes";
import { PythonError } from "../errors";
import type { Controller } from "../game/controller";
import { saves } from "../game/engine";
import type { Entry } from "../protocol/library";
import type { Screen } from "./screen";

const MAX_FILES = 500;
const MAX_MEGABYTES = 32;

/** Files are the page's to open, wherever they land: no editor or field ever sees them. */
export function listenForDrops(controller: Controller, screen: Screen, dragging: Signal<boolean>) {
  onFileDrag("dragover", () => {
    dragging.value = true;
  });
  onFileDrag("drop", (transfer) => {
    dragging.value = false;
    filesOf(transfer).then(
      (files) => openFiles(controller, screen, files),
      (error) => controller.notices.showError("turn", error),
    );
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
}

/** Opens files of any kind that the page knows. */
export async function openFiles(controller: Controller, screen: Screen, given: readonly File[]) {
  screen.closeDialog();
  try {
    checkLimits(given);
    const byName = named(given);
    const contents = [...byName].map(async ([name, file]) => [name, await bytesOf(file)] as const);
    const files = Object.fromEntries(await Promise.all(contents));
    const found = await controller.python.dropped.identify({ files });
    if (found.kind === "saves") {
      await saves.upload(found.names.flatMap((name) => byName.get(name) ?? []));
    } else if (found.kind === "historic") {
      await controller.library.storeImported();
      playHistoric(controller, found.programs);
    } else {
      await controller.open((opening) =>
        opening.startOwn(files).catch((error) => {
          // If the editor cannot be loaded, the message is still shown.
          if (error instanceof PythonError) showInEditor(screen, given).catch(() => {});
          throw error;
        }),
      );
    }
  } catch (error) {
    controller.notices.showError("turn", error);
  }
}

/** Opens files that are all meant to be saves. */
export async function openSaves(controller: Controller, screen: Screen, files: readonly File[]) {
  screen.closeDialog();
  try {
    checkLimits(files);
    await saves.upload(files);
  } catch (error) {
    controller.notices.showError("turn", error);
  }
}

function checkLimits(files: readonly File[]): void {
  if (files.length === 0) throw new Error("There are no files in that.");
  if (files.length > MAX_FILES) throw new Error(`The page takes ${MAX_FILES} files at a time.`);
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
    throw new Error(`The page takes ${MAX_MEGABYTES} MB of files at a time.`);
  }
}

/** Files of the same name, from different folders, are told apart by a number in front. */
function named(files: readonly File[]): Map<string, File> {
  const byName = new Map<string, File>();
  for (const [index, file] of files.entries()) {
    byName.set(byName.has(file.name) ? `${index}-${file.name}` : file.name, file);
  }
  return byName;
}

function playHistoric(controller: Controller, programs: readonly Entry[]): void {
  const complete = programs.filter(({ missing }) => missing.length === 0).map(({ name }) => name);
  if (controller.filesArrived(complete)) return;
  if (complete[0]) {
    void controller.startProgram(complete[0]);
  } else if (programs[0]) {
    const names = programs[0].missing.map(({ url }) => url.split("/").at(-1)).join(" and ");
    throw new Error(`That is part of ${programs[0].title}, which also needs ${names}.`);
  }
}

/** A program that does not compile goes to its editor, where the mistakes are marked. */
async function showInEditor(screen: Screen, files: readonly File[]): Promise<void> {
  const names = files.map(({ name }) => name).join("\n");
  const isFortran = /\.f\w*$/im.test(names) || !/\.(world|txt|pen)$/im.test(names);
  const texts = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
  const editor = await screen.reveal(isFortran ? "inspector" : "worlds");
  await editor.edit?.(Object.fromEntries(texts));
}

function onFileDrag(type: "dragover" | "drop", listener: (transfer: DataTransfer) => void): void {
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
