// Every joint, with limits, motors, loops and heavy loads.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, run, slope, sphere, WEIGHTLESS, worst } from "./cases/staging.js";
import { atMost, near, SECOND_ORDER, SMOOTH } from "./expect.js";
import { add, cross, distance, moments, norm, range, rotate, scale, turn, X, Y, Z, ZERO } from "./math.js";
import { solve } from "./ode.js";

const wheel = { name: "b", shape: { type: "cylinder", radius: 0.5, length: 0.2 }, mass: 8 }; // I = 1 about z.
const jointed = (body, joint, settings) =>
  new World({ ...settings, bodies: [body], joints: [{ name: "j", a: "b", pivot: ZERO, axis: Z, ...joint }] });

describe("rods and ropes", () => {
  test("two masses on a rope, pulled apart by their weights, move as Atwood's machine", () => {
    const world = new World({
      ...WEIGHTLESS,
      particles: [
        { name: "light", mass: 2, force: [-2 * g, 0, 0] },
        { name: "heavy", mass: 3, position: X, force: [3 * g, 0, 0] },
      ],
      joints: [{ type: "rope", a: "light", b: "heavy" }],
    });
    near(run(world, 2).get("light").position, [(2 * g) / 5, 0, 0], SMOOTH, "position");
    near(world.forces("light").find(({ kind }) => kind === "joint").force, [(12 * g) / 5, 0, 0], SMOOTH * g, "tension");
  });

  test("a taut rope swings like a rod", () => {
    const world = new World({
      particles: [{ name: "p", position: [Math.sin(1), 0, -Math.cos(1)] }],
      joints: [{ type: "rope", a: "p" }],
    });
    const [angle] = solve(([theta, rate]) => [rate, -g * Math.sin(theta)], [1, 0], 4);
    near(run(world, 4).get("p").position, [Math.sin(angle), 0, -Math.cos(angle)], SMOOTH);
  });

  test("a conical pendulum circles at √(g / h)", () => {
    const omega = Math.sqrt(g / 1.2);
    const world = new World({
      particles: [{ name: "p", position: [0.9, 0, -1.2], velocity: [0, 0.9 * omega, 0] }],
      joints: [{ type: "rope", a: "p" }],
    });
    atMost(
      worst(world, 5, (t) => distance(world.get("p").position, rotate(turn(Z, omega * t), [0.9, 0, -1.2]))),
      SMOOTH,
    );
  });

  test("a rope goes slack where v² = g l sin φ, and the bob flies to v² / 2g less its level part", () => {
    // From the bottom with v² = 3.5 g l it leaves the circle 30° above the pivot, and peaks 11/16 l above it.
    const world = new World({
      particles: [{ name: "p", position: [0, 0, -1], velocity: [Math.sqrt(3.5 * g), 0, 0] }],
      joints: [{ type: "rope", a: "p" }],
    });
    while (world.time < 2 && world.get("p").position[2] < 0.6) world.step();
    const { position, velocity } = world.get("p");
    near(position[2] + velocity[2] ** 2 / (2 * g), 11 / 16, SECOND_ORDER);
  });

  test("a light bob holds one 1000 times heavier, and the pair keeps its energy", () => {
    const particles = [1, 1000].map((mass, i) => ({
      name: `p${i}`,
      mass,
      position: scale([Math.sin(0.5), 0, -Math.cos(0.5)], i + 1),
    }));
    const world = new World({
      particles,
      joints: [
        { type: "rod", a: "p0" },
        { type: "rod", a: "p1", b: "p0" },
      ],
    });
    const start = world.totals().energy;
    atMost(
      worst(world, 4, () => distance(world.get("p0").position, world.get("p1").position) - 1),
      SMOOTH,
      "stretch",
    );
    near(world.totals().energy, start, SECOND_ORDER * 2000 * g, "energy");
  });
});

