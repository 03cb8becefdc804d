// The main job: from dropped files to beats, a map and a table.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { zipSync } from "fflate";
import { command, data, needsData, start } from "./driver.js";
import { rowsOf, waltz, waltzes, write } from "./fixtures.js";

const site = await start();
after(() => site.close());

const scoresOf = async (page) =>
  (await page.table("Model scores (bits)")).map((row) =>
    row.slice(1).map((cell) => cell.replace(" (best)", "")),
  );
const printedScores = (json) =>
  Object.values(JSON.parse(json).models).map((model) => [
    model.cross_entropy.toFixed(2),
    model.kl.toFixed(2),
  ]);
const mapDescription = (page) =>
  page.control("Tempo Variegation Map", "img").getAttribute("aria-description");

test("the example gives its planted clusters and the model that drew them", async (t) => {
  const page = await site.open(t);
  await page.says("Drop performance MIDI files here");
  await page.example();
  assert.match(await mapDescription(page), /24 performances .* 8 phrases .* 4 shapes/);
  assert.match((await page.table("Model scores (bits)"))[3].join(), /^Joint.*best.*best/);
  assert.match(await page.text(), /Simulated 01/);
  await page.screenshot("example");
});

test("the page and the command give the same beats and scores", async (t) => {
  const files = waltzes(8);
  const page = await site.open(t);
  await page.drop(...files);
  await page.ready();
  assert.match(await mapDescription(page), /2 shapes/);
  assert.deepEqual(await scoresOf(page), printedScores(command("analyse", ...files)));
  await page.click("Export");
  assert.equal((await page.save("Save the grid as CSV")).text, `\ufeff${command("grid", ...files)}`);

  await page.click("Clear");
  await page.drop(files[0]);
  await page.ready();
  for (const tracker of ["Learned", "Agents", "Kalman"]) {
    await page.click("Beats");
    await page.choose("Tracker", tracker);
    await page.click("Export");
    await page.ready();
    assert.equal(
      (await page.save("Time and position")).text,
      command("beats", files[0], "--tracker", tracker.toLowerCase()),
    );
  }
});

test("an unreadable file is named with the cause, and the others go on", async (t) => {
  const page = await site.open(t);
  await page.drop(...write({ "good.mid": waltz().midi, "broken.mid": "MThd", "concert.wav": "RIFF" }));
  await page.ready();
  await page.says("Beats of good");
  await page.says(/broken\.mid: \w+/);
  await page.says(/concert\.wav: .*audio/);
  await page.screenshot("unreadable");
});

test("an ambiguous table is previewed, and read as the user says", async (t) => {
  const { beats } = waltz();
  const page = await site.open(t);
  await page.drop(
    ...write({
      "frames.csv": `frame\n${beats
        .map((seconds) => seconds * 48000)
        .map(Math.round)
        .join("\n")}\n`,
    }),
  );
  await page.says("Files that need your answer");
  await page.choose("Unit", "Frames");
  await page.set("Frames a second", 48000);
  await page.screenshot("preview");
  await page.click("Read it so");
  await page.ready();
  await page.click("Export");
  assert.deepEqual(
    rowsOf((await page.save("Time and position")).text).map(([seconds]) => Number(seconds)),
    beats,
  );
});

test("the check of a zip flags a doubled beat, and its row opens there", async (t) => {
  const [good, bad] = [waltz(0), waltz(1)];
  const doubled = bad.beats.toSpliced(40, 0, bad.beats[39] + 0.004).join("\n");
  const zip = zipSync({
    "a.mid": good.midi,
    "a.beats": Buffer.from(good.text),
    "b.mid": bad.midi,
    "b.txt": Buffer.from(doubled),
  });
  const page = await site.open(t);
  await page.drop(...write({ "set.zip": zip }));
  await page.click("Check");
  await page.ready();
  assert.deepEqual(
    (await page.table("Data-set check")).map((row) => row.slice(0, 2)),
    [
      ["a", ""],
      ["b", "duplicate-beat"],
    ],
  );
  await page.set("Row of Data-set check", 2);
  await page.click("Open row of Data-set check");
  await page.says("Beats of b");
  await page.says(new RegExp(`Beat 4[01] of 50 at ${Math.floor(bad.beats[39])}`));
});

