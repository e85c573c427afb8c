// Dumbbells, springs on bodies, and stacks of every shape.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { World } from "../api/engine.js";
import { dumbbell, prism, tower } from "./arrangements.js";
import { BRICK, bouncingHeight, box, g, run, sphere, WEIGHTLESS, worst } from "./cases/staging.js";
import { atMost, EXACT, near, SECOND_ORDER, SMOOTH } from "./expect.js";
import { add, cross, distance, dot, moments, norm, range, rotate, scale, turn, unit, X, Y, Z, ZERO } from "./math.js";
import { solve } from "./ode.js";

describe("a singular inertia tensor", () => {
  test("a dumbbell struck at one end spins about its middle", () => {
    const world = new World({ ...WEIGHTLESS, bodies: [{ name: "b", shape: dumbbell(0.5) }] });
    world.applyImpulse("b", [0, 2, 0], [0.5, 0, 0]);
    const body = run(world, 2).get("b");
    near(body.position, [0, 2, 0], EXACT, "position");
    near(rotate(body.orientation, X), [Math.cos(4), Math.sin(4), 0], SMOOTH, "bar");
  });

  test("a torque along a dumbbell's bar does nothing", () => {
    const orientation = turn([1, 2, 3], 0.7);
    const bar = rotate(orientation, X);
    const world = run(new World({ bodies: [{ name: "b", shape: dumbbell(0.5), orientation, torque: bar }] }), 1);
    near(world.get("b").angularVelocity, ZERO, EXACT, "spin");
    near(rotate(world.get("b").orientation, X), bar, EXACT, "bar");
  });

  test("one point mass moves like a particle", () => {
    const shape = { type: "points", points: [{ position: ZERO, mass: 2 }] };
    const world = new World({
      material: { restitution: 0.7 },
      planes: [{}],
      bodies: [{ name: "b", shape, position: Z, torque: X }],
    });
    atMost(
      worst(world, 2, (t) => distance(world.get("b").position, [0, 0, bouncingHeight(1, 0.7, t)])),
      SMOOTH,
    );
  });

  test("a dumbbell that lands on one end gets j = (1 + e) v / (1/m + d²/I)", () => {
    const body = {
      name: "b",
      shape: dumbbell(0.5),
      orientation: turn(Y, 0.6),
      position: [0, 0, 0.19 + 0.5 * Math.sin(0.6)],
      velocity: [0, 0, -2],
    };
    const world = run(new World({ ...WEIGHTLESS, material: { restitution: 0.5 }, planes: [{}], bodies: [body] }), 0.1);
    const arm = 0.5 * Math.cos(0.6);
    const j = 3 / (1 / 2 + arm ** 2 / 0.5);
    near(world.get("b").velocity, [0, 0, j / 2 - 2], SMOOTH, "velocity");
    near(world.get("b").angularVelocity, [0, (-j * arm) / 0.5, 0], SMOOTH, "spin");
  });
});

describe("springs on bodies", () => {
  test("a spring off the centre turns a body as the equations of plane motion say", () => {
    const world = new World({
      bodies: [{ name: "b", shape: BRICK, mass: 2, position: [0, 0, -1] }],
      springs: [{ a: "b", anchorA: [0.5, 0, 0], stiffness: 30, damping: 0.4, restLength: 0.8 }],
    });
    const rate = ([x, z, angle, u, w, omega]) => {
      const arm = rotate(turn(Y, angle), [0.5, 0, 0]);
      const end = add([x, 0, z], arm);
      const stretching = dot(add([u, 0, w], cross([0, omega, 0], arm)), unit(end));
      const force = scale(unit(end), -30 * (norm(end) - 0.8) - 0.4 * stretching);
      return [u, w, omega, force[0] / 2, force[2] / 2 - g, cross(arm, force)[1] / moments(BRICK, 2)[1]];
    };
    const [x, z, angle] = solve(rate, [0, -1, 0, 0, 0, 0], 1.5);
    const body = run(world, 1.5).get("b");
    near(body.position, [x, 0, z], SMOOTH, "position");
    near(rotate(body.orientation, X), rotate(turn(Y, angle), X), SMOOTH, "heading");
  });

  test("a damped spring between a body and a particle keeps momentum and angular momentum", () => {
    const world = new World({
      ...WEIGHTLESS,
      bodies: [{ name: "b", shape: BRICK, mass: 2, angularVelocity: [1, 0, 2] }],
      particles: [{ name: "p", position: [4, 0, 0], velocity: Y }],
      springs: [{ a: "p", b: "b", anchorB: [0.5, 0.3, 0.1], stiffness: 10, damping: 0.5 }],
    });
    const I = moments(BRICK, 2);
    const { momentum, angularMomentum } = run(world, 4).totals();
    near(momentum, Y, EXACT, "momentum");
    near(angularMomentum, [I[0], 0, 2 * I[2] + 4], SMOOTH, "angular momentum");
  });
});

