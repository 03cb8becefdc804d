// Loading the WASM modules and the files beside them.

/** @param {string} address */
export async function fetchBytes(address) {
  const response = await fetch(address, { credentials: "same-origin" });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/**
 * @template T
 * @param {(options: ModuleOptions) => Promise<T>} create Emscripten's factory.
 * @param {WebAssembly.Module} compiled
 * @param {HTMLCanvasElement} [canvas]
 * @returns {Promise<T>}
 */
export function instantiate(create, compiled, canvas) {
  return new Promise((resolve, reject) => {
    create({
      canvas,
      instantiateWasm(imports, receive) {
        WebAssembly.instantiate(compiled, imports).then(receive, reject);
        return {};
      },
    }).then(resolve, reject);
  });
}
