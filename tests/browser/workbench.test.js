// Hearing, correcting, keeping and publishing.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { command, data, Page, start } from "./driver.js";
import { rowsOf, waltz, waltzes, write } from "./fixtures.js";

const site = await start();
after(() => site.close());

async function savedBeats(page) {
  await page.click("Export");
  await page.ready();
  return (await page.save("Time and position")).text;
}

async function openBeats(t, files, options) {
  const page = await site.open(t, options);
  await page.drop(...files);
  await page.click("Beats");
  await page.ready();
  return page;
}

/** Waits until the browser's store holds a manifest with this text. */
const stored = (page, text) =>
  page.tab.evaluate(async (wanted) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("agogic"));
    const holds = async () =>
      (await done(database.transaction("work").objectStore("work").getAll())).some(({ manifest }) =>
        manifest.includes(wanted),
      );
    while (!(await holds()));
    database.close();
  }, text);

test("a correction outlasts a reload, and the map and the table are exported", async (t) => {
  const folder = data && join(data, "vienna4x22/Schubert_D783_no15");
  const files = folder
    ? readdirSync(folder)
        .filter((name) => name.endsWith(".mid"))
        .map((name) => join(folder, name))
    : waltzes(6);
  const page = await openBeats(t, files);
  const before = await savedBeats(page);
  await page.click("Beats");
  for (let i = 0; i < 5; i++) await page.click("Next beat");
  await page.click("Delete");
  await page.screenshot("corrected");
  const corrected = await savedBeats(page);
  const times = (text) => rowsOf(text).map(([seconds]) => seconds);
  assert.deepEqual(times(corrected), times(before).toSpliced(4, 1));
  await stored(page, "fixed_seconds");

  await page.tab.reload();
  await page.ready();
  await page.says(/, corrected$/);
  assert.equal(await savedBeats(page), corrected);
  await page.click("Overview");
  assert.match((await page.save("Save Tempo Variegation Map as SVG")).text, /<svg .*>Phrase/s);
  const { bytes } = await page.save("Save Tempo Variegation Map as PNG");
  assert.deepEqual([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)], ["PNG", 3 * 980]);
  assert.match(
    (await page.save("Save Model scores (bits) as CSV")).text,
    /^\ufeffModel,Cross entropy,KL divergence\nIndependent/,
  );
  assert.match((await page.save("Save Model scores (bits) as LaTeX")).text, /\\textbf\{\d/);
});

test("a beat is dragged to an onset, undone and redone, and re-tracking keeps it", async (t) => {
  const played = waltz();
  const late = played.beats.with(20, played.beats[20] + 0.2).join("\n");
  const page = await openBeats(t, write({ "a.mid": played.midi, "a.txt": late }));
  await page.dragAlong(
    "Beats of a",
    { margin: 4.3, span: 20 },
    played.beats[20] + 0.2,
    played.beats[20] + 0.04,
  );
  const moved = `Beat 21 of 49 at ${played.beats[20].toFixed(3)} s`;
  await page.says(moved);
  await page.press("Control+Z");
  assert.doesNotMatch(await page.text(), /corrected/);
  await page.press("Control+Shift+Z");
  await page.says(moved);
  await page.press("r");
  await page.ready();
  assert.match(await page.control("Undo").getAttribute("aria-description"), /re-tracking/);
  await page.says(`at ${played.beats[20].toFixed(3)} s`);
});

test("a correction to one performance's structure is carried to all", async (t) => {
  const page = await openBeats(t, waltzes(4, { annotated: true }));
  await page.press("ArrowRight", "ArrowRight", "Delete");
  await page.click("Carry to all");
  await page.click("Export");
  await page.ready();
  const grid = rowsOf((await page.save("Save the grid as CSV")).text, ",");
  assert.equal(grid.length, 1 + 48);
  assert.deepEqual(
    grid[2].slice(2).map(Number),
    [0, 1, 2, 3].map((pianist) => waltz(pianist).beats[2]),
  );
});

