// Puts the site together from web/ and the WASM modules: build/site/, and build/agogic.html, which holds
// all of it in one file. Run by scripts/build.
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const root = join(import.meta.dirname, "..");
const site = join(root, "build/site");
const fonts = join(process.env.AGOGIC_PREFIX ?? "", "fonts");

/** @type {Record<string, string>} */
const FILES = {
  "agogic:app": join(root, "build/wasm/app.mjs"),
  "agogic:worker": join(root, "build/wasm/worker.mjs"),
  "agogic:asset/app.wasm": join(root, "build/wasm/app.wasm"),
  "agogic:asset/worker.wasm": join(root, "build/wasm/worker.wasm"),
  "agogic:asset/regular.ttf": join(fonts, "IBMPlexSans-Regular.ttf"),
  "agogic:asset/bold.ttf": join(fonts, "IBMPlexSans-SemiBold.ttf"),
};

/**
 * @param {string} entry A file of web/.
 * @param {Record<string, string>} texts What "agogic:text/NAME" imports.
 * @param {"file" | "dataurl"} assets Whether assets lie beside the script or inside it.
 */
async function bundle(entry, texts = {}, assets = "file") {
  /** @type {import("esbuild").Plugin} */
  const plugin = {
    name: "agogic",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^agogic:/ }, ({ path }) =>
        FILES[path] ? { path: FILES[path] } : { path, namespace: "text" },
      );
      onLoad({ filter: /./, namespace: "text" }, ({ path }) => ({
        contents: texts[path.split("/")[1]],
        loader: "text",
      }));
    },
  };
  const { outputFiles } = await build({
    entryPoints: [join(root, "web", entry)],
    outdir: site,
    entryNames: "[name]-[hash]",
    bundle: true,
    minify: true,
    write: false,
    loader: { ".wasm": assets, ".ttf": assets },
    plugins: [plugin],
  });
  const [main] = outputFiles.filter(({ path }) => /\.(js|css)$/.test(path));
  return { text: main.text, name: main.path.slice(site.length + 1), outputFiles };
}

/** @param {string} script An element. */
function page(script) {
  return readFileSync(join(root, "web/index.html"), "utf8")
    .replace("<!-- style -->", () => `<style>${style.text}</style>`)
    .replace("<!-- script -->", () => script);
}

const style = await bundle("style.css");
const texts = {
  "worker.js": (await bundle("worker.js")).text,
  "notices.txt": ["build/wasm/NOTICES.txt", "node_modules/idb/LICENSE"]
    .map((path) => readFileSync(join(root, path), "utf8"))
    .join("\n\n==== idb ====\n\n"),
};

rmSync(site, { recursive: true, force: true });
mkdirSync(site, { recursive: true });
const main = await bundle("main.js", texts);
for (const { path, contents } of main.outputFiles) writeFileSync(path, contents);
const index = page(`<script src="${main.name}"></script>`);
const manifest = {
  version: createHash("sha256").update(index).digest("hex").slice(0, 16),
  files: readdirSync(site),
};
writeFileSync(join(site, "index.html"), index);
writeFileSync(join(site, "NOTICES.txt"), texts["notices.txt"]);
writeFileSync(
  join(site, "offline.js"),
  (await bundle("offline.js", { "site.json": JSON.stringify(manifest) })).text,
);

const whole = await bundle("main.js", texts, "dataurl");
writeFileSync(join(root, "build/agogic.html"), page(`<script>${whole.text}</script>`));