describe("sliders and welds", () => {
  test("a slider runs down its axis at g sin θ, and does not turn", () => {
    const { downhill } = slope(0.4);
    const world = run(
      jointed({ ...wheel, torque: [1, 2, 3] }, { type: "slider", axis: downhill, pivot: [0.3, 0.2, 0] }),
      2,
    );
    near(world.get("b").position, scale(downhill, 2 * g * Math.sin(0.4)), SMOOTH, "position");
    near(world.get("b").orientation, [0, 0, 0, 1], SMOOTH, "orientation");
    near(world.get("j").offset, 2 * g * Math.sin(0.4), SMOOTH, "offset");
  });

  test("a bead on a freely turning rod follows r″ = r ω², with L constant", () => {
    const world = new World({
      bodies: [
        { ...wheel, angularVelocity: [0, 0, 2] },
        { name: "bead", shape: sphere(0.1), position: X, velocity: [0, 2, 0], angularVelocity: [0, 0, 2] },
      ],
      joints: [
        { type: "hinge", a: "b", pivot: ZERO, axis: Z },
        { type: "slider", a: "bead", b: "b", pivot: X, axis: X },
      ],
    });
    const omega = (r) => (2 * 2.004) / (1.004 + r * r);
    const [r, , angle] = solve(([r, rate]) => [rate, r * omega(r) ** 2, omega(r)], [1, 0, 0], 2);
    near(run(world, 2).get("bead").position, rotate(turn(Z, angle), [r, 0, 0]), SMOOTH * r);
  });

  test("two welded cubes precess as the one box that they make", () => {
    const omega = [4, 0, 1.5];
    const cube = (name, x) => ({
      name,
      shape: box(1, 1, 1),
      position: [x, 0, 0],
      angularVelocity: omega,
      velocity: cross(omega, [x, 0, 0]),
    });
    const world = new World({
      ...WEIGHTLESS,
      bodies: [cube("a", -0.5), cube("b", 0.5)],
      joints: [{ type: "weld", a: "a", b: "b" }],
    });
    const I = moments(box(2, 1, 1), 2);
    const L = [I[0] * 4, 0, I[2] * 1.5];
    atMost(
      worst(world, 3, (t) => distance(world.get("b").position, rotate(turn(L, (norm(L) / I[2]) * t), [0.5, 0, 0]))),
      SMOOTH,
    );
  });

  test("a welded cantilever holds a load 1000 times its weight", () => {
    const world = new World({
      sleep: false,
      bodies: [1, 1, 1000].map((mass, i) => ({ name: `b${i}`, shape: box(1, 0.2, 0.2), mass, position: [i, 0, 0] })),
      joints: [
        { type: "weld", a: "b0" },
        { type: "weld", a: "b1", b: "b0" },
        { type: "weld", a: "b2", b: "b1" },
      ],
    });
    atMost(
      worst(world, 3, () => distance(world.get("b2").position, [2, 0, 0])),
      SMOOTH,
    );
  });
});

describe("limits", () => {
  test("a slider falls freely to its limit and stays", () => {
    const world = jointed(wheel, { type: "slider", limits: [-1.3, 2] });
    atMost(
      worst(world, 2, (t) => world.get("b").position[2] + Math.min(1.3, (g * t * t) / 2)),
      SMOOTH,
    );
  });

  for (const [torque, stop] of [
    [2, 0.7],
    [-2, -0.4],
    [5, 8],
  ]) {
    test(`a torque of ${torque} turns a hinge to its limit at ${stop}, and a limit never pulls`, () => {
      const world = jointed(
        { ...wheel, torque: [0, 0, torque] },
        { type: "hinge", limits: [Math.min(stop, -0.4), Math.max(stop, 0.7)] },
      );
      const angle = (t) => Math.sign(stop) * Math.min(Math.abs(stop), (Math.abs(torque) * t * t) / 2);
      atMost(
        worst(world, 2.5, (t) => world.get("j").angle - angle(t)),
        SMOOTH,
        "angle",
      );
      world.set("b", { torque: [0, 0, -torque] });
      near(run(world, 0.5).get("j").angle, stop - torque / 8, SMOOTH, "after the torque is reversed");
    });
  }
});

