// The page as a citizen of the web: privacy, failures, off-line use and other browsers.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serve } from "../../scripts/server.js";
import { Page, root, scratch, start } from "./driver.js";
import { waltz, waltzes } from "./fixtures.js";

const site = await start();
after(() => site.close());

/** Answers every request that would leave the site, and lists it. */
function intercept(requests, answer = () => "") {
  return (context) =>
    context.route(
      (url) => !url.href.startsWith(site.address),
      (route) => {
        requests.push(route.request().url());
        route.fulfill({
          body: answer(route.request().url()),
          headers: { "access-control-allow-origin": "*" },
        });
      },
    );
}

/** A table of six performers in MazurkaBL's layout. */
function mazurkaTable() {
  const columns = [0, 1, 2, 3, 4, 5].map((pianist) => waltz(pianist).beats);
  const rows = columns[0].map((_, i) =>
    [i, Math.floor(i / 3) + 1, i % 3, ...columns.map((beats) => beats[i])].join(),
  );
  return [`,measure_number,beat_number,${columns.map((_, i) => `pid900${i}-01`)}`, ...rows].join("\n");
}

test("no request leaves the site, and an idle page draws nothing", async (t) => {
  const requests = [];
  const page = await site.open(t, { prepare: intercept(requests) });
  await page.drop(...waltzes(5, { annotated: true }));
  for (const view of ["Beats", "Alignment", "Clusters", "Models", "Check", "Export"]) {
    await page.click(view);
    await page.ready();
  }
  await page.save("Save everything as a zip");
  await page.click("About");
  await page.tab.getByText("non-commercial").waitFor();
  assert.deepEqual(requests, []);

  const framesWhileIdle = await page.tab.evaluate(async () => {
    const wait = () => new Promise((resolve) => setTimeout(resolve, 1000));
    const settle = async () => {
      for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    };
    await wait().then(settle);
    let frames = 0;
    window.requestAnimationFrame = () => ++frames;
    await wait();
    return frames;
  });
  assert.equal(framesWhileIdle, 0);
});

test("a public data set is offered with its credit, and a link to it asks before it fetches", async (t) => {
  const requests = [];
  const options = {
    permissions: ["clipboard-read", "clipboard-write"],
    prepare: intercept(requests, (url) =>
      url.endsWith("name.csv") ? "Ann,9000\nBo,9001\nCy,9002\n" : mazurkaTable(),
    ),
  };
  const page = await site.open(t, options);
  await page.click("Open a public data set");
  await page.tab
    .getByText(/Kosta.*CC BY-NC-SA/)
    .first()
    .waitFor();
  await page.screenshot("data-sets");
  await page.tab.getByRole("button", { name: "Open Chopin, Mazurka Op. 24/2" }).click();
  await page.says("Beats of Ann");
  assert.match(requests.join(), /MazurkaBL\/00c5b67c\w+\/beat_time\/M24-2beat_time\.csv/);
  await page.set("Phrase beats", 6);
  await page.click("Export");
  await page.choose("View to link to", "Models");
  await page.click("Copy a link");
  const { hash } = new URL(await page.tab.evaluate(() => navigator.clipboard.readText()));

  for (const answer of ["Do not fetch", "Fetch"]) {
    requests.length = 0;
    const linked = await site.open(t, { ...options, hash });
    await linked.tab.getByRole("listitem").getByText("M24-2beat_time.csv").waitFor();
    assert.deepEqual(requests, []);
    await linked.tab.getByRole("button", { name: answer, exact: true }).click();
    await linked.says(answer === "Fetch" ? /Trained on 80 %/ : "Drop performance MIDI files here");
    assert.equal(requests.length, answer === "Fetch" ? 2 : 0);
    if (answer === "Fetch")
      assert.equal(await linked.control("Phrase beats", "spinbutton").inputValue(), "6");
  }
});

/** Lets a test decide what becomes of each job on its way to a worker. */
const watchJobs = (context) =>
  context.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
      const fate = message instanceof Uint8Array ? window.fateOf?.(message) : "";
      if (fate === "crash")
        setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" })));
      else if (fate !== "hang") post.call(this, message, ...rest);
    };
  });

test("a worker that fails costs its one job", async (t) => {
  const page = await site.open(t, { prepare: watchJobs });
  await page.tab.evaluate(
    () => (window.fateOf = (job) => new TextDecoder().decode(job).includes("take1.mid") && "crash"),
  );
  await page.drop(...waltzes(4));
  await page.ready();
  await page.says(/take1\.mid: The worker failed \(out of memory\)/);
  assert.match(
    await page.control("Tempo Variegation Map", "img").getAttribute("aria-description"),
    /3 performances/,
  );
});

