// Makes the snapshot, in a Python of its own: none can be made once micropip has run.
// Pyodide marks snapshots as experimental; its version is pinned, and e2e/test_hosting.py uses one.

import { startWithWheel } from "./pyodide";
import { storeSnapshot } from "./snapshot";
import startUp from "./start_up.py";

try {
  const pyodide = await startWithWheel({ _makeSnapshot: true });
  pyodide.runPython(startUp);
  pyodide.runPython("warm_up()");
  await storeSnapshot(pyodide.makeMemorySnapshot() as Uint8Array<ArrayBuffer>);
} catch (error) {
  console.warn("No snapshot was made, so the next start will be slower.", error);
} finally {
  close();
}