test("beats exported in each format read back unchanged", async (t) => {
  const page = await openBeats(t, waltzes(1));
  const beats = await savedBeats(page);
  const exported = [];
  for (const format of ["Sonic Visualiser CSV", "Sonic Visualiser layer", "Audacity labels", "JAMS"])
    exported.push(await page.save(format));
  const barred = await page.save("MIDI with bar lines");
  for (const { path } of exported) {
    await page.click("Clear");
    await page.drop(path);
    assert.equal(await savedBeats(page), beats, path);
  }
  const retracked = rowsOf(command("beats", barred.path));
  assert.equal(retracked.length, rowsOf(beats).length);
  rowsOf(beats).forEach(([seconds], i) => assert.ok(Math.abs(retracked[i][0] - seconds) < 0.002));
});

test("a click on the map plays that phrase, and another performer goes on from the same place", async (t) => {
  const countSounds = (context) =>
    context.addInitScript(() => {
      const begin = AudioBufferSourceNode.prototype.start;
      window.peaks = [];
      AudioBufferSourceNode.prototype.start = function (...args) {
        window.peaks.push(this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, sample)));
        begin.apply(this, args);
      };
    });
  const page = await site.open(t, { prepare: countSounds });
  await page.drop(...waltzes(5, { annotated: true }));
  await page.ready();
  const { x, y, width } = await page.control("Tempo Variegation Map", "img").boundingBox();
  await page.tab.mouse.click(x + 0.3 * width, y + 20);
  await page.tab.waitForFunction(() => window.peaks.length > 5);
  assert.ok((await page.tab.evaluate(() => window.peaks)).every((peak) => peak > 0.05 && peak < 1));
  await page.screenshot("playing");

  await page.click("Clusters");
  await page.click("Hear it");
  await page.press("Space");
  await page.tab.evaluate(() => (window.peaks = []));
  await page.click("Hear it in cluster 1");
  await page.tab.waitForFunction(() => window.peaks.length > 5);

  await page.click("Clear");
  await page.press("Control+Z");
  await page.click("Beats");
  await page.ready();
  await page.press("ArrowRight", "ArrowRight", "ArrowRight");
  await page.choose("Performance", "take3");
  await page.says(`Beat 3 of 49 at ${waltz(3).beats[2].toFixed(3)} s`);
  await page.press("Space");
  await page.press("t", "Space");
  await page.says("take3, corrected");
});

test("a project file reopens to the same results, here and on the command line", async (t) => {
  const page = await openBeats(t, waltzes(8, { annotated: true }));
  await page.press("ArrowRight", "ArrowRight", "Shift+ArrowRight", "1");
  await page.choose("Number of clusters", "2");
  await page.ready();
  const scores = await page.table("Model scores (bits)");
  await page.click("Export");
  const project = await page.save("Save the project");

  const other = await site.open(t);
  await other.drop(project.path);
  await other.ready();
  assert.deepEqual(await other.table("Model scores (bits)"), scores);
  const printed = JSON.parse(command("analyse", project.path));
  assert.deepEqual(
    [printed.clusters, printed.models.IM.cross_entropy.toFixed(2)],
    [2, scores[0][1].slice(0, 4)],
  );

  const parts = unzipSync(project.bytes);
  parts["project.json"] = strToU8(
    JSON.stringify({ ...JSON.parse(strFromU8(parts["project.json"])), version: 99 }),
  );
  await other.drop(...write({ "later.agogic": zipSync(parts) }));
  await other.says(/later\.agogic: .*newer Agogic/);
  assert.deepEqual(await other.table("Model scores (bits)"), scores);
});

