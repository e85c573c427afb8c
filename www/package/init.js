// Starts the one WebAssembly instance that `World` and every widget share.

import start from "../../pkg/kinelab.js";
import { ownBinary } from "./binary.js";

/** @import { InitInput, InitOutput } from "./init-types.js" */

/** @typedef {{ getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<Uint8Array> } }} NodeProcess */

/** @param {string | URL} address */
async function read(address) {
  // Asking the process for the module, in place of importing it, leaves bundlers nothing to trip on.
  const files = /** @type {{ process?: NodeProcess }} */ (globalThis).process?.getBuiltinModule?.("node:fs/promises");
  if (files && String(address).startsWith("file:")) return files.readFile(new URL(address));
  return fetch(address);
}

/**
 * Compiles from bytes, since some servers send `.wasm` as the wrong type.
 * @param {InitInput | undefined} given
 */
async function compile(given) {
  const source = given ?? (await ownBinary());
  if (source instanceof WebAssembly.Module) return source;
  const isAddress = typeof source === "string" || source instanceof URL;
  try {
    const found = isAddress ? await read(source) : source;
    if (found instanceof Response && !found.ok) throw new Error(`HTTP ${found.status}`);
    const bytes = found instanceof Response ? await found.arrayBuffer() : found;
    return await WebAssembly.compile(/** @type {BufferSource} */ (bytes));
  } catch (cause) {
    const words = cause instanceof Error ? cause.message : cause;
    throw new Error(`kinelab's WebAssembly did not load${isAddress ? ` from ${source}` : ""}: ${words}`, { cause });
  }
}

/** @type {Promise<InitOutput> | undefined} */
let starting;
let isStarted = false;

/** @type {typeof import("./init-types.js").init} */
export function init(source) {
  starting ??= (async () => {
    // wasm-bindgen's own `init` takes the source in this wrapping.
    const given = await (source instanceof Object && "module_or_path" in source ? source.module_or_path : source);
    const { memory } = await start({ module_or_path: await compile(given) });
    isStarted = true;
    return { memory };
  })().catch((error) => {
    starting = undefined;
    throw error;
  });
  return starting;
}

/**
 * The same class or function, which says what is wrong if it is used too soon.
 * @template {object} Export
 * @param {Export} target
 * @returns {Export}
 */
export function afterInit(target) {
  const check = () => {
    if (!isStarted) throw new Error("kinelab has not started: call `await init()` first");
    return /** @type {Export & (new () => object) & (() => unknown)} */ (target);
  };
  return new Proxy(target, {
    apply: (_, self, args) => Reflect.apply(check(), self, args),
    construct: (_, args, subclass) => Reflect.construct(check(), args, subclass),
  });
}
