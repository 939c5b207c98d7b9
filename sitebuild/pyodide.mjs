// Runs `step`, a "module.function" of this folder, inside Pyodide, so that whatever it
// compiles is for exactly the Python that the page will run.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const { step, folders, stdLibURL, env = {} } = JSON.parse(readFileSync(0, "utf8"));
const pyodide = await loadPyodide({ stdLibURL, env, stdout: console.error });
for (const [name, folder] of Object.entries(folders)) {
  pyodide.mountNodeFS(`/${name}`, folder);
}
const [module, name] = step.split(".");
try {
  pyodide.runPython(readFileSync(new URL(`${module}.py`, import.meta.url), "utf8"));
  await pyodide.runPythonAsync(`await ${name}()`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
