// Units as people type them, and the factor between two of the same kind.

/** @typedef {[size: number, metres: number, kilograms: number, seconds: number, radians: number]} Unit */

/** @type {Record<string, Unit>} These take a prefix. */
const METRIC = {
  m: [1, 1, 0, 0, 0],
  g: [1e-3, 0, 1, 0, 0],
  s: [1, 0, 0, 1, 0],
  N: [1, 1, 1, -2, 0],
  J: [1, 2, 1, -2, 0],
  W: [1, 2, 1, -3, 0],
  Hz: [1, 0, 0, -1, 0],
  rad: [1, 0, 0, 0, 1],
};

/** @type {Record<string, Unit>} */
const OTHERS = {
  1: [1, 0, 0, 0, 0],
  "%": [0.01, 0, 0, 0, 0],
  "°": [Math.PI / 180, 0, 0, 0, 1],
  deg: [Math.PI / 180, 0, 0, 0, 1],
  rev: [2 * Math.PI, 0, 0, 0, 1],
  rpm: [Math.PI / 30, 0, 0, -1, 1],
  sec: [1, 0, 0, 1, 0],
  min: [60, 0, 0, 1, 0],
  h: [3600, 0, 0, 1, 0],
  d: [86400, 0, 0, 1, 0],
  day: [86400, 0, 0, 1, 0],
  days: [86400, 0, 0, 1, 0],
  t: [1000, 0, 1, 0, 0],
  ft: [0.3048, 1, 0, 0, 0],
  mph: [0.44704, 1, 0, -1, 0],
  Nm: [1, 2, 1, -2, 0],
  Ns: [1, 1, 1, -1, 0],
};

/** @type {Record<string, number>} */
const PREFIXES = { n: 1e-9, μ: 1e-6, u: 1e-6, m: 1e-3, c: 1e-2, k: 1e3, M: 1e6, G: 1e9 };

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/**
 * Text with its look-alike characters made plain: full-width digits, every minus, and superscripts, as `^-2`.
 * @param {string} text
 */
export function plain(text) {
  return text
    .replace(/[⁻⁰¹²³⁴-⁹]+/g, (run) => `^${[...run].map((c) => (c === "⁻" ? "-" : SUPERSCRIPTS.indexOf(c))).join("")}`)
    .replace(/[º˚]/g, "°")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−–‐]/g, "-")
    .replace(/[⁄∕]/g, "/")
    .replace(/\s+/g, " ")
    .trim();
}

/**
 * @param {string} symbol
 * @returns {Unit | undefined}
 */
function lookUp(symbol) {
  for (const table of [METRIC, OTHERS]) if (Object.hasOwn(table, symbol)) return table[symbol];
  if (!Object.hasOwn(PREFIXES, symbol[0]) || !Object.hasOwn(METRIC, symbol.slice(1))) return undefined;
  const [size, ...powers] = METRIC[symbol.slice(1)];
  return [size * PREFIXES[symbol[0]], ...powers];
}

/**
 * A product of units, in which everything after a slash divides.
 * @param {string} text
 */
function readUnit(text) {
  const unit = [1, 0, 0, 0, 0];
  for (const [index, part] of text.split("/").entries()) {
    const factors = part.split(/[ ·⋅*()]+/).filter(Boolean);
    if (index > 0 && factors.length === 0) return undefined;
    for (const factor of factors) {
      const [, symbol, exponent = "1"] = /^(1|[^\d^-]+)(?:\^?(-?\d))?$/.exec(factor) ?? [];
      const known = symbol && (symbol !== "1" || (factor === "1" && text.startsWith("1/"))) && lookUp(symbol);
      if (!known) return undefined;
      const power = Number(exponent) * (index > 0 ? -1 : 1);
      unit[0] *= known[0] ** power;
      for (let base = 1; base < unit.length; base++) unit[base] += known[base] * power;
    }
  }
  return unit;
}

/**
 * What to multiply by to go from one unit to another, if they measure the same thing.
 * @param {string} from
 * @param {string} to
 */
export function conversion(from, to) {
  if (plain(from) === plain(to)) return 1;
  const [a, b] = [readUnit(plain(from)), readUnit(plain(to))];
  return a && b && a.every((power, base) => base === 0 || power === b[base]) ? a[0] / b[0] : undefined;
}
