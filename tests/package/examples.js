// The examples in docs/developers.md, and what the textbook says that they give.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const manual = readFileSync(new URL("../../docs/developers.md", import.meta.url), "utf8");

/** The code block whose first line is a comment with this file name. */
export function example(name) {
  const blocks = [...manual.matchAll(/^```\w+\n(?:\/\/|<!--) (\S+)(?: -->)?\n(.*?)^```$/gms)];
  const block = blocks.find(([, file]) => file === name);
  assert.ok(block, `docs/developers.md has no example named ${name}`);
  return block[2];
}

const G = 9.8;

/** x = x₀ + v₀ t − ½ g t² ẑ */
export const thrownTo = ([x, y, z], [u, v, w], t) => [x + u * t, y + v * t, z + w * t - (G * t * t) / 2];

/** The range of a throw at (8, 0, 6) m/s from 20 m up. */
export const CLIFF_RANGE = (8 * (6 + Math.sqrt(36 + 2 * G * 20))) / G;

/** The numbers in some text are these, to a nanometre. */
export function assertNumbers(text, expected) {
  const found = (text.match(/-?\d+(\.\d+)?(e[-+]?\d+)?/g) ?? []).map(Number);
  const agrees = found.length === expected.length && found.every((x, i) => Math.abs(x - expected[i]) < 1e-9);
  assert.ok(agrees, `"${text.trim()}" should have the numbers ${expected.join(", ")}`);
}
