// The one place that loads the WebAssembly. A one-file build replaces this module and nothing else.

import { t } from "./strings/index.js";
import { messageOf } from "./ui/dom.js";

/** @typedef {typeof import("../pkg/kinelab.js")} Engine */

/** @param {string} name */
const inPackage = (name) => new URL(`../pkg/${name}`, import.meta.url).href;

/** Compiles from bytes, since some servers send `.wasm` as the wrong type. */
async function compile() {
  const response = await fetch(inPackage("kinelab_bg.wasm")).catch(() => undefined);
  if (!response?.ok) throw new Error(t("error.notBuilt"));
  return WebAssembly.compile(await response.arrayBuffer()).catch((error) => {
    throw new Error(t("error.noWasm", { cause: messageOf(error) }));
  });
}

/**
 * Links the output of a bare `wasm-pack build`, which leaves that job to a bundler.
 * @param {WebAssembly.Module} module
 * @returns {Promise<Engine>}
 */
async function linkAsBundler(module) {
  /** @type {WebAssembly.Imports} */
  const imports = {};
  for (const path of new Set(WebAssembly.Module.imports(module).map((entry) => entry.module))) {
    imports[path] = await import(inPackage(path));
  }
  const glue = await import(inPackage("kinelab_bg.js"));
  const { exports } = await WebAssembly.instantiate(module, imports);
  glue.__wbg_set_wasm(exports);
  if (typeof exports.__wbindgen_start === "function") exports.__wbindgen_start();
  return glue;
}

/** @returns {Promise<Engine>} */
async function start() {
  const [module, glue] = await Promise.all([
    compile(),
    fetch(inPackage("kinelab.js")).then(
      (response) => response.text(),
      () => "",
    ),
  ]);
  if (glue.includes("__wbg_set_wasm(")) return linkAsBundler(module);
  const engine = await import("../pkg/kinelab.js");
  await engine.default({ module_or_path: module });
  return engine;
}

/** @type {Promise<Engine> | undefined} */
let loading;

/** The engine's exports. Every widget on a page shares one instance; a failed load may be tried again. */
export function loadEngine() {
  loading ??= start().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}
