// Measures the page from outside: nothing in it knows that it is being timed.
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { data, root, scratch } from "../browser/driver.js";

/** In the order of JobKind in src/core/pipeline/jobs.hpp, which is a job's first byte. */
const JOB_KINDS =
  "read group track levels agents kalman refit check align grid count timing models curves save".split(" ");

function install({ workers, kinds }) {
  Object.defineProperty(navigator, "hardwareConcurrency", { value: workers });
  const probe = (window.probe = {
    jobs: {},
    frames: [],
    longest: 0,
    droppedAt: 0,
    firstJobAt: 0,
    lastJobAt: 0,
    seen: {},
  });
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message instanceof Uint8Array) {
      const [kind, begun] = [kinds[message[0]], performance.now()];
      probe.firstJobAt ||= begun;
      const handle = this.onmessage;
      this.onmessage = (event) => {
        if (event.data.share === undefined) {
          probe.lastJobAt = performance.now();
          probe.jobs[kind] = (probe.jobs[kind] ?? 0) + (probe.lastJobAt - begun) / 1000;
          this.onmessage = handle;
        }
        handle(event);
      };
    }
    post.call(this, message, ...rest);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      const begun = performance.now();
      callback(time);
      probe.frames.push(performance.now() - begun);
      for (const name of ["Tempo Variegation Map", "Model scores (bits)"])
        if (document.querySelector(`[aria-label="${name}"]`))
          probe.seen[name] ??= (performance.now() - probe.droppedAt) / 1000;
    });
  new PerformanceObserver((list) => {
    for (const { duration, startTime } of list.getEntries())
      if (probe.droppedAt && startTime > probe.droppedAt) probe.longest = Math.max(probe.longest, duration);
  }).observe({ type: "longtask" });
  addEventListener("drop", () => (probe.droppedAt = performance.now()), true);
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    const memory = Object.values(instance.exports).find((item) => item instanceof WebAssembly.Memory);
    window.heapMegabytes = () => memory.buffer.byteLength / 2 ** 20;
    return instance;
  };
}

export async function openProbed(site, workers, options = {}) {
  const prepare = (context) => {
    context.setDefaultTimeout(0);
    return context.addInitScript(install, { workers, kinds: JOB_KINDS });
  };
  const page = await site.open(null, { prepare, ...options });
  await page.tab.waitForTimeout(1500); // As a user's pause before the drop, in which the workers start.
  return page;
}

/** Waits without Playwright's own searches of the page, which would take its main thread. */
export async function finished(page) {
  await page.tab.waitForFunction(
    () =>
      window.probe.lastJobAt > window.probe.droppedAt &&
      document.querySelector("#mirror").lastElementChild.textContent === "Ready.",
    null,
    { polling: 200 },
  );
  const probe = await page.tab.evaluate(() => window.probe);
  return { ...probe, seconds: (probe.lastJobAt - probe.droppedAt) / 1000 };
}

/** The resident memory of the largest tab's process, workers included: now, and at its peak. Linux only. */
export async function tabMegabytes(site) {
  const session = await site.browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const statuses = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8"));
  const largest = (field) =>
    Math.round(Math.max(...statuses.map((text) => text.match(new RegExp(`${field}:\\s*(\\d+)`))[1] / 1024)));
  return { now: largest("VmRSS"), peak: largest("VmHWM") };
}

export const midiFiles = (folder) =>
  readdirSync(join(data, folder), { recursive: true })
    .filter((name) => name.endsWith(".mid") && !name.endsWith("midi_score.mid"))
    .sort()
    .map((name) => join(data, folder, name));

/** Every n-th performance of asap/dev with its annotation, in a data folder of its own. */
export function sampleOfAsap(every) {
  const folder = scratch();
  for (const path of midiFiles("asap/dev").filter((_, i) => i % every === 0))
    for (const file of [path, path.replace(".mid", "_annotations.txt")])
      cpSync(file, file.replace(data, folder));
  return folder;
}

/** Wall seconds and peak megabytes of the native command. */
export function timeCommand(...args) {
  const report =
    "import resource, subprocess, sys, time; t = time.time(); subprocess.run(sys.argv[1:], capture_output=True, check=True); print(time.time() - t, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)";
  const [seconds, megabytes] = execFileSync(
    "python",
    ["-c", report, join(root, "build/native/agogic"), ...args],
    { encoding: "utf8" },
  ).split(" ");
  return { seconds: Number(seconds), megabytes: Math.round(megabytes) };
}

export const rounded = (value) => Number(value.toPrecision(3));
