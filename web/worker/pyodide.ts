// Pyodide, started from this build's own files, with start_up.py as its main module.

import { loadPyodide, type PyodideAPI } from "pyodide";
import startUp from "./start_up.py";

type Options = Parameters<typeof loadPyodide>[0];

function address(path: string): string {
  return new URL(path, import.meta.url).href;
}

/** `files` are put in Python's /lib, under their own names. */
export async function startPyodide(files: string[], options?: Options): Promise<PyodideAPI> {
  const script = import(address(PYTHON_FILES.script)).catch(() => {
    throw new Error("pyodide.asm.mjs could not be downloaded.");
  });
  const [pyodide, ...fetched] = await Promise.all([
    loadPyodide({
      indexURL: new URL(".", address(PYTHON_FILES.wasm)).href,
      createPyodideModule: async (settings) => (await script).default(settings),
      stdLibURL: address(PYTHON_FILES.library),
      lockFileContents: PYTHON_FILES.lock,
      packageBaseUrl: address("."),
      ...options,
    }),
    ...files.map(async (path) => [path, await (await fetch(address(path))).arrayBuffer()] as const),
  ]);
  for (const [path, content] of fetched) store(pyodide, path, content);
  if (!options?._loadSnapshot) pyodide.runPython(startUp);
  return pyodide;
}

/** For an import, which cannot wait for a promise. Gives the file's place in /lib, if it came. */
export function fetchNow(pyodide: PyodideAPI, path: string): string | undefined {
  const request = new XMLHttpRequest();
  request.open("GET", address(path), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? store(pyodide, path, request.response) : undefined;
}

function store(pyodide: PyodideAPI, path: string, content: ArrayBuffer): string {
  const place = `/lib/${path.split("/").at(-1)}`;
  pyodide.FS.writeFile(place, new Uint8Array(content), { canOwn: true });
  return place;
}