test("a steady thrust in the body's frame pushes a spinning body along a cycloid", () => {
  const world = new World({
    ...WEIGHTLESS,
    bodies: [{ name: "b", shape: sphere(1), angularVelocity: [0, 0, 2] }],
    forces: [{ on: "b", force: [4, 0, 0], frame: "body" }],
  });
  atMost(
    worst(world, 3, (t) => distance(world.get("b").position, [1 - Math.cos(2 * t), 2 * t - Math.sin(2 * t), 0])),
    SMOOTH,
  );
});

describe("stacks stand still", () => {
  const column = (shapes) =>
    shapes.map((shape, i) => ({ shape, position: [0.03 * (i % 2), 0, 0.2 + 0.4 * i], orientation: turn(Z, 0.4 * i) }));
  const can = { type: "cylinder", radius: 0.4, length: 0.4 };
  const nut = prism(6, 0.5, 0.4);
  const leg = (x) => ({ shape: box(0.1, 0.8, 0.3), position: [x, 0, -0.05] });
  const bench = {
    type: "compound",
    parts: [{ shape: box(1.2, 1.2, 0.1), position: [0, 0, 0.15] }, leg(-0.3), leg(0.3)],
  };
  // Two logs to a layer, each layer across the last.
  const cabin = (type) =>
    range(8).map((i) => {
      const [layer, side] = [Math.floor(i / 2), i % 2 ? 0.4 : -0.4];
      const position = layer % 2 ? [side, 0, 0.1 + 0.2 * layer] : [0, side, 0.1 + 0.2 * layer];
      return { shape: { type, radius: 0.1, length: 1.2 }, position, orientation: turn(layer % 2 ? X : Y, Math.PI / 2) };
    });
  const STACKS = {
    "upright cylinders": column(Array(5).fill(can)),
    hulls: column(Array(5).fill(nut)),
    compounds: column(Array(4).fill(bench)),
    "mixed shapes": column([bench, can, box(0.7, 0.7, 0.4), nut, can, sphere(0.2)]),
    "crossed capsules": cabin("capsule"),
    "crossed cylinders": cabin("cylinder"),
  };
  for (const [name, bodies] of Object.entries(STACKS)) {
    test(`a stack of ${name} stands still`, () => {
      const world = new World({ sleep: false, material: { kineticFriction: 0.5 }, planes: [{}], bodies });
      const start = [...world.positions()];
      atMost(
        worst(world, 3, () => distance(start, world.positions())),
        SECOND_ORDER,
        "drift",
      );
    });
  }
});

test("a stack of 15 boxes stays in the exact tier", () => {
  const world = new World({ sleep: false, material: { kineticFriction: 0.5 }, planes: [{}], bodies: tower(15) });
  for (let step = 0; step < 180; step++) assert.equal(run(world, 1 / 60).stats().tier, "exact", `step ${step}`);
  near(world.get("b14").position, [0, 0, 7.25], SECOND_ORDER);
});

describe("an overlap at the start is removed without a launch", () => {
  const OVERLAPS = {
    "a ball in the floor": { planes: [{}], particles: [{ radius: 0.5, position: [0, 0, 0.1] }], top: 0.5 },
    "a box in the floor": { planes: [{}], bodies: [{ shape: box(1, 1, 1), position: [0, 0, 0.2] }], top: 0.5 },
    "a box in a box": {
      planes: [{}],
      bodies: [0.5, 1.1].map((z) => ({ shape: box(1, 1, 1), position: [0, 0, z] })),
      top: 1.5,
    },
  };
  for (const [name, { top, ...scene }] of Object.entries(OVERLAPS)) {
    test(`${name} rises to rest and no further`, () => {
      const world = new World({ ...scene, material: { restitution: 1, kineticFriction: 0.5 } });
      atMost(
        worst(world, 3, () => world.positions().at(-1)),
        top + SECOND_ORDER,
        "highest",
      );
      near(world.positions().at(-1), top, SECOND_ORDER, "height");
    });
  }

  test("two overlapping balls part and gain no speed", () => {
    const particles = [0, 0.3].map((x) => ({ position: [x, 0, 0], radius: 0.5 }));
    const world = new World({ ...WEIGHTLESS, material: { restitution: 1 }, particles });
    atMost(
      worst(world, 3, () => norm([...world.velocities()])),
      EXACT,
      "speed",
    );
    near([...world.positions()], [-0.35, 0, 0, 0.65, 0, 0], SMOOTH, "positions");
  });
});

test("boxes dropped on each other come to rest as an exact stack", () => {
  for (const offset of range(10).map((i) => 0.03 + 0.002 * i)) {
    const bodies = range(4).map((i) => ({
      name: `b${i}`,
      shape: box(0.5, 0.5, 0.5),
      position: [offset * (i % 2), -0.02 * i, 0.3 + 0.55 * i],
      orientation: turn(Z, 0.3 * i),
    }));
    const material = { restitution: 0.4, staticFriction: 0.6, kineticFriction: 0.5 };
    const world = run(new World({ sleep: false, material, planes: [{}], bodies }), 5);
    assert.equal(world.stats().tier, "exact");
    near(world.get("b3").position[2], 1.75, EXACT);
  }
});
