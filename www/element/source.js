// Where an element's scene comes from: its `lesson`, its `src`, the JSON inside it, or else the opening scene.

import { openLesson } from "../lessons/series/index.js";
import { openingScene } from "../scenes/opening.js";
import { t } from "../strings/index.js";
import { messageOf } from "../ui/dom.js";

/** @import { Scene } from "../core/session.js" */

/** @typedef {Scene | string | Uint8Array | ArrayBuffer} Source Whatever `new World` takes. */

/** Bytes may come from another frame, where `instanceof` would not know them. @param {unknown} source */
const isBytes = (source) => "byteLength" in Object(source);

/** Whether two scenes say the same. @type {(a: Source | undefined, b: Source | undefined) => boolean} */
export function isSameSource(a, b) {
  try {
    return a === b || (!isBytes(a) && !isBytes(b) && JSON.stringify(a) === JSON.stringify(b));
  } catch {
    // Loading it will say what is wrong with it.
    return false;
  }
}

/**
 * A scene as an object. Text and bytes are read by the engine, so that they mean here what they mean everywhere.
 * @param {import("../engine.js").Engine} engine
 * @param {Source} source
 * @returns {Scene}
 */
export function sceneIn(engine, source) {
  if (typeof source !== "string" && !isBytes(source)) return /** @type {Scene} */ (source);
  const world = new engine.World(source);
  try {
    return world.toScene();
  } finally {
    world.free();
  }
}

/** @param {string} src */
async function fetchBytes(src) {
  try {
    const response = await fetch(src);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    throw new Error(t("error.fetch", { src, cause: messageOf(error) }));
  }
}

/** The text of the JSON inside an element, if it has any. @param {HTMLElement} element */
export async function inlineJson(element) {
  // The parser connects an element before it has read the element's children.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  return element.querySelector(':scope > script[type="application/json"]')?.textContent;
}

/**
 * @param {HTMLElement} element
 * @returns {Promise<{ scene: Source, plugin?: import("../core/lab.js").Plugin }>}
 */
export async function readSource(element) {
  const [lesson, src] = [element.getAttribute("lesson"), element.getAttribute("src")];
  if (lesson) return openLesson(lesson, element);
  if (src) return { scene: await fetchBytes(src) };
  return { scene: (await inlineJson(element)) ?? openingScene() };
}
