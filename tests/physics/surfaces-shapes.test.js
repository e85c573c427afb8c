// Rings, whose holes are real to a surface, and cones, whose sides are round to one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { box, g, sphere } from "./cases/staging.js";
import { atMost, CROWD, near, SMOOTH } from "./expect.js";
import { add, norm, random, range, scale, turn, Y, ZERO } from "./math.js";
import { ALONG_Y, extruded, hump, revolved } from "./tracks.js";

const { PI, sqrt } = Math;
const THROWS = Number(process.env.KINELAB_THROWS ?? 4);

const hoop = (radius, length = 0) => ({ type: "hoop", radius, length });
const ring = (radius, innerRadius, length) => ({ type: "ring", radius, innerRadius, length });
const cylinder = (radius, length) => ({ type: "cylinder", radius, length });
const cone = (radius, height) => ({ type: "cone", radius, height });

/** A peg with a flat top at z = `top`, from z = `foot` up. */
const peg = (r, top, foot, fields) =>
  revolved({ path: `[min(s, ${r}), 0, ${top} - max(s - ${r}, 0)]`, from: 0, to: r + top - foot }, fields);

/** Each surface, with the fixed body that has the same outside near the origin. */
const TWINS = {
  "a knob": [revolved(hump(0.15, 0, PI)), { shape: sphere(0.15) }],
  "a peg": [peg(0.1, 0, -6), { shape: cylinder(0.1, 6), position: [0, 0, -3] }],
  "a spike": [revolved({ path: "[s, 0, -4 * s]", from: 0, to: 1.5 }), { shape: cone(1.5, 6), position: [0, 0, -6] }],
  "a bar": [extruded(hump(0.1, -PI, PI)), { shape: cylinder(0.1, 20), orientation: ALONG_Y }],
  "a ridge": [
    extruded({ path: "[s, 0, -abs(s)]", from: -5, to: 5 }),
    { shape: box(8, 20, 8), position: [0, 0, -4 * Math.SQRT2], orientation: turn(Y, PI / 4) },
  ],
};

/** When something that is thrown first strikes, or 0. */
function firstImpact(scene) {
  const world = new World({ gravity: ZERO, material: { restitution: 1 }, ...scene });
  let impact;
  while (!impact && world.time < 1) [impact] = run(world, 1).takeEvents();
  world.free();
  return impact?.time ?? 0;
}

for (const [name, [surface, solid]] of Object.entries(TWINS)) {
  test(`a ring, a hoop, a tube or a cone that is thrown at ${name} strikes when it would strike a solid one`, () => {
    const die = random(7);
    const vector = (size) => range(3).map(() => size * (2 * die() - 1));
    for (const shape of [ring(0.45, 0.3, 0.1), hoop(0.35), hoop(0.3, 0.6), cone(0.3, 0.7)]) {
      for (const trial of range(THROWS)) {
        const thrown = {
          shape,
          position: add(vector(0.3), [0, 0, 1.1]),
          orientation: turn(vector(1), (trial % 2 ? 3 : 0.5) * die()),
          velocity: add(vector(0.3), [0, 0, -2]),
          angularVelocity: vector(1),
        };
        const expected = firstImpact({ bodies: [thrown, { ...solid, fixed: true }] });
        near(firstImpact({ bodies: [thrown], surfaces: [surface] }), expected, SMOOTH, `${shape.type} ${trial}`);
      }
    }
  });
}

for (const [name, shape, inner, half] of [
  ["ring", ring(0.45, 0.3, 0.1), 0.3, 0.05],
  ["hoop", hoop(0.3), 0.3, 0.015],
]) {
  test(`a ${name} that is dropped on a dome or a cone stops where that is as wide as its hole`, () => {
    for (const [curve, height] of [
      [hump(0.5, 0), sqrt(0.25 - inner ** 2)],
      [{ path: "[s, 0, 0.5 - 3 * s]", from: 0, to: 1 }, 0.5 - 3 * inner],
    ]) {
      const bodies = [{ name: "it", shape, position: [0, 0, 0.7] }];
      const world = run(new World({ material: { staticFriction: 0.5 }, surfaces: [revolved(curve)], bodies }), 45);
      near(world.get("it").position, [0, 0, height + half], SMOOTH);
      assert.deepEqual(world.stats().approximations, []);
    }
  });

  test(`a ${name} that is tossed on a peg goes down round it to the floor`, () => {
    const tossed = { name: "it", shape, position: [-0.3, 0.05, 1], velocity: [1.2, 0, 0] };
    const material = { staticFriction: 0.4 };
    const world = run(new World({ material, planes: [{}], surfaces: [peg(0.05, 0.7, 0)], bodies: [tossed] }), 40);
    const [x, y, z] = world.get("it").position;
    near(z, half, SMOOTH);
    atMost(Math.hypot(x, y), inner - 0.05 + SMOOTH);
  });
}

test("a hoop swings on a surface's peg with ω² = g / 2 (R − r)", () => {
  const [R, r, angle] = [0.3, 0.05, 0.01];
  const place = (side) => scale([side * Math.sin(angle), 0, -Math.cos(angle)], R - r);
  const world = new World({
    timestep: (PI * sqrt((2 * (R - r)) / g)) / 40,
    material: { staticFriction: 1 },
    surfaces: [peg(r, 1, -1, { orientation: ALONG_Y })],
    bodies: [{ name: "it", shape: hoop(R), orientation: ALONG_Y, position: place(1) }],
  });
  near(run(world, 40).get("it").position, place(-1), SMOOTH);
});

test("a stack of rings in the crowd tier stays on its peg when it is struck, and comes down to the floor", () => {
  const [count, length] = [30, 0.04];
  const bodies = range(count).map((i) => ({
    name: `r${i}`,
    shape: ring(0.2, 0.12, length),
    position: [0, 0, (i + 0.5) * length],
  }));
  const shot = { shape: sphere(0.05), position: [-0.5, 0, 0.5], velocity: [40, 0, 0] };
  const scene = { material: { staticFriction: 0.3 }, planes: [{}], surfaces: [peg(0.02, 2, 0)] };
  const world = run(new World({ ...scene, bodies: [...bodies, shot] }), 2);
  assert.equal(world.stats().tier, "crowd");
  run(world, 18);
  for (const { name } of bodies) atMost(norm(world.get(name).position.with(2, 0)), 0.1 + CROWD * 0.2, name);
  near(world.get("r0").position[2], 0.5 * length, CROWD * length);
});