test("two tabs keep their own work, and a new tab takes up a closed one's", async (t) => {
  const first = await site.open(t);
  await first.drop(...write({ "first.mid": waltz(0).midi }));
  await first.ready();
  await stored(first, "first.mid");
  const second = await Page.open(first.tab.context(), site.address);
  await second.drop(...write({ "second.mid": waltz(1).midi }));
  await second.ready();
  await stored(second, "second.mid");
  await first.tab.reload();
  await first.says("Beats of first");
  assert.doesNotMatch(await first.text(), /second/);
  await second.tab.close();
  await first.tab.evaluate(async () => {
    while ((await navigator.locks.query()).held.length > 1);
  });
  const third = await Page.open(first.tab.context(), site.address);
  await third.says("Beats of second");
  await third.click("Earlier work");
  await third.tab.getByRole("button", { name: "Open first.mid" }).click();
  await third.says("Beats of first");
});

for (const [cause, sabotage] of Object.entries({
  full: () =>
    (IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    }),
  refused: () =>
    (IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    }),
})) {
  test(`a store that is ${cause} is reported, and the work goes on`, async (t) => {
    const page = await site.open(t, { prepare: (context) => context.addInitScript(sabotage) });
    await page.drop(...waltzes(1));
    await page.says("Beats of take0");
    await page.says(new RegExp(`not keeping your work: .*${cause}`));
  });
}

test("everything goes into one zip, in which names stay text", async (t) => {
  const names = ["=1+1", "<b>&Dvořák", "Рихтер_50%", "d", "郎朗"];
  const page = await site.open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.drop(...write(Object.fromEntries(names.map((name, i) => [`${name}.mid`, waltz(i).midi]))));
  await page.ready();
  await page.screenshot("names");
  assert.equal(await page.tab.locator("#mirror b").count(), 0);
  await page.click("Copy Model scores (bits)");
  assert.match(await page.tab.evaluate(() => navigator.clipboard.readText()), /^Model\tCross entropy/);
  await page.click("Export");
  const files = unzipSync((await page.save("Save everything as a zip")).bytes);
  const text = (path) => strFromU8(files[path]);
  assert.equal(JSON.parse(text("settings.json")).every_piece.timing.seed, 1);
  assert.match(text("beat-grid.csv"), /,'=1\+1,/);
  assert.match(text("tables/cluster-of-each-phrase.tex"), /Рихтер\\_50\\%/);
  assert.ok(files["midi/d.mid"]);
  const figures = Object.keys(files).filter((path) => path.endsWith(".svg"));
  assert.ok(
    figures.length >= 10 && figures.every((path) => files[path.replace(/svg$/, "png")]),
    String(figures),
  );
  const labels = await page.tab.evaluate(
    (svg) =>
      [...new DOMParser().parseFromString(svg, "image/svg+xml").querySelectorAll("text")].map(
        (node) => node.textContent,
      ),
    text("figures/tempo-variegation-map.svg"),
  );
  assert.ok(
    names.every((name) => labels.includes(name)),
    String(labels),
  );
});

test("the three lessons can be finished from the keyboard alone", async (t) => {
  const page = await site.open(t, { viewport: { width: 1024, height: 768 } });
  const tabTo = async (name) => {
    const focused = () =>
      page.tab.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    for (let presses = 0; (await focused()) !== name; presses++) {
      assert.ok(presses < 150, `Tab never reaches ${name}`);
      await page.tab.keyboard.press("Tab");
    }
  };
  await tabTo("How trackers find the beat");
  await page.press("Enter");
  await page.ready();
  const before = await page.table("Against the annotation");
  await tabTo("Noise");
  await page.press("End");
  await page.ready();
  assert.notDeepEqual(await page.table("Against the annotation"), before);
  await tabTo("Continue");
  for (const lesson of [1, 2, 3]) {
    for (const step of [1, 2, 3, 4]) {
      await page.says(new RegExp(`^Lesson ${lesson}: .*\\(${step} of 4\\)`));
      if (step === 3) await page.ready().then(() => page.screenshot(`lesson-${lesson}`));
      await page.press("Enter");
    }
  }
  assert.doesNotMatch(await page.text(), /Lesson 3/);
});