describe("motors", () => {
  test("a motor spins a wheel up at τ / I, and then holds its speed", () => {
    const world = jointed(wheel, { type: "hinge", motor: { speed: 4, maxEffort: 3 } });
    atMost(
      worst(world, 3, (t) => world.get("b").angularVelocity[2] - Math.min(4, 3 * t)),
      SMOOTH,
      "speed",
    );
    near(world.get("j").angle, 12 - 8 / 3, SECOND_ORDER, "angle");
  });

  test("a motor too weak for its load falls at g − F / m", () => {
    const world = jointed(wheel, { type: "slider", motor: { speed: 1, maxEffort: 40 } });
    near(run(world, 2).get("b").position, [0, 0, -2 * (g - 5)], SMOOTH);
  });

  test("a motor at speed zero is a brake", () => {
    const world = jointed(
      { ...wheel, position: X },
      { type: "hinge", axis: Y, motor: { speed: 0, maxEffort: 1.01 * 8 * g } },
    );
    near(run(world, 3).get("b").position, X, SMOOTH);
  });

  test("a motor between two free wheels keeps their angular momentum at zero", () => {
    const world = new World({
      ...WEIGHTLESS,
      bodies: [wheel, { ...wheel, name: "heavy", mass: 24, position: Z }],
      joints: [{ type: "hinge", a: "b", b: "heavy", pivot: ZERO, axis: Z, motor: { speed: 4, maxEffort: 10 } }],
    });
    near(run(world, 1).get("b").angularVelocity, [0, 0, 3], SMOOTH);
    near(world.get("heavy").angularVelocity, [0, 0, -1], SMOOTH);
  });

  test("a motor stalls at a limit", () => {
    const world = jointed(wheel, { type: "hinge", limits: [-1, 1], motor: { speed: 4, maxEffort: 30 } });
    near(run(world, 2).get("j").angle, 1, SMOOTH);
  });
});

describe("redundant joints", () => {
  test("a parallelogram four-bar swings as one pendulum", () => {
    const [crank, tip] = [box(0.05, 0.05, 1), [Math.sin(0.8), 0, -Math.cos(0.8)]];
    const arm = (name, base) => ({
      name,
      shape: crank,
      position: add(base, scale(tip, 0.5)),
      orientation: turn(Y, -0.8),
    });
    const hinge = (a, b, pivot) => ({ type: "hinge", a, b, pivot, axis: Y });
    const far = [2, 0, 0];
    const world = new World({
      bodies: [
        arm("left", ZERO),
        arm("right", far),
        { name: "bar", shape: box(2, 0.05, 0.05), mass: 3, position: add(X, tip) },
      ],
      joints: [
        hinge("left", null, ZERO),
        hinge("right", null, far),
        hinge("left", "bar", tip),
        hinge("right", "bar", add(far, tip)),
      ],
    });
    const inertia = 2 * (moments(crank, 1)[1] + 0.25) + 3;
    const [angle] = solve(([theta, rate]) => [rate, ((-4 * g) / inertia) * Math.sin(theta)], [0.8, 0], 4);
    near(run(world, 4).get("bar").position, [1 + Math.sin(angle), 0, -Math.cos(angle)], SMOOTH);
  });

  test("a door on two hinges turns freely", () => {
    const door = { name: "b", shape: box(1, 0.05, 2), position: [0.5, 0, 0], velocity: Y, angularVelocity: [0, 0, 2] };
    const world = new World({
      bodies: [door],
      joints: [-0.8, 0.8].map((z) => ({ type: "hinge", a: "b", pivot: [0, 0, z], axis: Z })),
    });
    atMost(
      worst(world, 3, (t) => distance(world.get("b").position, rotate(turn(Z, 2 * t), [0.5, 0, 0]))),
      SMOOTH,
    );
  });
});

test("a swinging chain of 20 links stays in the exact tier and keeps its energy", () => {
  const along = (s) => scale([Math.sin(0.5), 0, -Math.cos(0.5)], 0.2 * s);
  const world = new World({
    bodies: range(20).map((i) => ({
      name: `b${i}`,
      shape: box(0.04, 0.04, 0.18),
      position: along(i + 0.5),
      orientation: turn(Y, -0.5),
    })),
    joints: range(20).map((i) => ({ type: "ball", a: `b${i}`, b: i ? `b${i - 1}` : null, pivot: along(i) })),
  });
  const start = world.totals().energy;
  for (let step = 0; step < 180; step++) assert.equal(run(world, 1 / 60).stats().tier, "exact", `step ${step}`);
  near(world.totals().energy, start, SECOND_ORDER * Math.abs(start));
});

test("jointed bodies collide only when the joint says so", () => {
  for (const [collide, x] of [
    [false, -1],
    [true, 0.5],
  ]) {
    const world = new World({
      ...WEIGHTLESS,
      bodies: [
        { name: "a", shape: sphere(0.25), fixed: true },
        { name: "b", shape: sphere(0.25), position: X, velocity: [-2, 0, 0] },
      ],
      joints: [{ type: "slider", a: "b", b: "a", pivot: ZERO, axis: X, collide }],
    });
    near(run(world, 1).get("b").position, [x, 0, 0], SMOOTH, `collide: ${collide}`);
  }
});
