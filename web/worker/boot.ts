// Starts Python: on a first visit micropip installs our wheel; later ones resume a snapshot.

import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../bytes";
import { unpack } from "./archive";
import { watchDownloads } from "./downloads";
import type { Progress } from "./messages";
import { download, fetchNow, LIBRARY, startPyodide, startWithWheel, store } from "./pyodide";
import { deleteSnapshots, findSnapshot } from "./snapshot";
import startUp from "./start_up.py";

/** Passes a message to `pyadvent/browser/dispatcher.py`, and gives its reply in the same form. */
export type Handler = (json: string, ...attachments: Bytes[]) => [string, ...Bytes[]];

export async function boot(report: (progress: Progress) => void): Promise<Handler> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off, and Python needs it.");
  }
  const failure = watchDownloads(PYTHON_FILES.bytes, report);
  const pyodide = await Promise.race([failure, start()]);
  const makeHandler = pyodide.globals.get("make_handler");
  const onDemand = JSON.stringify(PYTHON_FILES.onDemand);
  return makeHandler(onDemand, (path: string) => fetchNow(pyodide, path));
}

async function start(): Promise<PyodideAPI> {
  const snapshot = await findSnapshot();
  if (snapshot) {
    try {
      return await startWithWheel({ _loadSnapshot: snapshot.arrayBuffer() });
    } catch (error) {
      console.warn("The snapshot could not be resumed, so this start is slower.", error);
      await deleteSnapshots();
    }
  }
  const library = download(PYTHON_FILES.library);
  // The wheels can arrive while Python starts, so they do not compete with what it starts from.
  const [pyodide, micropip, wheel] = await Promise.all([
    startPyodide(library),
    library.then(() => download(PYTHON_FILES.micropip)),
    library.then(() => download(PYTHON_FILES.wheel)),
  ]);
  unpack(micropip, pyodide.FS, LIBRARY);
  pyodide.runPython(startUp);
  await pyodide.globals.get("install")(store(pyodide, PYTHON_FILES.wheel, wheel));
  return pyodide;
}
