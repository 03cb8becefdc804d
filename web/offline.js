// The service worker, which lets the site work off line. The page itself comes from the network whenever that
// answers, so a new version is taken up at once; every other file has its contents' hash in its name.
import site from "agogic:text/site.json";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{version: string, files: string[]}} */
const { version, files } = JSON.parse(site);
/** Other sites on the same host have caches of their own. */
const FAMILY = `agogic ${worker.registration.scope} `;
const CACHE = FAMILY + version;
const PATIENCE_MS = 4000;

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([new Request("./", { cache: "no-cache" }), ...files]);
  await worker.skipWaiting();
}

async function dropOldVersions() {
  for (const name of await caches.keys())
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
}

/** @param {Request} request */
async function newestPage(request) {
  const fresh = await fetch(request.url, {
    cache: "no-cache",
    redirect: "manual",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => null);
  return fresh ?? (await caches.match("./", { cacheName: CACHE })) ?? Response.error();
}

/** @param {Request} request */
async function cachedFile(request) {
  return (await caches.match(request, { cacheName: CACHE })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOldVersions()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const name = (origin + pathname).replace(worker.registration.scope, "");
  if (name === "" || name === "index.html") event.respondWith(newestPage(event.request));
  else if (files.includes(name)) event.respondWith(cachedFile(event.request));
});
