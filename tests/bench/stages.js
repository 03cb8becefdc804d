// Each stage on one thread beside its peer: as WASM alone, natively, and as the page's jobs.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { data, root, start } from "../browser/driver.js";
import { finished, midiFiles, openProbed, rounded, sampleOfAsap } from "./probes.js";

const sample = sampleOfAsap(10);
const pair = midiFiles("asap/dev/Chopin/Etudes_op_10/4").slice(0, 2);

/** Runs a program that prints lines of a name and seconds. */
function times(folder, program, ...args) {
  const text = execFileSync(program, args, {
    encoding: "utf8",
    env: { ...process.env, AGOGIC_DATA: folder },
    stdio: ["ignore", "pipe", "ignore"],
  });
  return Object.fromEntries(
    text
      .trim()
      .split("\n")
      .map((line) => line.split("\t")),
  );
}

const python = join(process.env.AGOGIC_TOOLS, "peers/bin/python");
const peer = {
  ...times(data, python, join(root, "tests/bench/peers.py"), sample, ...pair),
  ...times(data, python, join(root, "tests/bench/mixture_peer.py"), "speed"),
};
const [wasm, native] = [{}, {}];
for (const name of ["reading", "trackers", "learned", "measures", "mixture", "align"]) {
  const folder = ["mixture", "align"].includes(name) ? data : sample;
  Object.assign(wasm, times(folder, "node", join(root, `build/wasm/bench_${name}.js`), "speed"));
  Object.assign(native, times(folder, join(root, `build/native/bench_${name}`), "speed"));
}

const site = await start();
async function jobSeconds(files, view, settings = {}) {
  const hash = `#${new URLSearchParams({ view, settings: JSON.stringify(settings) })}`;
  const page = await openProbed(site, 1, { hash, viewport: { width: 640, height: 400 } });
  await page.drop(...files);
  const { jobs } = await finished(page);
  await page.tab.context().close();
  return jobs;
}
const inPage = {};
for (const tracker of ["agents", "kalman", "learned"]) {
  const jobs = await jobSeconds([sample], "check", { trackers: { trackers: [tracker] } });
  Object.assign(inPage, { reading: jobs.read, [tracker]: jobs.check });
}
inPage.align = (await jobSeconds(pair, "overview")).align;
await site.close();

const rows = {};
for (const name of Object.keys(wasm)) {
  const theirs = Number(peer[name] ?? peer.tracking);
  const cell = (seconds) => (seconds ? `${rounded(Number(seconds))} s, ${rounded(theirs / seconds)}×` : "");
  rows[name] = {
    peer: `${rounded(theirs)} s`,
    WASM: cell(wasm[name]),
    native: cell(native[name]),
    "the page's whole job": cell(inPage[name]),
  };
}
console.table(rows);
