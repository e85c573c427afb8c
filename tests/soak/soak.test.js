// A taste of `npm run soak`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { soak } from "./watch.js";

for (let seed = 1; seed <= 8; seed++) {
  test(`random scene ${seed} stays finite, gains no energy, and nothing in it tunnels`, () => {
    assert.equal(soak(seed, 4), undefined);
  });
}
