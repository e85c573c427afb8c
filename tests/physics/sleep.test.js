// Sleep saves time and never shows.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { World } from "../api/engine.js";
import { onFloor, wall } from "./arrangements.js";
import { BRICK, box, g, run, sphere, WEIGHTLESS, worst } from "./cases/staging.js";
import { atLeast, atMost, EXACT, near, SMOOTH } from "./expect.js";
import { distance, X } from "./math.js";

const rough = { staticFriction: 0.5, kineticFriction: 0.3 };

/** A slab on the floor with a brick on it, both asleep. */
function asleep(sleep = true) {
  const world = new World({
    sleep,
    material: rough,
    planes: [{ name: "floor" }],
    bodies: [
      { name: "slab", shape: box(4, 4, 0.5), mass: 10, position: [0, 0, 0.25] },
      { name: "b", shape: BRICK, position: [0, 0, 0.65] },
    ],
  });
  assert.equal(run(world, 4).get("b").sleeping, sleep);
  return world;
}

describe("slow motion goes on", () => {
  const DRIFTS = {
    "a particle in space": { ...WEIGHTLESS, particles: [{ name: "p", position: [0, 0, 0.1], velocity: [1e-6, 0, 0] }] },
    "a particle on ice": onFloor({}, { velocity: [1e-6, 0, 0] }),
    "a box on ice": {
      planes: [{}],
      bodies: [{ name: "p", shape: box(1, 1, 0.2), position: [0, 0, 0.1], velocity: [1e-6, 0, 0] }],
    },
    "a rolling ball": {
      material: rough,
      planes: [{}],
      bodies: [
        { name: "p", shape: sphere(0.1), position: [0, 0, 0.1], velocity: [1e-6, 0, 0], angularVelocity: [0, 1e-5, 0] },
      ],
    },
  };
  for (const [name, scene] of Object.entries(DRIFTS)) {
    test(`${name} drifts on at a micrometre a second`, () =>
      near(run(new World(scene), 20).get("p").position, [2e-5, 0, 0.1], EXACT));
  }

  test("a faint push on ice builds up", () => {
    near(run(new World(onFloor({}, { force: [1e-6, 0, 0] })), 20).get("p").position, [2e-4, 0, 0.1], EXACT);
  });

  test("a slow oscillator does not doze off at its turning points", () => {
    const world = new World({
      ...onFloor({}, { position: [1.001, 0, 0.1] }),
      springs: [{ a: "p", anchorB: [0, 0, 0.1], stiffness: 0.04, restLength: 1 }],
    });
    atMost(
      worst(world, 35, (t) => world.get("p").position[0] - 1 - 0.001 * Math.cos(0.2 * t)),
      EXACT,
    );
  });
});

