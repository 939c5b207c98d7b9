// Bundles the worker, the page and the service worker into the site, and writes index.html.
// Each names the hashed files of the one before, so the page's name stands for the whole build.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build } from "esbuild";

const { site, python, policy } = JSON.parse(readFileSync(0, "utf8"));

function bundle(entry, constants, options) {
  const define = Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]);
  return build({
    entryPoints: [entry],
    define: Object.fromEntries(define),
    outdir: join(site, "assets"),
    entryNames: "[name]-[hash]",
    bundle: true,
    format: "esm",
    target: ["chrome123", "firefox120", "safari17.5"],
    minify: true,
    metafile: true,
    logLevel: "warning",
    loader: { ".py": "text", ".woff2": "file", ".svg": "file", ".png": "file" },
    ...options,
  }).then(
    ({ metafile }) => {
      const outputs = Object.entries(metafile.outputs);
      const [path, output] = outputs.find(([, { entryPoint }]) => entryPoint === entry);
      return { name: basename(path), output };
    },
    () => process.exit(1), // esbuild has said why.
  );
}

const worker = await bundle(
  "web/worker/worker.ts",
  { PYTHON_FILES: python },
  { external: ["node:*", "ws"] },
);
const panels = readdirSync("web").filter((name) => existsSync(`web/${name}/index.ts`));
const page = await bundle(
  "web/main.tsx",
  { WORKER_FILE: worker.name, PANELS: panels },
  { splitting: true },
);

const shared = page.output.imports.filter(({ kind }) => kind === "import-statement");
const tags = [
  `<meta name="generator" content="pyadvent">`,
  `<meta name="pyadvent-saves" content="api/saves">`,
  `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
  `<link rel="stylesheet" href="assets/${basename(page.output.cssBundle)}">`,
  ...shared.map(({ path }) => `<link rel="modulepreload" href="assets/${basename(path)}">`),
  `<script type="module" src="assets/${page.name}"></script>`,
];
const html = readFileSync("static/index.html", "utf8").replace("<!-- assets -->", tags.join(""));
writeFileSync(join(site, "index.html"), html);

const files = readdirSync(site, { recursive: true })
  .filter((path) => statSync(join(site, path)).isFile() && path !== "index.html")
  .map((path) => path.replaceAll("\\", "/"))
  .sort();
const hash = createHash("sha256").update(html);
for (const path of files) {
  hash.update(path.startsWith("assets/") ? path : readFileSync(join(site, path)));
}
await bundle(
  "web/worker/service-worker.ts",
  { SITE: { build: hash.digest("hex").slice(0, 16), script: page.name, files } },
  { outdir: site, entryNames: "[name]", format: "iife" },
);
