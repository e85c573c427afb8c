// Chains and linkages in which only joints act.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, run, worst } from "./cases/staging.js";
import { atMost, near } from "./expect.js";
import { add, distance, range, scale, sub, turn, Y } from "./math.js";

const { PI, abs, acos, atan2, cos, hypot, sin, sqrt } = Math;

/** Laguerre's polynomials of degrees 0 to n, at x. */
function laguerre(n, x) {
  const values = [1, 1 - x];
  for (let k = 1; k < n; k++) values.push(((2 * k + 1 - x) * values[k] - k * values[k - 1]) / (k + 1));
  return values;
}

/** The first zero of the last of those above `from`. */
function zeroAbove(n, from) {
  const sign = (x) => Math.sign(laguerre(n, x)[n]);
  let [low, high] = [from, from];
  while (sign(high) === sign(from)) [low, high] = [high, high + 0.1 / n];
  for (let halving = 0; halving < 60; halving++) {
    const middle = (low + high) / 2;
    [low, high] = sign(middle) === sign(low) ? [middle, high] : [low, middle];
  }
  return low;
}

// In a normal mode of n equal masses, the kth from the bottom moves as Lₖ(x), where Lₙ(x) = 0 and ω² = x g / l.
for (const [type, from] of [
  ["rod", 0],
  ["rope", 30],
]) {
  test(`a hanging chain of 60 ${type}s swings in Bernoulli's normal mode`, () => {
    const [count, length, amplitude] = [60, 0.05, 1e-7];
    const x = zeroAbove(count, from);
    const shape = laguerre(count, x).slice(0, count).reverse();
    const [largest, omega] = [Math.max(...shape.map(abs)), sqrt((x * g) / length)];
    const world = new World({
      sleep: false,
      particles: shape.map((share, i) => ({
        position: [0, 0, -length * (i + 1)],
        velocity: [(amplitude * omega * share) / largest, 0, 0],
      })),
      joints: range(count).map((i) => ({ type, a: i + 1, ...(i > 0 && { b: i }) })),
    });
    run(world, 0.5);
    const wanted = shape.map((share) => (share / largest) * sin(omega * world.time));
    near(
      shape.map((_, i) => world.get(i + 1).position[0] / amplitude),
      wanted,
      1e-2,
    );
    assert.deepEqual([world.stats().tier, world.approximations()], ["exact", []]);
  });
}

test("a chain of bodies that whips about keeps its energy, and its joints closed", () => {
  const [count, length] = [20, 0.1];
  const world = new World({
    bodies: range(count).map((i) => ({ shape: box(0.06, 0.01, 0.02), position: [length * (i + 0.5), 0, 0] })),
    joints: range(count).map((i) => ({
      a: i + 1,
      ...(i > 0 && { b: i }),
      pivot: [length * i, 0, 0],
      ...(i % 3 ? { type: "ball" } : { type: "hinge", axis: [0, 1, 0.2] }),
    })),
  });
  const first = world.totals().energy;
  const { energy, kinetic } = run(world, 0.6).totals();
  atMost(abs(energy - first), 1e-6 * kinetic);
  near(distance(world.get(1).position, [0, 0, 0]), length / 2, 1e-11);
});

test("a four-bar at twenty turns a second keeps to its geometry, and its motor supplies its energy", () => {
  const [crank, coupler, rocker, base, speed] = [0.3, 1.1, 0.8, [1, 0, 0], 40 * PI];
  const pin = (angle) => [crank * sin(angle), 0, crank * cos(angle)];
  const elbow = (angle) => {
    const [x, , z] = sub(pin(angle), base);
    const lean = atan2(x, z) + acos((rocker ** 2 + x * x + z * z - coupler ** 2) / (2 * rocker * hypot(x, z)));
    return add(base, [rocker * sin(lean), 0, rocker * cos(lean)]);
  };
  const corners = [[0, 0, 0], pin(0), elbow(0), base];
  const bar = (i) => {
    const [x, , z] = sub(corners[i + 1], corners[i]);
    const position = scale(add(corners[i], corners[i + 1]), 0.5);
    return { shape: box(0.02, 0.02, 0.5 * hypot(x, z)), position, orientation: turn(Y, atan2(x, z)) };
  };
  const hinge = (a, b, i) => ({ type: "hinge", a, b, pivot: corners[i], axis: Y });
  const world = new World({
    timestep: 1 / 70,
    bodies: range(3).map(bar),
    joints: [{ ...hinge(1, null, 0), motor: { speed } }, hinge(2, 1, 1), hinge(3, 2, 2), hinge(3, null, 3)],
  });
  const first = world.totals().energy;
  const miss = () => distance(world.get(3).position, scale(add(base, elbow(speed * world.time)), 0.5));
  atMost(worst(world, 0.3, miss), 1e-9);
  const { energy, kinetic, dissipated, work } = world.totals();
  atMost(abs(energy + dissipated - work - first), 1e-6 * kinetic);
});

test("a limit that is reached just as a move ends still stops the hinge", () => {
  for (const moves of range(12).map((i) => i + 1)) {
    for (const share of [1 / 4, 1 / 3, 1 / 2, 2 / 3]) {
      const speed = 15 * moves - 1;
      const limit = (share * speed) / 60;
      const world = new World({
        gravity: [0, 0, 0],
        bodies: [{ shape: { type: "sphere", radius: 0.1 }, angularVelocity: [0, speed, 0] }],
        joints: [{ name: "hinge", type: "hinge", a: 1, axis: Y, limits: [-1, limit] }],
      });
      world.step();
      near(world.get("hinge").angle, limit, 1e-8);
    }
  }
});
