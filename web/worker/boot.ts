// Starts Pyodide and has micropip install our wheel.

import { loadPyodide, type PyodideAPI } from "pyodide";
import { Downloads } from "./downloads";
import type { Progress } from "./messages";
import onDemandImports from "./on_demand_imports.py";

/** `pyadvent.browser.handle`: JSON in, JSON out. */
export type Door = (request: string) => string;

const address = (path: string) => new URL(path, import.meta.url).href;

export async function boot(report: (progress: Progress) => void): Promise<Door> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This browser has WebAssembly turned off, and Python needs it.");
  }
  const downloads = new Downloads(PYTHON_FILES.bytes, report);
  return Promise.race([downloads.failure, start(downloads)]);
}

async function start(downloads: Downloads): Promise<Door> {
  const files = PYTHON_FILES;
  const script = import(address(files.script)).catch(() => {
    throw new Error("pyodide.asm.mjs could not be downloaded.");
  });
  const [pyodide, wheel] = await Promise.all([
    loadPyodide({
      indexURL: address(files.wasm).replace(/[^/]*$/, ""),
      createPyodideModule: async (settings) => (await script).default(settings),
      stdLibURL: address(files.library),
      lockFileContents: files.lock,
      packageBaseUrl: address("."),
      packages: [address(files.micropip)],
      env: { PYADVENT_HOME: "/home/pyodide/pyadvent" },
      stdout: () => {},
    }),
    downloads.bytes(address(files.wheel)),
  ]);
  importOnDemand(pyodide);

  const wheelPath = `/tmp/${files.wheel.split("/").at(-1)}`;
  pyodide.FS.writeFile(wheelPath, wheel, { canOwn: true });
  await pyodide.pyimport("micropip").install.callKwargs(`emfs:${wheelPath}`, { deps: false });
  pyodide.FS.unlink(wheelPath);
  return pyodide.pyimport("pyadvent.browser").handle;
}

function importOnDemand(pyodide: PyodideAPI): void {
  // An import cannot wait for a promise, and a worker may block.
  function download(path: string, destination: string): boolean {
    const request = new XMLHttpRequest();
    request.open("GET", address(path), false);
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      return false;
    }
    if (request.status !== 200) return false;
    pyodide.FS.writeFile(destination, new Uint8Array(request.response), { canOwn: true });
    return true;
  }
  const globals = pyodide.toPy({ archives: PYTHON_FILES.onDemand, download });
  pyodide.runPython(`${onDemandImports}\ninstall(archives, download)`, { globals });
}
