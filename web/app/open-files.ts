/** Opens files that were dropped or chosen: saves, historic files, or the user's own program. */
import { bytesOf } from "../bytes";
import { PythonError } from "../errors";
import { useController } from "../game/context";
import type { Controller } from "../game/controller";
import type { Notices } from "../game/notices";
import type { OwnProgram } from "../protocol/dropped";
import type { Entry } from "../protocol/library";
import { closeComparison, comparison, importedMeanwhile } from "./comparison";
import { useSaves } from "./saves";
import { type Screen, useScreen } from "./screen";

export const MAX_FILES = 500;
const MAX_MEGABYTES = 32;

/** Both functions close the dialog, and show any error beneath the paper. */
export function useFileOpener() {
  const [controller, screen, saves] = [useController(), useScreen(), useSaves()];

  async function identifyAndOpen(given: readonly File[]): Promise<void> {
    const byName = named(given);
    const contents = [...byName].map(async ([name, file]) => [name, await bytesOf(file)] as const);
    const files = Object.fromEntries(await Promise.all(contents));
    const found = await controller.python.dropped.identify({ files });
    if (found.kind !== "historic" && comparison.peek()) closeComparison();
    if (found.kind === "saves") {
      await saves.upload(found.names.flatMap((name) => byName.get(name) ?? []));
    } else if (found.kind === "historic") {
      await controller.library.storeImported();
      if (comparison.peek()) importedMeanwhile.value++;
      else playHistoric(controller, found.programs);
    } else {
      await controller.open((opening) =>
        opening.startOwn(files).catch((error) => {
          // If the editor cannot be loaded, the message is still shown.
          if (error instanceof PythonError) {
            showInEditor(screen, controller.notices, found, byName).catch(() => {});
          }
          throw error;
        }),
      );
    }
  }

  const guarded = (open: typeof identifyAndOpen) => async (files: readonly File[]) => {
    screen.closeDialog();
    try {
      checkLimits(files);
      await open(files);
    } catch (error) {
      if (comparison.peek()) closeComparison(); // or it would hide the message
      controller.notices.showError("turn", error);
    }
  };
  return {
    openFiles: guarded(identifyAndOpen),
    /** For files that are all meant to be saves. */
    openSaves: guarded((files) => saves.upload(files)),
  };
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
async function showInEditor(
  screen: Screen,
  notices: Notices,
  { kind, sources }: OwnProgram,
  files: ReadonlyMap<string, File>,
) {
  // The editor opens the first file, and names the draft after it.
  const texts = { ...sources };
  const binary: string[] = [];
  for (const [name, file] of files) {
    if (Object.hasOwn(sources, name)) continue;
    const text = await file.text();
    // As text, such a file would reach the mended program with its bytes changed.
    if (text.includes("\uFFFD")) binary.push(name);
    else texts[name] = text;
  }
  await (await screen.reveal(kind === "world" ? "worlds" : "inspector")).edit?.(texts);
  if (binary.length === 0) return;
  const advice = "If the program needs more, mend your own copy and drop the files again.";
  const text = `The editor takes only text, so it lacks ${binary.join(", ")}. ${advice}`;
  notices.show({ topic: "turn", text });
}
