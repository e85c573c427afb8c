// Reads a number as a person types it. Where the text could mean two numbers it gives both, and never guesses.

import { conversion, plain } from "./units.js";

/** @typedef {"empty" | "notNumber" | "wrongUnit" | "outOfRange"} Problem */
/** @typedef {{ value: number } | { choices: [number, number] } | { problem: Problem }} Parsed */

/** No number needs more characters than this, and the patterns below stay quick. */
const LONGEST = 200;

const DIGITS = /^(?:\d|[.,](?=\d))(?:[\d.,]|[ '’](?=\d))*/;
const EXPONENT = /^(?:e([+-]?\d+)| ?[×x*·] ?10\^([+-]?\d+))/i;
const PI = /^ ?[×*·]? ?(?:π|pi\b)/i;

/**
 * What some digits and separators can mean, as JavaScript would write it: nothing, one thing, or two.
 * @param {string} digits
 */
function meanings(digits) {
  // A point is the page's own decimal mark, so "1.500" is clear. "1,500" is 1.5 to half the world and 1500 to the rest.
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) return [digits.replace(",", "."), digits.replace(",", "")];
  if (/^\d*[.,]?\d*$/.test(digits)) return [digits.replace(",", ".")];
  const [, whole, separator, mark, fraction = ""] =
    /^([1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:([.,])(\d+))?$/.exec(digits) ?? [];
  return whole && mark !== separator ? [`${whole.replaceAll(separator, "")}.${fraction}`] : [];
}

/**
 * The unsigned number that some text starts with, and the text after it.
 * @param {string} text
 */
function readTerm(text) {
  let rest = text;
  /** @param {RegExp} pattern */
  const take = (pattern) => {
    const match = pattern.exec(rest);
    rest = rest.slice(match?.[0].length);
    return match;
  };
  const power = take(/^10\^([+-]?\d+)/);
  const digits = power ? "1" : take(DIGITS)?.[0];
  const exponent = power ?? (digits ? take(EXPONENT) : null);
  const factor = take(digits ? PI : /^(?:π|pi\b)/i) ? Math.PI : 1;
  const written = digits ? meanings(digits) : factor === 1 ? [] : ["1"];
  const values = written.map((number) => factor * Number(`${number}e${exponent?.[1] ?? exponent?.[2] ?? 0}`));
  return { values, rest, isZero: !/[1-9]/.test(digits ?? "1"), hasPi: factor !== 1 };
}

/**
 * Reads `1,5`, `−3`, `2e3`, `6.7×10⁻¹¹`, `1/60`, `π/4`, `30°` or `18 km/h`.
 * @param {string} text
 * @param {string} unit What the answer is in, and what a bare number is taken to be in.
 * @returns {Parsed}
 */
export function parseNumber(text, unit = "") {
  if (text.length > LONGEST) return { problem: "notNumber" };
  const typed = plain(text);
  if (typed === "") return { problem: "empty" };
  const top = readTerm(typed.replace(/^[+-] ?/, ""));
  const slash = /^ ?\/ ?(?=[\d.,π]|pi\b)/i.exec(top.rest);
  const bottom = slash ? readTerm(top.rest.slice(slash[0].length)) : { values: [1], rest: top.rest };
  const count = top.values.length * bottom.values.length;
  const typedUnit = bottom.rest.trim();
  if (count < 1 || count > 2 || !/^(?:$|[\p{L}°%/]|1\/s)/u.test(typedUnit)) return { problem: "notNumber" };
  // Nobody means degrees by "π/4".
  const implied = top.hasPi && unit === "°" ? "rad" : unit;
  const factor = conversion(typedUnit || implied, unit);
  if (factor === undefined) return { problem: "wrongUnit" };
  const sign = typed.startsWith("-") && !top.isZero ? -1 : 1;
  const values = top.values.flatMap((above) => bottom.values.map((below) => sign * (above / below) * factor));
  if (values.some((value) => !Number.isFinite(value) || (value === 0 && !top.isZero))) return { problem: "outOfRange" };
  return count === 1 ? { value: values[0] } : { choices: [values[0], values[1]] };
}
