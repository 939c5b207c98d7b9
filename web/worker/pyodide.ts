// Pyodide, started from this build's own files.

import { loadPyodide, type PyodideAPI } from "pyodide";
import { unpack } from "./archive";
import type { Progress } from "./messages";

type Options = Parameters<typeof loadPyodide>[0];

/** Modules are kept as files, since zipimport reads and unmarshals each one twice. */
export const LIBRARY = "/lib/python";

/** The archives that the page has fetched for Python, by their paths. */
export const fetchedAhead = new Map<string, Uint8Array>();
/** Sooner than the page would take a stalled download for a stalled Python. */
const FETCH_NOW_MS = 60_000;

const nameOf = (path: string) => path.split("/").at(-1);

function address(path: string): string {
  return new URL(path, import.meta.url).href;
}

export async function download(path: string): Promise<Uint8Array> {
  const response = await fetch(address(path));
  const content = await response.arrayBuffer().catch(() => {
    throw new Error(`${nameOf(path)} could not be downloaded: the connection was lost.`);
  });
  return new Uint8Array(content);
}

export function importScript() {
  return import(address(PYTHON_FILES.script)).catch(() => {
    throw new Error(`${nameOf(PYTHON_FILES.script)} could not be downloaded.`);
  });
}

export function startPyodide(library: Promise<Uint8Array>, options?: Options): Promise<PyodideAPI> {
  const script = importScript();
  void Promise.allSettled([script, library]); // Either may fail before Pyodide asks for it.
  return loadPyodide({
    indexURL: new URL(".", address(PYTHON_FILES.wasm)).href,
    createPyodideModule: async (settings) => {
      const wanted = settings.INITIAL_MEMORY ?? 0;
      const module = await (await script).default(settings);
      // Pyodide asks for as much memory as a snapshot needs, but its module ignores that.
      if (wanted > module.HEAP8.length) module.growMemory(wanted);
      return module;
    },
    stdLibURL: address(PYTHON_FILES.empty),
    fsInit: async (files) => unpack(await library, files, LIBRARY),
    env: { PYTHONPATH: LIBRARY },
    lockFileContents: PYTHON_FILES.lock,
    packageBaseUrl: address("."),
    ...options,
  });
}

/** To make or resume a snapshot, which holds no files and cannot be made after micropip has run. */
export async function startWithWheel(options: Options): Promise<PyodideAPI> {
  const [pyodide, wheel] = await Promise.all([
    startPyodide(download(PYTHON_FILES.library), options),
    download(PYTHON_FILES.wheel),
  ]);
  unpack(wheel, pyodide.FS, LIBRARY);
  return pyodide;
}

/** For an import, which cannot wait for a promise. Such a request tells of no progress. */
export function fetchNow(
  path: string,
  report: (progress: Progress) => void,
): Uint8Array | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", address(path), false);
  request.responseType = "arraybuffer";
  request.timeout = FETCH_NOW_MS;
  report({ stage: "fetching", fraction: 0 });
  try {
    request.send();
    return request.status === 200 ? new Uint8Array(request.response) : undefined;
  } catch {
    return undefined;
  } finally {
    report({ stage: "up", fraction: 1 });
  }
}

export function store(pyodide: PyodideAPI, path: string, content: Uint8Array): string {
  const stored = `/lib/${nameOf(path)}`;
  pyodide.FS.writeFile(stored, content, { canOwn: true });
  return stored;
}
