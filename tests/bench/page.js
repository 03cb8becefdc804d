// What a user of the page feels: waiting, frames, download and memory.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { data, root, start } from "../browser/driver.js";
import { midi, write } from "../browser/fixtures.js";
import {
  finished,
  midiFiles,
  openProbed,
  rounded,
  sampleOfAsap,
  tabMegabytes,
  timeCommand,
} from "./probes.js";

const site = await start();

async function measure(files, workers, options) {
  const page = await openProbed(site, workers, options);
  await page.drop(...files);
  const probe = await finished(page);
  await page.tab.context().close();
  return probe;
}

const waits = {};
for (const [name, files] of Object.entries({
  "Vienna, Schubert: 22 MIDI files": midiFiles("vienna4x22/Schubert_D783_no15"),
  "Vienna, Ballade: 22 MIDI files": midiFiles("vienna4x22/Chopin_op38"),
  "Islamey: 10 MIDI files": midiFiles("asap/dev/Balakirev/Islamey"),
  "Op. 24/2: a table of 56": [join(data, "mazurkabl/M24-2beat_time.csv")],
})) {
  const { seen, seconds, longest } = await measure(files, 2);
  waits[name] = {
    "first map (s)": rounded(seen["Tempo Variegation Map"]),
    "last job (s)": rounded(seconds),
    "longest task over 50 ms": longest,
    "command (s)": rounded(timeCommand("analyse", ...files, "--threads", "2").seconds),
  };
}
console.table(waits);

// Without a graphics card, drawing a large window would take much of the second core.
const folder = [sampleOfAsap(1)];
const small = { viewport: { width: 480, height: 320 } };
const [one, two] = [await measure(folder, 1, small), await measure(folder, 2, small)];
console.log(
  `Check of asap/dev: ${rounded(one.seconds)} s on one worker, ${rounded(two.seconds)} s on two: ${rounded(one.seconds / two.seconds)}×`,
);

const [single, double] = ["1", "2"].map(
  (threads) => timeCommand("check", ...folder, "--threads", threads).seconds,
);
console.log(
  `The command: ${rounded(single)} s on one thread, ${rounded(double)} s on two: ${rounded(single / double)}×`,
);

const page = await openProbed(site, 2);
await page.drop(
  ...write({
    "long.mid": midi(
      Array.from({ length: 17_000 }, (_, i) => [
        Math.floor(i / 2) / 8,
        0.1,
        30 + ((i * 37) % 67),
        40 + (i % 80),
      ]),
    ),
  }),
);
await finished(page);
await page.click("Beats");
await page.click("Show the whole: piano roll");
await page.ready();
await page.tab.evaluate(() => (window.probe.frames = []));
await page.tab.mouse.move(900, 250, { steps: 60 });
const frames = (await page.tab.evaluate(() => window.probe.frames)).sort((a, b) => a - b);
console.log(
  `A frame with 17,000 notes in view: median ${rounded(frames[frames.length >> 1])} ms of the main thread`,
);
await page.click("Clear");

const session = await page.tab.context().newCDPSession(page.tab);
for (let round = 1; round <= 20; round++) {
  await page.drop(...midiFiles("vienna4x22/Chopin_op38"));
  await finished(page);
  await page.click("Clear");
  if (![1, 2, 10, 20].includes(round)) continue;
  await session.send("HeapProfiler.collectGarbage");
  await page.tab.waitForTimeout(1000);
  console.log(
    `After ${round} rounds of load and clear: WASM heap ${rounded(await page.tab.evaluate(() => window.heapMegabytes()))} MB, tab ${(await tabMegabytes(site)).now} MB`,
  );
}
await site.close();

const files = readdirSync(join(root, "build/site")).map(
  (name) => gzipSync(readFileSync(join(root, "build/site", name))).length,
);
console.log(`The site, gzipped: ${rounded(files.reduce((sum, size) => sum + size) / 1e6)} MB`);
