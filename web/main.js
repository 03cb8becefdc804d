// Starts the page, and connects the app to the browser's services.
import createApp from "agogic:app";
import appWasm from "agogic:asset/app.wasm";
import boldFont from "agogic:asset/bold.ttf";
import regularFont from "agogic:asset/regular.ttf";
import workerWasm from "agogic:asset/worker.wasm";
import notices from "agogic:text/notices.txt";
import { find } from "./dom.js";
import { Intake } from "./files.js";
import { drawGlyph } from "./glyphs.js";
import { Mirror } from "./mirror.js";
import { Player } from "./player.js";
import { Pool } from "./pool.js";
import { loadLook, saveLook } from "./preferences.js";
import { followLink, linkTo, offerDataSets } from "./remote.js";
import { download, toPng } from "./saving.js";
import { Store } from "./storage.js";
import { Surface } from "./surface.js";
import { fetchBytes, instantiate } from "./wasm.js";

const notice = find("#notice", HTMLElement);

/**
 * @param {App} app
 * @param {HTMLCanvasElement} canvas
 * @param {WebAssembly.Module} analyser
 * @param {Bytes} font
 */
function connect(app, canvas, analyser, font) {
  const surface = new Surface(canvas, app);
  const changed = () => (app.advance() ? surface.redrawSoon() : surface.redraw());
  const pool = new Pool(analyser, app, changed);
  const intake = new Intake(app, changed);
  const store = new Store(app, changed);
  const player = new Player();
  const mirror = new Mirror(
    find("#mirror", HTMLElement),
    (id, value) => (app.act(id, value), surface.redraw()),
    (id) => (app.focused(id), surface.redraw()),
  );

  /**
   * @param {string} what
   * @returns {(error: unknown) => void}
   */
  const report = (what) => (error) => {
    app.notify(`${what} failed: ${error}`);
    surface.redraw();
  };
  const copyText = async (/** @type {string} */ text) => navigator.clipboard.writeText(text);

  /**
   * @param {string} path
   * @param {NamedBytes[]} files
   */
  async function downloadBundle(path, files) {
    for (const svg of files.filter((file) => file.path.endsWith(".svg"))) files.push(await toPng(svg, font));
    download({ path, bytes: app.writeZip(files) });
  }

  /** @type {Record<string, () => void>} */
  const openers = {
    files: () => find("#pick-files", HTMLElement).click(),
    folder: () => find("#pick-folder", HTMLElement).click(),
    about: () => find("#about", HTMLDialogElement).showModal(),
    "data-sets": () => offerDataSets(intake),
    "earlier-work": () => store.offerEarlierWork(),
  };

  /** @type {Host} */
  const host = {
    // Each worker has a job waiting, so that none stands idle while the page draws.
    jobSlots: () => 2 * pool.size,
    submitJob: (key, request) => pool.submit({ key, request }),
    cancelJobs: () => pool.cancel(),
    download,
    downloadAsPng: (svg) => toPng(svg, font).then(download, report("Making the PNG")),
    downloadBundle: (path, files) => downloadBundle(path, files).catch(report("Making the zip")),
    copyText: (text) => copyText(text).catch(report("Copying")),
    copyLink: (view, settings, addresses) => host.copyText(linkTo(view, settings, addresses)),
    showMirror: (json) => mirror.show(JSON.parse(json)),
    glyph: drawGlyph,
    focus: (id) => mirror.focus(id),
    setLook: (dark, textScale) => saveLook({ dark, textScale }),
    open: (what) => openers[what](),
    play: (sound) => player.play(sound),
    stop: () => player.stop(),
    playhead: () => player.playhead(),
    store: (manifest, keys, title) => store.save(manifest, keys, title),
    storeSeparately: () => store.startAnother(),
  };

  const follow = () => followLink(app, intake).then(changed);
  addEventListener("hashchange", follow);
  return { host, resume: () => intake.waitFor(store.resume(!location.hash)).then(follow) };
}

async function main() {
  const { dark, textScale } = loadLook();
  if (!document.createElement("canvas").getContext("webgl2"))
    throw new Error(
      "It needs WebGL2, which this browser lacks or has switched off. Turn on hardware acceleration, or use a current Firefox, Chrome, Edge or Safari.",
    );
  const compile = async (/** @type {string} */ address) => WebAssembly.compile(await fetchBytes(address));
  const canvas = find("#canvas", HTMLCanvasElement);
  const [app, analyser, regular, bold] = await Promise.all([
    compile(appWasm).then((compiled) => instantiate(createApp, compiled, canvas)),
    compile(workerWasm),
    fetchBytes(regularFont),
    fetchBytes(boldFont),
  ]);
  document.fonts.add(new FontFace("IBM Plex Sans", regular));
  document.fonts.add(new FontFace("IBM Plex Sans", bold, { weight: "600" }));
  find("#notices", HTMLElement).textContent = notices;

  const { host, resume } = connect(app, canvas, analyser, regular);
  app.start(host, regular, bold, dark, textScale);
  const resumed = resume();
  notice.hidden = true;
  // The single file has nothing to cache. Where a browser refuses the service worker, the site works on line.
  if (!appWasm.startsWith("data:")) navigator.serviceWorker?.register("offline.js").catch(() => {});
  await resumed;
}

main().catch((error) => {
  notice.hidden = false;
  notice.textContent = `Agogic could not start. ${error instanceof Error ? error.message : error}`;
});
