// Runs the interpreter's benchmark in Pyodide, on the checkout and the host's pure-Python peers.
import { loadPyodide } from "pyodide";

const [checkout, packages, home] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYADVENT_HOME: "/data" } });
pyodide.mountNodeFS("/checkout", checkout);
pyodide.mountNodeFS("/packages", packages);
pyodide.mountNodeFS("/data", home);
pyodide.runPython(`
import sys
sys.dont_write_bytecode = True
sys.path += ["/checkout", "/packages"]
from bench.interpreter import measure
measure()
`);
