// Starts Python: on a first visit micropip installs our wheel; later ones resume a snapshot.

import type { PyodideAPI } from "pyodide";
import { watchDownloads } from "./downloads";
import type { Progress } from "./messages";
import { fetchNow, startPyodide } from "./pyodide";
import { findSnapshot, forgetSnapshots } from "./snapshot";

/** `pyadvent.browser.handle`: JSON in, JSON out. */
export type Door = (request: string) => string;

export async function boot(report: (progress: Progress) => void): Promise<Door> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off, and Python needs it.");
  }
  const failure = watchDownloads(PYTHON_FILES.bytes, report);
  const pyodide = await Promise.race([failure, start()]);
  const openDoor = pyodide.globals.get("open_door");
  return openDoor(JSON.stringify(PYTHON_FILES.onDemand), (path: string) => fetchNow(pyodide, path));
}

async function start(): Promise<PyodideAPI> {
  const snapshot = await findSnapshot();
  if (snapshot) {
    try {
      return await resume(snapshot);
    } catch {
      await forgetSnapshots();
    }
  }
  const pyodide = await startPyodide([PYTHON_FILES.micropip, PYTHON_FILES.wheel]);
  await pyodide.globals.get("install")();
  return pyodide;
}

async function resume(snapshot: Response): Promise<PyodideAPI> {
  const pyodide = await startPyodide([PYTHON_FILES.wheel], {
    _loadSnapshot: snapshot.arrayBuffer(),
  });
  pyodide.globals.get("unpack")();
  return pyodide;
}
