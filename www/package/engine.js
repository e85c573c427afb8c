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
      throw new Error(t("error.noEngine", { cause: messageOf(error) }));
    },
  );
}
