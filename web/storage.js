// Keeps the work in IndexedDB, as a project file would hold it: a manifest, and the inputs that it names.
// Each tab writes only the record whose lock it holds, so tabs never overwrite each other.
import { openDB } from "idb";
import { offer } from "./dom.js";

/** @typedef {{id: string, manifest: string, title: string, savedAt: number}} Work */

/** sessionStorage outlives a reload, and is the tab's own. */
const OWN_WORK = "agogic-work";

/** @param {string} id The keys of one record's inputs: [id, the input's key]. */
const inputsOf = (id) => IDBKeyRange.bound([id], [id, []]);

/**
 * @param {string} id
 * @returns {Promise<(() => void) | null>} What releases the lock, or null if another tab holds it.
 */
function tryLock(id) {
  return new Promise((resolve, reject) => {
    const hold = (/** @type {Lock | null} */ lock) =>
      lock ? new Promise((release) => resolve(() => release(null))) : resolve(null);
    navigator.locks.request(`agogic-${id}`, { ifAvailable: true }, hold).catch(reject);
  });
}

/** The work changed while it was being written. The save that follows writes it. */
class Overtaken extends Error {}

export class Store {
  /** The record that this tab writes; "" until it has something to keep. */
  #id = "";
  #release = () => {};
  /** Steps run one after another. */
  #queue = Promise.resolve();
  #latestSave = 0;
  /** Whether the app holds work that the store does not. */
  #unsaved = false;
  /** @type {Promise<import("idb").IDBPDatabase> | undefined} */
  #opening;
  #app;
  #changed;

  /**
   * @param {App} app
   * @param {() => void} changed
   */
  constructor(app, changed) {
    this.#app = app;
    this.#changed = changed;
    window.addEventListener("beforeunload", (event) => this.#unsaved && event.preventDefault());
  }

  /**
   * Reopens this tab's work after a reload.
   * @param {boolean} orNewest Whether a new tab takes up the newest work that no tab has open.
   */
  resume(orNewest) {
    return this.#step(async () => {
      const own = sessionStorage.getItem(OWN_WORK);
      const records = await this.#records();
      const record =
        own === null && orNewest ? (await this.#closed(records))[0] : records.find(({ id }) => id === own);
      if (record) await this.#open(record);
    });
  }

  /**
   * @param {string} manifest
   * @param {string[]} keys
   * @param {string} title
   */
  save(manifest, keys, title) {
    this.#unsaved = true;
    const turn = ++this.#latestSave;
    this.#step(async () => {
      if (turn !== this.#latestSave) return;
      if (!this.#id) await this.#own(crypto.randomUUID());
      await this.#write({ id: this.#id, manifest, title, savedAt: Date.now() }, keys);
      this.#unsaved = turn !== this.#latestSave;
      this.#app.setStorageFault("");
    });
  }

  /** Leaves the present record as it is; the next save makes a new one. */
  startAnother() {
    this.#step(async () => this.#disown());
  }

  offerEarlierWork() {
    this.#step(async () => {
      const others = (await this.#records()).filter(({ id }) => id !== this.#id);
      const closed = await this.#closed(others);
      const choices = others.map((record) => {
        const remove = () =>
          confirm(`Delete “${record.title}” from this browser?`) && this.#step(() => this.#write(record, []));
        const actions = {
          Open: () =>
            (!this.#unsaved || confirm("The present work is not kept. Replace it?")) &&
            this.#step(() => this.#open(record)),
          ...(closed.includes(record) && { Delete: remove }),
        };
        return { title: record.title, detail: new Date(record.savedAt).toLocaleString(), actions };
      });
      offer("earlier-work", choices);
    });
  }

  /** @param {() => Promise<void>} work */
  #step(work) {
    const report = (/** @type {unknown} */ error) => {
      if (error instanceof Overtaken) return;
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      const cause = full ? "its storage is full" : `its storage was refused (${error})`;
      this.#app.setStorageFault(
        `This browser is not keeping your work: ${cause}. Save a project file from Export.`,
      );
    };
    this.#queue = this.#queue.then(work).catch(report).then(this.#changed);
    return this.#queue;
  }

  #database() {
    this.#opening ??= openDB("agogic", 1, {
      upgrade(database) {
        database.createObjectStore("work", { keyPath: "id" });
        database.createObjectStore("inputs");
      },
    });
    return this.#opening;
  }

  /** @returns {Promise<Work[]>} The newest first. */
  async #records() {
    return (await (await this.#database()).getAll("work")).sort((a, b) => b.savedAt - a.savedAt);
  }

  /** @param {Work[]} records */
  async #closed(records) {
    const { held = [] } = await navigator.locks.query();
    return records.filter(({ id }) => !held.some(({ name }) => name === `agogic-${id}`));
  }

  #disown() {
    this.#release();
    this.#id = "";
  }

  /** @param {string} id */
  async #own(id) {
    this.#disown();
    const release = await tryLock(id);
    if (!release) return;
    this.#release = release;
    this.#id = id;
    sessionStorage.setItem(OWN_WORK, id);
  }

  /** @param {Work} record */
  async #open({ id }) {
    const transaction = (await this.#database()).transaction(["work", "inputs"]);
    const inputs = transaction.objectStore("inputs");
    const record = await transaction.objectStore("work").get(id);
    if (!record) return;
    for (let cursor = await inputs.openCursor(inputsOf(id)); cursor; cursor = await cursor.continue())
      this.#app.addStoredInput(/** @type {string[]} */ (cursor.key)[1], cursor.value);
    const refusal = this.#app.restore(record.manifest);
    if (refusal) this.#app.notify(`“${record.title}” was not opened, and is kept as it is. ${refusal}`);
    if (refusal) return;
    this.#latestSave += 1; // A save that is waiting holds the work that this has replaced.
    this.#unsaved = false;
    await this.#own(id);
  }

  /**
   * Writes a record and the inputs that it lacks, all or nothing. Without inputs it is deleted.
   * @param {Work} record
   * @param {string[]} keys
   */
  async #write(record, keys) {
    const transaction = (await this.#database()).transaction(["work", "inputs"], "readwrite");
    const [work, inputs] = [transaction.objectStore("work"), transaction.objectStore("inputs")];
    const write = async () => {
      const stored = /** @type {string[][]} */ (await inputs.getAllKeys(inputsOf(record.id)));
      const missing = new Set(keys);
      for (const key of stored) if (!missing.delete(key[1])) await inputs.delete(key);
      for (const key of missing) {
        const bytes = this.#app.inputBytes(key);
        if (!bytes) throw new Overtaken();
        await inputs.put(bytes, [record.id, key]);
      }
      await (keys.length > 0 ? work.put(record) : work.delete(record.id));
    };
    const writing = write().catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    await Promise.all([writing, transaction.done]);
  }
}
