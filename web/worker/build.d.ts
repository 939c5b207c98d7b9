// What sitebuild/bundle.mjs fills in. Paths are from assets/ unless they say otherwise.

interface PythonFiles {
  script: string;
  wasm: string;
  library: string;
  /** Stands in for the zip that Pyodide would import its library from. */
  empty: string;
  micropip: string;
  wheel: string;
  /** The size of each of those, once decompressed. */
  bytes: Record<string, number>;
  lock: import("pyodide").Lockfile;
  /** The archives that Python does not start with, and what each holds. */
  onDemand: Record<string, { modules: string[]; data: string[] }>;
}

declare const PYTHON_FILES: PythonFiles;
/** A hash of PYTHON_FILES and start_up.py. */
declare const PYTHON_BUILD: string;
/** Those of its archives that are fetched once Python is idle, the most urgent first. */
declare const PYTHON_AHEAD: string[];
declare const WORKER_FILE: string;
declare const SNAPSHOT_WORKER_FILE: string;
/** The catalogue, for an embed to name its program before Python has loaded. */
declare const PROGRAM_TITLES: [name: string, title: string][];
/** `files` are paths from the site's root. */
declare const SITE: { build: string; script: string; files: string[] };

interface Window {
  /** Left by head-start.ts. */
  headStart?: { worker: Worker; events: (MessageEvent | ErrorEvent)[] };
}

declare module "*.py" {
  const text: string;
  export default text;
}

declare module "*.css" {
  /** Only when imported `with { type: "text" }`. */
  const text: string;
  export default text;
}
