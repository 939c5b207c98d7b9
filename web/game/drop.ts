/** Files dropped on the page, or chosen in the picker: saves, historic files, or one's own program. */
import { signal } from "@preact/signals";
import { reveal } from "../side/mount";
import { slotNamed } from "../side/panels";
import { keepHome } from "../storage/home";
import { PythonError } from "../worker/client";
import { engine } from "./engine";
import { awaited } from "./lacking";
import type { Entry } from "./library";
import { begin, encodeFiles, open, openSaveFiles, startProgram } from "./open";
import { complain, dialog } from "./state";

const MAX_FILES = 500;
const MAX_MEGABYTES = 32;

export const dragging = signal(false);

/** Leaves the dialog for the game, and does the work if the files are within the limits. */
async function withinLimits(files: readonly File[], work: () => Promise<void>): Promise<void> {
  dialog.value = null;
  try {
    if (files.length === 0) throw new Error("There are no files in that.");
    if (files.length > MAX_FILES) throw new Error(`The page takes ${MAX_FILES} files at a time.`);
    if (files.reduce((bytes, file) => bytes + file.size, 0) > MAX_MEGABYTES * 2 ** 20) {
      throw new Error(`The page takes ${MAX_MEGABYTES} MB of files at a time.`);
    }
    await work();
  } catch (error) {
    complain("turn", error);
  }
}

export const takeSaves = (files: readonly File[]) =>
  withinLimits(files, () => openSaveFiles(files));

export const takeFiles = (dropped: readonly File[]) =>
  withinLimits(dropped, async () => {
    const byName = named(dropped);
    const files = await encodeFiles(byName);
    const sorted = await engine.call<{ saves?: string[]; imported?: Entry[] }>("dropped.sort", {
      files,
    });
    await keepHome(engine);
    if (sorted.saves) await openSaveFiles(sorted.saves.flatMap((name) => byName.get(name) ?? []));
    else if (sorted.imported) playImported(sorted.imported);
    else await startOwn(files, dropped);
  });

/** Files of the same name, from different folders, are told apart by a number in front. */
function named(files: readonly File[]): Map<string, File> {
  const byName = new Map<string, File>();
  for (const [index, file] of files.entries()) {
    byName.set(byName.has(file.name) ? `${index}-${file.name}` : file.name, file);
  }
  return byName;
}

function playImported(entries: readonly Entry[]): void {
  const whole = entries.filter(({ missing }) => missing.length === 0);
  if (whole.some(({ name }) => name === awaited?.name)) {
    awaited?.goOn();
  } else if (whole[0]) {
    void startProgram(whole[0].name);
  } else if (entries[0]) {
    const names = entries[0].missing.map(({ url }) => url.split("/").at(-1)).join(" and ");
    complain("turn", `That is part of ${entries[0].title}, which also needs ${names}.`);
  }
}

function startOwn(files: Record<string, string>, dropped: readonly File[]): Promise<void> {
  return open(async (stop) => {
    try {
      await begin(stop, "opening.own", { files });
    } catch (error) {
      if (error instanceof PythonError) offerEditor(dropped).catch(() => {}); // The message stands.
      throw error;
    }
  });
}

/** A program that does not compile goes to its editor, where the mistakes are marked. */
async function offerEditor(dropped: readonly File[]): Promise<void> {
  const names = dropped.map(({ name }) => name).join("\n");
  const isFortran = /\.f\w*$/im.test(names) || !/\.(world|txt|pen)$/im.test(names);
  const slot = slotNamed(isFortran ? "inspector" : "worlds");
  if (!slot) return;
  const texts = await Promise.all(dropped.map(async (file) => [file.name, await file.text()]));
  await (await reveal(slot)).edit?.(Object.fromEntries(texts));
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

async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  // The items can be read only during the event.
  const dropped = [...items].map((item) => [item.webkitGetAsEntry(), item.getAsFile()] as const);
  const found: File[] = [];
  for (const [entry, file] of dropped) {
    if (entry?.isDirectory) await filesUnder(entry, found);
    else if (file) found.push(file);
  }
  return found;
}

/** Files are the page's to open, wherever they land: no editor or field ever sees them. */
export function listenForDrops(): void {
  const onFiles = (type: "dragover" | "drop", listener: (transfer: DataTransfer) => void) => {
    const intercept = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      listener(event.dataTransfer);
    };
    addEventListener(type, intercept, { capture: true });
  };
  onFiles("dragover", () => {
    dragging.value = true;
  });
  onFiles("drop", (transfer) => {
    dragging.value = false;
    droppedFiles(transfer).then(takeFiles, (error) => complain("turn", error));
  });
  addEventListener("dragleave", (event) => {
    if (!event.relatedTarget) dragging.value = false;
  });
}
