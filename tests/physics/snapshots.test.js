// A restored world continues bit for bit, wherever the snapshot caught it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { sheet, tower, wall } from "./arrangements.js";
import { box, run, sphere } from "./cases/staging.js";
import { range, X, Y } from "./math.js";

const lively = { material: { restitution: 0.4, staticFriction: 0.6, kineticFriction: 0.5 }, planes: [{}] };
const ball = (x) => ({ shape: sphere(0.3), mass: 20, position: [0.1, x, 0.9], velocity: [0, 10, 1] });
const links = range(6).map((i) => ({ name: `b${i}`, shape: box(0.4, 0.1, 0.1), position: [0.25 + 0.5 * i, 0, 2] }));

/** Each scene, and a tier that it has to pass through. */
const SCENES = {
  "bouncing particles": [
    {
      ...lively,
      particles: range(50).map((i) => ({ position: [i, 0, 0.1 + 0.1 * i], velocity: X, drag: { quadratic: 0.1 } })),
    },
    "free",
  ],
  "a gas too large for the cache": [
    {
      gravity: [0, 0, 0],
      material: { restitution: 1 },
      particles: range(16 ** 3).map((i) => ({
        radius: 0.2,
        position: [i % 16, (i >> 4) % 16, i >> 8],
        velocity: [1, 2, 3].map((axis) => 3 * Math.sin(axis * i * i + axis)),
      })),
    },
    "exact",
  ],
  "a falling tower of three": [{ ...lively, bodies: [...tower(3), ball(-2)] }, "exact"],
  "a falling tower of fifteen": [{ ...lively, bodies: [...tower(15), ball(-2)] }, "exact"],
  "a collapsing wall": [{ ...lively, bodies: [...wall(), ball(-2)] }, "crowd"],
  "a sleeping wall that is struck": [
    { ...lively, bodies: [...wall(), { ...ball(-18), position: [0.1, -18, 0.3], velocity: [0, 10, 0] }] },
    "crowd",
  ],
  "a cloth landing": [{ ...lively, ...sheet(10) }, "free"],
  "a driven chain that hits the floor": [
    {
      ...lively,
      bodies: links,
      joints: links.map(({ name }, i) => ({
        type: "hinge",
        a: name,
        b: links[i - 1]?.name,
        pivot: [0.5 * i, 0, 2],
        axis: Y,
        limits: [-1.5, 1.5],
        motor: { speed: 1, maxEffort: 0.5 },
      })),
    },
    "exact",
  ],
};

for (const [name, [scene, tier]] of Object.entries(SCENES)) {
  test(`a snapshot of ${name} continues bit for bit`, () => {
    const world = new World(scene);
    // One copy is reused, so that what it did before a restore has the chance to leak through.
    const copy = new World(SCENES["a falling tower of three"][0]);
    let reached = false;
    for (let leg = 0; leg < 9; leg++) {
      copy.restore(world.snapshot());
      for (let step = 0; step < 17; step++) {
        world.step();
        copy.step();
        assert.equal(copy.stateHash(), world.stateHash(), `step ${17 * leg + step}`);
        reached ||= world.stats().tiers[tier] > 0;
      }
      assert.deepEqual(copy.totals(), world.totals());
      assert.deepEqual(copy.stats(), world.stats());
    }
    assert.ok(reached, `it never used the ${tier} tier`);
  });

  test(`watching ${name} does not change it`, () => {
    const watched = new World(scene);
    const [id] = watched.ids();
    for (let step = 0; step < 60; step++) {
      watched.step();
      watched.snapshot();
      watched.get(id);
      watched.takeEvents();
      watched.totals();
    }
    assert.equal(watched.stateHash(), run(new World(scene), 1).stateHash());
  });
}

test("a restored body reports the same last digit of its steady spin", () => {
  for (const torque of range(20).map((n) => [0, 0.01 + n / 70, 0])) {
    const world = new World({ bodies: [{ name: "b", shape: box(0.1, 0.3, 0.7), torque }] });
    run(world, 0.1).set("b", { torque: [0, 0, 0] });
    const copy = new World();
    copy.restore(run(world, 0.1).snapshot());
    for (let step = 0; step < 20; step++) assert.deepEqual(run(copy, 1 / 60).get("b"), run(world, 1 / 60).get("b"));
  }
});
