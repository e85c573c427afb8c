// The ES module build's WebAssembly: a file beside it. Bundlers know this form of address, and take the file along.

/** @returns {Promise<URL | Uint8Array | ArrayBuffer>} */
export async function ownBinary() {
  return new URL("./kinelab_bg.wasm", import.meta.url);
}
