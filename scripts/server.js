// A plain static server on loopback, for scripts/serve and the browser tests.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
  ".ttf": "font/ttf",
};

/**
 * @param {string} folder
 * @param {number} port 0 takes any that is free.
 * @returns {Promise<{address: string, close: () => void}>}
 */
export function serve(folder, port) {
  const server = createServer(async (request, response) => {
    try {
      // Parsing resolves "..", and nothing is decoded afterwards, so no path leaves the folder.
      const path = new URL(request.url ?? "/", "http://localhost").pathname.replace(/\/$/, "/index.html");
      const body = await readFile(join(folder, path));
      response
        .writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" })
        .end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  return new Promise((resolve, reject) => {
    server.on("error", reject).listen(port, "127.0.0.1", () => {
      const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
      resolve({
        address: `http://127.0.0.1:${bound.port}/`,
        close: () => server.close().closeAllConnections(),
      });
    });
  });
}

if (process.argv[1] === import.meta.filename) {
  const port = Number(process.argv[2] ?? 8000);
  try {
    const { address } = await serve(join(import.meta.dirname, "../build/site"), port);
    console.log(`Agogic is at ${address} (Ctrl+C stops it)`);
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${error}\nName another, as in: scripts/serve 8080`);
    process.exitCode = 1;
  }
}