test("the Kalman tracker is refitted on dropped annotations", async (t) => {
  const page = await site.open(t);
  await page.drop(...waltzes(4, { annotated: true }));
  await page.click("Check");
  await page.choose("Start", "From two true beats");
  await page.ready();
  await page.click("Refit");
  await page.says("Kalman is refitted");
  await page.ready();
  const [[, performances, , , kalman]] = await page.table("F by group, mean and deviation");
  assert.ok(performances === "4" && parseFloat(kalman) > 0.9, kalman);
});

test("a phrase boundary is dragged in the tempo curves", async (t) => {
  const page = await site.open(t);
  await page.drop(...waltzes(5, { annotated: true }));
  await page.click("Alignment");
  await page.ready();
  await page.dragAlong("Tempo curves", { margin: 3.4, span: 49 }, 12, 15);
  await page.ready();
  assert.equal(await page.control("ends after beat", "spinbutton").inputValue(), "15");
});

test("the grid can be doubled, and a phrase's end moved", async (t) => {
  const page = await site.open(t);
  await page.drop(...waltzes(5, { annotated: true }));
  await page.click("Alignment");
  await page.ready();
  await page.set("ends after beat", 9);
  await page.ready();
  await page.click("Overview");
  await page.says(/2 phrases of another length/);
  await page.click("Alignment");
  await page.click("Double");
  await page.click("Export");
  await page.ready();
  assert.equal(rowsOf((await page.save("Save the grid as CSV")).text).length, 1 + 97);
});

test(
  "Islamey shows tracked beats against annotations, and a map from the annotations",
  needsData,
  async (t) => {
    const page = await site.open(t, { viewport: { width: 1440, height: 900 } });
    await page.drop(join(data, "asap/dev/Balakirev/Islamey"));
    await page.ready();
    await page.says(/own annotations/);
    assert.match(await mapDescription(page), /10 performances/);
    const list = await page.control("Performance", "combobox").locator("option").allTextContents();
    assert.equal(list.filter((line) => /F 0\.\d\d$/.test(line)).length, 10);
    assert.equal(list.at(-1), "midi_score, score");
    await page.screenshot("islamey");
  },
);

test(
  "Op. 24/2 with 12-beat phrases and 8 clusters scores as an independent computation does",
  needsData,
  async (t) => {
    const file = join(data, "mazurkabl/M24-2beat_time.csv");
    const page = await site.open(t, { viewport: { width: 1440, height: 900 } });
    await page.drop(file);
    await page.choose("Number of clusters", "8");
    await page.ready();
    assert.equal(await page.control("Phrase beats", "spinbutton").inputValue(), "12");
    assert.match(await mapDescription(page), /56 performances .* 8 shapes/);
    const scores = await scoresOf(page);
    // IM, PM, SM and JM with scikit-learn's mixture, as the middle of three seeds' range.
    [10.32, 8.73, 9.76, 7.8].forEach((bits, model) =>
      assert.ok(Math.abs(scores[model][0] - bits) < 0.5, `${scores[model]}`),
    );
    assert.deepEqual(
      scores,
      printedScores(command("analyse", file, "--phrase-beats", "12", "--clusters", "8")),
    );
    await page.screenshot("mazurka");
  },
);

test("22 MIDI files of a Vienna piece, and no click, end in a map and a table", needsData, async (t) => {
  const folder = join(data, "vienna4x22/Mozart_K331_1st-mov");
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".mid"))
    .map((name) => join(folder, name));
  const page = await site.open(t);
  await page.drop(...files);
  await page.ready();
  assert.match(await mapDescription(page), /22 performances/);
  assert.deepEqual(await scoresOf(page), printedScores(command("analyse", ...files)));
  await page.screenshot("vienna");
});
