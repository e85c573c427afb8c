// The README's example, run as it is written.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { flight, World } from "../api/engine.js";

test("the README's example prints the textbook's range, and says so in its comments", () => {
  const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
  const [, code] = /^await init\(\);$(.*?)^```$/ms.exec(readme);
  const printed = [];
  new Function("World", "flight", "console", code)(World, flight, { log: (value) => printed.push(value) });
  const range = (3 * (4 + Math.sqrt(16 + 2 * 9.8 * 2))) / 9.8;
  assert.equal(printed.length, 2);
  for (const value of printed) assert.ok(Math.abs(value - range) < 1e-9, `${value} is not ${range}`);
  assert.deepEqual(code.match(/(?<=\/\/ )[\d.]+(?=:)/g), [range.toFixed(4), range.toFixed(4)]);
});
