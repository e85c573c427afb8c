// Many masses: the exact sum, and the Barnes–Hut approximation to it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { BRICK, run, WEIGHTLESS } from "./cases/staging.js";
import { atMost, EXACT, near, ROUNDING } from "./expect.js";
import { distance, norm, random, range, rotate, scale, sub, turn, X, Z } from "./math.js";

const [G, SOFTENING, COUNT] = [0.05, 0.1, 1500];
const next = random(99);
const stars = range(COUNT).map(() => ({ position: range(3).map(() => 20 * next() - 10), mass: 0.5 + next() }));

const exact = stars.map(({ position: [x, y, z] }) => {
  const sum = [0, 0, 0];
  for (const { position, mass } of stars) {
    const r = [position[0] - x, position[1] - y, position[2] - z];
    const pull = (G * mass) / (r[0] ** 2 + r[1] ** 2 + r[2] ** 2 + SOFTENING ** 2) ** 1.5;
    for (let axis = 0; axis < 3; axis++) sum[axis] += pull * r[axis];
  }
  return sum;
});

/** One Euler step of a second from rest leaves each velocity equal to the acceleration. */
function afterOneStep(theta) {
  const gravitation = { G, softening: SOFTENING, theta };
  const world = new World({ ...WEIGHTLESS, gravitation, integrator: "euler", substeps: 1, particles: stars });
  world.step(1);
  const [expected, found] = [exact.flat(), world.velocities()];
  const lumped = world.stats().approximations.some(({ kind }) => kind === "barnesHut");
  return { error: distance(expected, found) / norm(expected), lumped };
}

test("by default every pair is summed", () => {
  const { error, lumped } = afterOneStep(0);
  atMost(error, ROUNDING, "error");
  assert.equal(lumped, false);
});

// A cell seen under the angle θ is wrong by its quadrupole, of order θ² / 12 of its pull, and the errors partly cancel.
for (const theta of [0.2, 0.5, 0.9]) {
  test(`Barnes–Hut at θ = ${theta} is within θ² / 12 of the exact sum, and says that it was used`, () => {
    const { error, lumped } = afterOneStep(theta);
    atMost(error, theta ** 2 / 12, "error");
    assert.equal(lumped, true);
  });
}

test("Barnes–Hut bears many masses at one point", () => {
  const particles = [...range(300).map(() => ({})), { name: "far", position: [10, 0, 0] }];
  const world = new World({
    ...WEIGHTLESS,
    gravitation: { G, theta: 0.5 },
    integrator: "euler",
    substeps: 1,
    particles,
  });
  world.step(1);
  near(world.get("far").velocity, [-3 * G, 0, 0], EXACT);
});

test("a body and a particle orbit each other", () => {
  const world = new World({
    ...WEIGHTLESS,
    gravitation: { G: 2 },
    bodies: [{ name: "b", shape: BRICK, position: X, velocity: [0, Math.SQRT1_2, 0] }],
    particles: [{ position: [-1, 0, 0], velocity: [0, -Math.SQRT1_2, 0] }],
  });
  near(run(world, 5).get("b").position, rotate(turn(Z, 5 * Math.SQRT1_2), X), EXACT);
});

test("a meteor strikes at the speed that its energy gives, in steps that are far longer than a bounce", () => {
  const [GM, R, far, speed] = [6.6743e-11 * 5.97e24, 6.37e6, 5e10, 2000];
  const earth = { mass: 5.97e24, radius: R, fixed: true };
  const meteor = { radius: 1, position: [far, 0, 0], velocity: [-speed, 0, 0] };
  const expected = Math.sqrt(speed ** 2 + 2 * GM * (1 / (R + 1) - 1 / far));
  for (const timestep of [1.238e6, 7e6, 2.6e7]) {
    const world = new World({ ...WEIGHTLESS, gravitation: {}, timestep, particles: [earth, meteor] });
    while (world.time < 2.47e7) world.step();
    near(world.takeEvents()[0].impulse, [expected, 0, 0], 1e-6 * expected);
    near(world.get(2).position, [R + 1, 0, 0], 0.01);
  }
});

for (const [where, orientation] of [
  ["at the pole", turn(Z, 0)],
  ["anywhere", turn([3, 1, -2], 2)],
]) {
  test(`a crowd of crates falls on a free planet and lies flat, ${where}`, () => {
    const [R, mass, up] = [6.371e6, 5.97e24, rotate(orientation, Z)];
    const crates = range(25).map((i) => ({
      name: `crate ${i}`,
      shape: { type: "box", size: [1, 1, 1] },
      orientation,
      position: rotate(orientation, [i % 5, Math.floor(i / 5), R + 1.5]),
    }));
    const planet = { shape: { type: "sphere", radius: R }, mass };
    const material = { kineticFriction: 0.6 };
    const world = new World({ ...WEIGHTLESS, gravitation: { G: 6.674e-11 }, material, bodies: [planet, ...crates] });
    const fallen = ({ name, position }) => sub(position, world.get(name).position);
    run(world, 0.4);
    const drop = (0.5 * 6.674e-11 * mass * 0.4 ** 2) / R ** 2;
    for (const crate of crates) near(fallen(crate), scale(up, drop), 0.02 * drop);
    run(world, 0.6);
    assert.equal(world.stats().tier, "crowd");
    for (const crate of crates) near(fallen(crate), up, 0.02);
  });
}

test("light crates that are pushed together in a weightless crowd keep their own inertia beside a huge mass", () => {
  const crates = range(150).map((i) => ({
    name: `crate ${i}`,
    shape: { type: "box", size: [1, 1, 1] },
    position: [i % 3, Math.floor(i / 3), 0.5],
    force: i % 3 === 0 ? [3, 0, 0] : [0, 0, 0],
  }));
  const hull = { shape: { type: "box", size: [200, 200, 2] }, position: [0, 0, -1], mass: 1e9 };
  const world = run(new World({ ...WEIGHTLESS, bodies: [hull, ...crates] }), 0.5);
  assert.equal(world.stats().tier, "crowd");
  // Each row of three kilograms has three newtons.
  for (const { name } of crates) near(world.get(name).velocity, [0.5, 0, 0], 0.01);
});