describe("a sleeper wakes at once", () => {
  const slide = (acceleration) => [acceleration / 8, 0, 0.65];
  const fall = [0, 0, 0.65 - g / 8];
  // Each change, and where the brick is half a second later.
  const CHANGES = {
    "its force is set": [(world) => world.setForce("b", [6, 0, 0]), slide(6 - 0.3 * g)],
    "a force is added": [(world) => world.addForce({ on: "b", force: [6, 0, 0] }), slide(6 - 0.3 * g)],
    "it is struck": [(world) => world.applyImpulse("b", [1, 0, 0]), [1 / (0.6 * g), 0, 0.65]],
    "its velocity is set": [(world) => world.set("b", { velocity: X }), [1 / (0.6 * g), 0, 0.65]],
    "a spring is attached": [
      (world) => world.addSpring({ a: "b", anchorB: [0, 0, 3.65], stiffness: g, restLength: 0 }),
      [0, 0, 0.65 + 2 * (1 - Math.cos(Math.sqrt(g) / 2))],
    ],
    "the floor is removed": [(world) => world.remove("floor"), fall],
    "the floor is lowered": [(world) => world.set("floor", { point: [0, 0, -9] }), fall],
    "the body under it is removed": [(world) => world.remove("slab"), [0, 0, 0.15]],
    "the body under it is moved": [(world) => world.set("slab", { position: [9, 0, 0.25] }), [0, 0, 0.15]],
    "gravity is reversed": [(world) => world.configure({ gravity: [0, 0, 2] }), [0, 0, 0.9]],
    "gravity is tilted": [(world) => world.configure({ gravity: [6, 0, -g] }), slide(6 - 0.3 * g)],
  };
  for (const [name, [change, expected]] of Object.entries(CHANGES)) {
    test(`when ${name}`, () => {
      const world = asleep();
      change(world);
      near(run(world, 0.5).get("b").position, expected, SMOOTH);
    });
  }

  test("when the friction that held it is taken away", () => {
    const world = run(new World(onFloor(rough, { force: [2, 0, 0] })), 4);
    world.configure({ material: {} });
    near(run(world, 1).get("p").position, [1, 0, 0.1], EXACT);
  });

  test("when the joint that held it is removed", () => {
    const world = run(
      new World({ particles: [{ name: "p", position: [0, 0, -1] }], joints: [{ name: "j", type: "rod", a: "p" }] }),
      4,
    );
    world.remove("j");
    near(run(world, 1).get("p").position, [0, 0, -1 - g / 2], SMOOTH);
  });

  const VISITS = {
    "a ball hits it": (world) => world.addBody({ shape: sphere(0.1), position: [-1.5, 0, 0.75], velocity: [12, 0, 0] }),
    "a heavy mass passes by": (world) => {
      world.configure({ gravitation: { G: 1e-6 } });
      world.addParticle({ position: [-24, 0, 4], velocity: [30, 0, 0], mass: 2e8, force: [0, 0, 2e8 * g] });
    },
  };
  for (const [name, visit] of Object.entries(VISITS)) {
    test(`when ${name}, and does what it would have done awake`, () => {
      const [sleeper, waker] = [true, false].map((sleep) => {
        const world = asleep(sleep);
        visit(world);
        return run(world, 1).get("b").position;
      });
      atLeast(distance(waker, [0, 0, 0.65]), 0.01, "movement");
      near(sleeper, waker, SMOOTH);
    });
  }
});

test("a settled crowd sleeps, and falls when its floor goes", () => {
  const world = run(new World({ material: rough, planes: [{ name: "floor" }], bodies: wall() }), 6);
  assert.equal(world.stats().sleeping, 55);
  world.remove("floor");
  near(run(world, 0.5).totals().momentum, [0, 0, (-55 * g) / 2], SMOOTH * 55 * g);
});

describe("an island that is kept awake, and whose forces balance", () => {
  const CHANGES = {
    "nothing changes": () => {},
    "a ball is dropped on it": (world) => world.addBody({ shape: sphere(0.1), position: [0.05, 0, 1.5] }),
    "it is pushed": (world) => world.applyImpulse("b", [1, 0, 0]),
  };
  for (const [name, change] of Object.entries(CHANGES)) {
    test(`gives the bits of one that is solved afresh in each step, when ${name}`, () => {
      const world = asleep(false);
      change(world);
      for (let step = 0; step < 60; step++) {
        const fresh = new World({});
        fresh.restore(world.snapshot());
        for (const each of [world, fresh]) each.step();
        assert.deepEqual(world.snapshot(), fresh.snapshot());
        assert.deepEqual(world.stats(), fresh.stats());
        fresh.free();
      }
    });
  }

  test("falls freely once its support is moved away", () => {
    const world = asleep(false);
    world.set("slab", { position: [10, 0, 0.25] });
    near(run(world, 0.2).get("b").position[2], 0.65 - 0.5 * g * 0.2 ** 2, EXACT);
  });

  test("is no balance if it is off by a ten-billionth of its weight", () => {
    const bodies = [{ name: "b", shape: BRICK, position: [0, 0, 0.15] }];
    const world = new World({ sleep: false, gravity: [1e-10 * g, 0, -g], planes: [{}], bodies });
    near(run(world, 2).get("b").velocity[0], 2e-10 * g, 1e-4 * 2e-10 * g);
  });
});
