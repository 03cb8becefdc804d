// A Web Worker. Its first message is the compiled module; each later one is a job.
import createAnalyser from "agogic:worker";
import { instantiate } from "./wasm.js";

const PROGRESS_INTERVAL_MS = 100;

/** @type {Promise<Analyser>} */
let ready;

/** @param {MessageEvent<WebAssembly.Module | Bytes>} event */
self.onmessage = async ({ data }) => {
  if (data instanceof WebAssembly.Module) {
    ready = instantiate(createAnalyser, data);
    return;
  }
  try {
    const analyser = await ready;
    let reported = performance.now();
    const response = analyser.runJob(data, (share) => {
      if (performance.now() - reported < PROGRESS_INTERVAL_MS) return;
      reported = performance.now();
      self.postMessage({ share });
    });
    self.postMessage({ response, memoryBytes: analyser.HEAPU8.length }, { transfer: [response.buffer] });
  } catch (error) {
    self.postMessage({ failure: String(error) });
  }
};
