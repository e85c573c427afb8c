// Every closed-form fact, at the default settings, however the scene is written down.

import { describe, test } from "node:test";
import { CASES, errorOf } from "./cases/index.js";
import { atMost } from "./expect.js";
import { asWritten, reordered, turned } from "./frames.js";

for (const [name, testCase] of Object.entries(CASES)) {
  const holds = (open, params) => () => atMost(errorOf(open, testCase, params), testCase.limit, name);
  describe(testCase.fact, () => {
    test(`${name}, as written`, holds(asWritten));
    test(`${name}, with other values`, holds(asWritten, testCase.other));
    test(`${name}, listed in another order`, holds(reordered));
    if (!testCase.onAxis) test(`${name}, in a rotated and shifted frame`, holds(turned));
  });
}
