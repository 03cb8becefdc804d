// Dropped, picked and fetched files, on their way to the app.
import { find } from "./dom.js";

/** Files read at once. */
const BATCH = 16;

/**
 * @typedef {object} Incoming
 * @property {string} path
 * @property {() => Promise<Blob>} open
 * @property {string} [address] Where it is fetched from.
 */

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Incoming[]>}
 */
async function filesBelow(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [
      {
        path: entry.fullPath.slice(1),
        open: () => new Promise((resolve, reject) => file.file(resolve, reject)),
      },
    ];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Incoming[]} */
  const found = [];
  for (;;) {
    // Each call gives only some of the entries, and the last gives none.
    /** @type {FileSystemEntry[]} */
    const entries = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return found;
    found.push(...(await Promise.all(entries.map(filesBelow))).flat());
  }
}

/** @param {File} file */
function incoming(file) {
  return { path: file.webkitRelativePath || file.name, open: async () => file };
}

export class Intake {
  /** One lot of files is added at a time. */
  #queue = Promise.resolve();
  #app;
  #changed;

  /**
   * @param {App} app
   * @param {() => void} changed
   */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
    for (const id of ["#pick-files", "#pick-folder"]) {
      const input = find(id, HTMLInputElement);
      input.onchange = () => {
        this.add([...(input.files ?? [])].map(incoming));
        input.value = "";
      };
    }
    this.#watchDrops();
  }

  /** @param {Promise<void>} step Files that come meanwhile are added after it. */
  waitFor(step) {
    this.#queue = this.#queue.then(() => step);
    return this.#queue;
  }

  /** @param {Incoming[]} files */
  add(files) {
    this.#queue = this.#queue.then(async () => {
      for (let done = 0; done < files.length; done += BATCH) {
        const cancelled = this.#app.setLoading(done, files.length);
        this.#changed();
        if (cancelled) break;
        await Promise.all(files.slice(done, done + BATCH).map((file) => this.#read(file)));
      }
      this.#app.setLoading(0, 0);
      this.#app.finishAdding();
      this.#changed();
    });
    return this.#queue;
  }

  /** @param {Incoming} file */
  async #read({ path, open, address = "" }) {
    try {
      const blob = await open();
      const bytes = this.#app.wantsFile(path, blob.size) ? await blob.arrayBuffer() : new ArrayBuffer(0);
      // macOS spells "ř" as two characters.
      this.#app.addFile(path.normalize(), new Uint8Array(bytes), blob.size, address);
    } catch (error) {
      this.#app.notify(
        `${address || path} could not be read: ${error instanceof Error ? error.message : error}`,
      );
    }
  }

  #watchDrops() {
    const hint = find("#drop-hint", HTMLElement);
    window.addEventListener("dragover", (event) => {
      event.preventDefault();
      hint.hidden = !event.dataTransfer?.types.includes("Files");
    });
    window.addEventListener("dragleave", () => (hint.hidden = true));
    window.addEventListener("drop", async (event) => {
      event.preventDefault();
      hint.hidden = true;
      // The items can be read only before the first await.
      const lots = [...(event.dataTransfer?.items ?? [])].map((item) => {
        const entry = item.webkitGetAsEntry();
        const file = item.getAsFile();
        return entry?.isDirectory ? filesBelow(entry) : file ? [incoming(file)] : [];
      });
      try {
        this.add((await Promise.all(lots)).flat());
      } catch (error) {
        this.#app.notify(`A dropped folder could not be read: ${error}`);
        this.#changed();
      }
    });
  }
}
