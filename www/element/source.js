// Where an element's scene comes from: its `lesson`, its `src`, the JSON inside it, or else the opening scene.

import { lessons } from "../lessons/index.js";
import { openingScene } from "../scenes/opening.js";
import { t } from "../strings/index.js";
import { messageOf } from "../ui/dom.js";

/**
 * @param {string} text
 * @returns {import("../core/session.js").Scene}
 */
export function parseScene(text) {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(t("error.json", { cause: messageOf(error) }));
  }
}

/** @param {string} src */
async function fetchText(src) {
  try {
    const response = await fetch(src);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    return await response.text();
  } catch (error) {
    throw new Error(t("error.fetch", { src, cause: messageOf(error) }));
  }
}

/**
 * @param {HTMLElement} element
 * @returns {Promise<import("../lessons/index.js").Lesson>}
 */
export async function readSource(element) {
  const [lesson, src] = [element.getAttribute("lesson"), element.getAttribute("src")];
  if (lesson) {
    if (!Object.hasOwn(lessons, lesson)) throw new Error(t("error.noLesson", { lesson }));
    return lessons[lesson]();
  }
  if (src) return { scene: parseScene(await fetchText(src)) };
  // The parser connects an element before it has read the element's children.
  if (document.readyState === "loading") {
    await new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
  }
  const inline = element.querySelector(':scope > script[type="application/json"]');
  return { scene: inline ? parseScene(inline.textContent ?? "") : openingScene() };
}
