// A taste of `npm run soak`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { range } from "../physics/math.js";
import { jointedHeap } from "./heap.js";
import { randomScene } from "./scene.js";
import { scaleModel, trial } from "./trial.js";
import { watch } from "./watch.js";

for (let seed = 1; seed <= 8; seed++) {
  test(`random scene ${seed} stays finite, gains no energy, and nothing in it tunnels`, () => {
    assert.equal(watch(randomScene(seed), 4), undefined);
  });
}

for (const [seed, length] of [1e-3, 0.03, 30, 1e3].entries()) {
  test(`a random scene and a jointed heap stay sound at ${length} times their size`, () => {
    assert.equal(watch(scaleModel(randomScene(20 + seed), length), 2), undefined);
    assert.equal(watch(scaleModel(jointedHeap(seed, 3), length), 2), undefined);
  });
}

test("a knot of strongly attracting millimetre things goes on in the crowd tier if its exact solve fails", () => {
  assert.equal(watch(trial(562), 8), undefined);
});

test("the watch notices each kind of fault", () => {
  const see = (fields, core = 0) => {
    const scene = {
      planes: [{ point: [0, 0, -9], normal: [0, 0, 1] }],
      particles: [{ name: "p", position: [1, 0, 0] }],
      bodies: [],
      ...fields,
    };
    return watch({ scene, cores: new Map(scene.particles.map(({ name }) => [name, core])) }, 2);
  };
  const farAway = { shape: { type: "sphere", radius: 1 }, position: [0, 9, 0], fixed: true };
  assert.equal(see({}), undefined);
  assert.match(see({ integrator: "euler", springs: [{ a: "p", stiffness: 40 }] }), /gained/);
  assert.match(see({ integrator: "rk4", springs: [{ a: "p", stiffness: 1e12 }], planes: [] }), /finite/);
  assert.match(see({}, 0.5), /into a wall/);
  assert.match(see({ particles: [{ name: "p" }, { name: "q" }] }, 0.5), /into p/);
  assert.match(see({ gravity: [-9, 0, 0], bodies: [farAway] }), /through the partition/);
});

test("crowded scenes stay sound as their things first fall on each other", () => {
  const crowded = range(600)
    .map((i) => randomScene(i + 1))
    .filter(({ cores }) => cores.size >= 45);
  for (const scene of crowded.slice(-3)) assert.equal(watch(scene, 3), undefined);
});
