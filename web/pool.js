// Runs jobs on Web Workers. A worker that fails costs its one job, and is replaced.
import workerSource from "agogic:text/worker.js";

/** WASM memory never shrinks, so a worker that has grown past this is replaced between jobs. */
const LARGEST_KEPT_BYTES = 128 << 20;
const MOST_WORKERS = 8;

/**
 * @typedef {{key: string, request: Bytes}} Job
 * @typedef {{share?: number, response?: Bytes, memoryBytes?: number, failure?: string}} Report
 */

export class Pool {
  size = Math.min(navigator.hardwareConcurrency, MOST_WORKERS);
  #script = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
  /** @type {Job[]} */
  #waiting = [];
  /** @type {Worker[]} */
  #idle = [];
  /** @type {Map<Worker, string>} */
  #running = new Map();
  #compiled;
  #app;
  #changed;

  /**
   * @param {WebAssembly.Module} compiled
   * @param {App} app
   * @param {() => void} changed Called after the app has been told of a job's progress or end.
   */
  constructor(compiled, app, changed) {
    this.#compiled = compiled;
    this.#app = app;
    this.#changed = changed;
    this.cancel();
  }

  /** @param {Job} job */
  submit(job) {
    this.#waiting.push(job);
    this.#dispatch();
  }

  /** Drops every job, and starts afresh. */
  cancel() {
    for (const worker of [...this.#idle, ...this.#running.keys()]) worker.terminate();
    this.#waiting = [];
    this.#running.clear();
    this.#idle = Array.from({ length: this.size }, () => this.#spawn());
  }

  #spawn() {
    const worker = new Worker(this.#script);
    worker.onmessage = ({ data }) => this.#receive(worker, data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.#idle = this.#idle.filter((other) => other !== worker);
      this.#receive(worker, { failure: event.message ?? "it could not start" });
    };
    worker.postMessage(this.#compiled);
    return worker;
  }

  #dispatch() {
    for (const { key, request } of this.#waiting.splice(0, this.size - this.#running.size)) {
      const worker = this.#idle.pop() ?? this.#spawn();
      this.#running.set(worker, key);
      worker.postMessage(request, [request.buffer]);
    }
  }

  /**
   * @param {Worker} worker
   * @param {Report} report
   */
  #receive(worker, { share, response, memoryBytes = Infinity, failure }) {
    const key = this.#running.get(worker);
    if (key === undefined) return;
    if (share !== undefined) {
      this.#app.jobProgressed(key, share);
    } else {
      this.#running.delete(worker);
      if (memoryBytes <= LARGEST_KEPT_BYTES) this.#idle.push(worker);
      else worker.terminate();
      this.#dispatch();
      if (response) this.#app.jobDone(key, response);
      else this.#app.jobFailed(key, `The worker failed (${failure}).`);
    }
    this.#changed();
  }
}
