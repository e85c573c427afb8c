// What stands in for ../engine.js in a build, so that widgets share their instance with the host's own worlds.

import * as engine from "../../pkg/kinelab.js";
import { t } from "../strings/index.js";
import { messageOf } from "../ui/dom.js";
import { init } from "./init.js";

/** @type {typeof import("../engine.js").loadEngine} */
export function loadEngine() {
  return init().then(
    () => engine,
    (error) => {
      const cause = messageOf(error);
      // A file with the wrong "magic" number is no fault of the browser's: it is often a server's page for "not found".
      const isRefused = error?.cause?.name === "CompileError" && !cause.includes("magic");
      throw new Error(t(isRefused || !globalThis.WebAssembly ? "error.noWasm" : "error.noEngine", { cause }));
    },
  );
}
