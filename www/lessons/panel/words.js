// The course's strings, whose keys are made from the ids in a lesson.

import { reading } from "../../controls/reading.js";
import { t } from "../../strings/index.js";

/** A string, with each number kept on one line with its unit. @param {string} key */
export const words = (key) =>
  t(/** @type {import("../../strings/index.js").Key} */ (key)).replace(/(\d) (?=(?:[kcmG]?m|s|N|kg)\b)/g, "$1\u00a0");

/** @param {string} id */
export const lessonTitle = (id) => words(`lesson.${id}.title`);

/** The name of a parameter, a row or a mark. @param {string} id */
export const term = (id) => words(`term.${id}`);

/**
 * A row's value with its unit. A count has no decimals.
 * @param {import("../model/lesson.js").Row} row
 * @param {number | undefined} value
 */
export function valueText({ unit, scale = 1, tolerance }, value = Number.NaN) {
  if (tolerance === 0 && Number.isInteger(value)) return String(value);
  return reading(value, unit, { digits: 4, scale: 10 * scale });
}
