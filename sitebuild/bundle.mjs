// Bundles the worker, the page and the service worker into the site, and writes index.html.
// Each names the hashed files of the one before, so the page's hash changes if any file does.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const { site, python, opening, policy, titles } = JSON.parse(readFileSync(0, "utf8"));

function bundle(entry, constants, options) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  return build({
    entryPoints: [entry],
    define: Object.fromEntries(define),
    outdir: join(site, "assets"),
    entryNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    target: ["chrome123", "firefox121", "safari17.5"],
    minify: true,
    metafile: true,
    logLevel: "warning",
    loader: { ".py": "text", ".woff2": "file", ".svg": "file", ".png": "file" },
    ...options,
  }).then(
    ({ metafile }) => {
      const outputs = Object.entries(metafile.outputs);
      const [path, output] = outputs.find(([, { entryPoint }]) => entryPoint === entry);
      return { name: basename(path), output, paths: Object.keys(metafile.outputs) };
    },
    () => process.exit(1), // esbuild has said why.
  );
}

function digest(parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part);
  return hash.digest("hex").slice(0, 16);
}

const PYTHON_BUILD = digest([JSON.stringify(python), readFileSync("web/worker/start_up.py")]);
const [worker, snapshotWorker] = await Promise.all(
  ["web/worker/worker.ts", "web/worker/snapshot-worker.ts"].map((entry) =>
    bundle(entry, { PYTHON_FILES: python, PYTHON_BUILD }, { external: ["node:*", "ws"] }),
  ),
);
const headStart = await bundle(
  "web/worker/head-start.ts",
  { WORKER_FILE: worker.name },
  { format: "iife" },
);
const page = await bundle(
  "web/main.tsx",
  {
    WORKER_FILE: worker.name,
    SNAPSHOT_WORKER_FILE: snapshotWorker.name,
    PYTHON_BUILD,
    PROGRAM_TITLES: titles,
    PYTHON_AHEAD: python.ahead,
    EARLY_OPENING: opening,
  },
  { splitting: true },
);

const shared = page.output.imports.filter(({ kind }) => kind === "import-statement");
const paperFonts = page.paths.filter((path) => path.includes("courier-prime"));
// Over HTTP/1.1 these wait for six connections, so the largest script comes early.
const tags = [
  `<meta name="generator" content="pyadvent">`,
  `<meta name="pyadvent-saves" content="api/saves">`,
  `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  `<script src="assets/${headStart.name}"></script>`,
  `<link rel="stylesheet" href="assets/${basename(page.output.cssBundle)}">`,
  `<script type="module" src="assets/${page.name}"></script>`,
  ...shared.map(({ path }) => `<link rel="modulepreload" href="assets/${basename(path)}">`),
  ...paperFonts.map(
    (path) => `<link rel="preload" as="font" crossorigin href="assets/${basename(path)}">`,
  ),
];
const html = readFileSync("static/index.html", "utf8").replace("<!-- assets -->", tags.join(""));
writeFileSync(join(site, "index.html"), html);

const files = readdirSync(site, { recursive: true })
  .filter((path) => statSync(join(site, path)).isFile() && path !== "index.html")
  .map((path) => path.replaceAll("\\", "/"))
  .sort();
const contents = files.map((path) =>
  path.startsWith("assets/") ? path : readFileSync(join(site, path)),
);
await bundle(
  "web/worker/service-worker.ts",
  { SITE: { build: digest([html, ...contents]), script: page.name, files } },
  { outdir: site, entryNames: "[name]", format: "iife" },
);