test("Cancel stops the work, the page stays live, and Resume finishes it", async (t) => {
  const page = await site.open(t, { prepare: watchJobs });
  await page.tab.evaluate(() => (window.fateOf = () => "hang"));
  await page.drop(...waltzes(4));
  await page.says("Reading files…");
  await page.click("Cancel");
  await page.says("Stopped.");
  await page.tab.evaluate(() => (window.fateOf = null));
  await page.click("Resume");
  await page.ready();
  assert.equal((await page.table("Model scores (bits)")).length, 4);
});

test("without WebGL2 the page says so", async () => {
  const tab = await site.browser.newPage();
  await tab.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await tab.goto(site.address);
  await tab
    .getByRole("alert")
    .getByText(/needs WebGL2/)
    .waitFor();
  await tab.close();
});

test("the canvas has the screen's own pixels, and draws the same after its context is lost", async (t) => {
  const page = await site.open(t, { viewport: { width: 800, height: 600 }, deviceScaleFactor: 2 });
  await page.drop(...waltzes(1));
  await page.ready();
  assert.deepEqual(
    await page.tab.locator("canvas").evaluate(({ width, height }) => [width, height]),
    [1600, 1200],
  );
  const before = await page.tab.screenshot();
  await page.tab.locator("canvas").evaluate(async (canvas) => {
    const happens = (type) =>
      new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    extension.loseContext();
    await happens("webglcontextlost");
    extension.restoreContext();
    await happens("webglcontextrestored");
  });
  await page.frames();
  assert.ok(before.equals(await page.tab.screenshot()));
});

test("a tablet works by touch, and the browser keeps its own keys", async (t) => {
  const page = await site.open(t, {
    viewport: { width: 820, height: 1100 },
    hasTouch: true,
    colorScheme: "dark",
  });
  const { x, y } = await page.control("Try an example").boundingBox();
  await page.tab.touchscreen.tap(x + 20, y + 10);
  await page.ready();
  await page.screenshot("tablet");
  const map = page.control("Tempo Variegation Map", "img");
  const before = (await map.boundingBox()).y;
  const session = await page.tab.context().newCDPSession(page.tab);
  for (const [type, down] of [
    ["touchStart", 900],
    ["touchMove", 880],
    ["touchMove", 860],
    ["touchMove", 760],
    ["touchEnd"],
  ]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints: down ? [{ x: 400, y: down }] : [] });
    await page.frames();
  }
  assert.ok((await map.boundingBox()).y < before - 90);
  const taken = await page.tab.evaluate(() => {
    const keys = ["r", "l", "t", "+", "1", "c"].map(
      (key) => new KeyboardEvent("keydown", { key, ctrlKey: true, cancelable: true, bubbles: true }),
    );
    const zoom = new WheelEvent("wheel", { ctrlKey: true, deltaY: 100, cancelable: true });
    return [...keys, zoom].filter((event) => !document.querySelector("canvas").dispatchEvent(event)).length;
  });
  assert.equal(taken, 0);
});

test("the site works off line after one visit, and takes up a new version at once", async (t) => {
  const folder = scratch();
  cpSync(join(root, "build/site"), join(folder, "deep/path"), { recursive: true });
  const server = await serve(folder, 0);
  const context = await site.browser.newContext();
  t.after(() => context.close().then(server.close));
  const page = await Page.open(context, `${server.address}deep/path/`);
  await page.tab.evaluate(() => navigator.serviceWorker.ready);

  const index = join(folder, "deep/path/index.html");
  writeFileSync(index, readFileSync(index, "utf8").replace("<title>Agogic", "<title>Newer"));
  await page.tab.reload();
  assert.equal(await page.tab.title(), "Newer");

  server.close();
  await page.tab.reload();
  await page.example();
  assert.equal((await page.table("Model scores (bits)")).length, 4);
});

test("the single file does the main job from disk", async (t) => {
  const path = join(scratch(), "agogic.html");
  cpSync(join(root, "build/agogic.html"), path);
  const context = await site.browser.newContext({ offline: true });
  t.after(() => context.close());
  const page = await Page.open(context, pathToFileURL(path).href);
  await page.drop(...waltzes(5));
  await page.ready();
  assert.equal((await page.table("Model scores (bits)")).length, 4);
  assert.doesNotMatch(await page.text(), /not keeping/);
});
