// The ES module build's WebAssembly: a file beside it. Bundlers know this form of address, and take the file along.

/** @returns {Promise<URL | Uint8Array | ArrayBuffer>} */
export async function ownBinary() {
  const beside = new URL("./kinelab_bg.wasm", import.meta.url);
  // Up to version 7, Vite's dev server copies a package's JavaScript elsewhere, and leaves the other files behind.
  return new URL(beside.href.replace("/node_modules/.vite/deps/", "/node_modules/kinelab/dist/module/"));
}
