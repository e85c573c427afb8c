// Checking an instrument's options, which may come from anyone's scene file.

import { t } from "../../strings/index.js";

/** @typedef {(value: unknown) => string | undefined} Check Says what was expected, if the value is not that. */

/** @type {(test: (value: unknown) => boolean, expected: () => string) => Check} */
export const must = (test, expected) => (value) => (test(value) ? undefined : expected());

/** @type {(choices: readonly unknown[]) => Check} */
export const oneOf = (choices) =>
  must(
    (value) => choices.includes(value),
    () => t("expected.oneOf", { list: choices.join(", ") }),
  );

/** One value or a short list of them. @type {(check: Check) => Check} */
export const some = (check) => (value) =>
  Array.isArray(value) && value.length > 32 ? t("expected.shortList") : [value].flat().map(check).find(Boolean);

/**
 * @param {unknown} value
 * @param {number} count
 * @returns {value is number[]}
 */
const isNumbers = (value, count) => Array.isArray(value) && value.length === count && value.every(Number.isFinite);

/** @param {unknown} value */
const isReference = (value) => typeof value === "string" || Number.isInteger(value);

export const flag = oneOf([true, false]);
export const reference = must(isReference, () => t("expected.object"));
export const text = must(
  (value) => typeof value === "string",
  () => t("expected.text"),
);
export const positive = must(
  (value) => Number.isFinite(value) && Number(value) > 0,
  () => t("expected.positive"),
);
export const interval = must(
  (value) => isNumbers(value, 2) && value[0] < value[1],
  () => t("expected.interval"),
);
export const place = must(
  (value) => isReference(value) || isNumbers(value, 3),
  () => t("expected.place"),
);

/** @type {Record<string, Check>} What every instrument takes. */
const COMMON = { of: some(reference), panel: flag, place: oneOf(["side", "bottom"]), title: text };

/**
 * Throws an error that names the first option that is wrong.
 * @param {string} path
 * @param {Record<string, unknown>} options
 * @param {Record<string, Check>} own
 */
export function checkOptions(path, options, own) {
  const checks = { ...COMMON, ...own };
  for (const [key, value] of Object.entries(options)) {
    const isKnown = Object.hasOwn(checks, key);
    if (isKnown && value === undefined && key !== "type") continue;
    const expected = isKnown ? checks[key](value) : oneOf(Object.keys(checks))(key);
    const shown = String(JSON.stringify(isKnown ? value : key)).slice(0, 80);
    if (expected) throw new Error(t("error.view", { path: isKnown ? `${path}.${key}` : path, value: shown, expected }));
  }
}
