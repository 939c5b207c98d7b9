// Starts Python: on a first visit micropip installs our wheel; later ones resume a snapshot.
//
// A first visit fetches in this order, so that nothing holds up what comes before it:
// 1. The page, which shows the opening that the build recorded, and takes typed lines.
// 2. Pyodide, and the part of its library that a first game imports.
// 3. micropip and our wheel. The real game opens, and the typed lines are played.
// 4. The grammar, the compiler, other programs and the panels: `fetchRest`, or sooner on demand.
// 5. The rest of the site, for the service worker. A second Python then makes the snapshot.

import type { PyodideAPI } from "pyodide";
import type { Bytes } from "../bytes";
import { unpack } from "./archive";
import { Downloads } from "./downloads";
import type { Progress } from "./messages";
import {
  download,
  fetchedAhead,
  fetchNow,
  importScript,
  LIBRARY,
  startPyodide,
  startWithWheel,
  store,
} from "./pyodide";
import { deleteSnapshots, findSnapshot } from "./snapshot";
import startUp from "./start_up.py";

/** Passes a message to `pyadvent/browser/dispatcher.py`, and gives its reply in the same form. */
export type Handler = (json: string, ...attachments: Bytes[]) => [string, ...Bytes[]];

export async function boot(report: (progress: Progress) => void): Promise<Handler> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off, and Python needs it.");
  }
  const downloads = new Downloads(report);
  const pyodide = await Promise.race([downloads.failure, start(downloads)]);
  const makeHandler = pyodide.globals.get("make_handler");
  const onDemand = JSON.stringify(PYTHON_FILES.onDemand);
  return makeHandler(onDemand, (path: string) => {
    const content = fetchedAhead.get(path) ?? fetchNow(path, report);
    return content && store(pyodide, path, content);
  });
}

async function start(downloads: Downloads): Promise<PyodideAPI> {
  const { script, wasm, library, micropip, wheel } = PYTHON_FILES;
  const snapshot = await findSnapshot();
  downloads.expect(script, wasm, library, wheel, ...(snapshot ? [] : [micropip]));
  // An import tells of no progress. If it fails, so does the start.
  importScript().then(
    () => downloads.count(script),
    () => {},
  );
  if (snapshot) {
    try {
      return await startWithWheel({ _loadSnapshot: snapshot.arrayBuffer() });
    } catch (error) {
      console.warn("The snapshot could not be resumed, so this start is slower.", error);
      await deleteSnapshots();
    }
  }
  // The wheels can arrive while Python starts, so they do not compete with what it starts from.
  const core = Promise.all([downloads.arrival(wasm), downloads.arrival(library)]);
  const [pyodide, installer, ours] = await Promise.all([
    startPyodide(download(library)),
    core.then(() => download(micropip)),
    core.then(() => download(wheel)),
  ]);
  unpack(installer, pyodide.FS, LIBRARY);
  pyodide.runPython(startUp);
  await pyodide.globals.get("install")(store(pyodide, wheel, ours));
  return pyodide;
}
