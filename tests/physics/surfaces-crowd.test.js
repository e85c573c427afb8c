// Many things on surfaces, in the crowd tier, and things thrown at surfaces at random.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { prism } from "./arrangements.js";
import { box, g, sphere } from "./cases/staging.js";
import { atLeast, atMost, CROWD, near } from "./expect.js";
import { add, norm, random, range, turn, ZERO } from "./math.js";
import { extruded, hollow, loopTheLoop, marbleRun, onRamp, revolved } from "./tracks.js";

const { PI, sqrt } = Math;
const cylinder = (radius, length) => ({ type: "cylinder", radius, length });

const shapesOf = (size) => [
  sphere(0.6 * size),
  box(1.2 * size, size, 0.8 * size),
  cylinder(0.6 * size, size),
  { type: "capsule", radius: 0.4 * size, length: 0.8 * size },
  prism(5, 0.6 * size, 0.7 * size),
  {
    type: "compound",
    parts: [-1, 1].map((side) => ({ shape: sphere(0.35 * size), position: [0.4 * side * size, 0, 0] })),
  },
];

for (const [R, r] of [
  [1, 0.1],
  [0.1, 0.008],
]) {
  test(`a row of 120 balls goes round a loop of ${R} m in the crowd tier, and keeps its speed`, () => {
    const start = onRamp(R, r, 3.2 * R);
    // A trace of drag keeps them from the kernel.
    const ball = (i) => ({
      name: `p${i}`,
      shape: sphere(r),
      drag: { linear: 1e-12 },
      position: start.with(1, 2.002 * r * i),
    });
    const world = new World({
      material: { staticFriction: 3 },
      surfaces: [extruded(loopTheLoop(R))],
      bodies: range(120).map(ball),
    });
    let top = 0;
    for (let step = 0; step < 300 && world.get("p60").position[0] < 2 * R; step++) {
      const [x, , z] = run(world, 1).get("p60").position;
      top = x > -0.5 * R ? Math.max(top, z) : top;
    }
    assert.equal(world.stats().tier, "crowd");
    near(top, 2 * R - r, CROWD * R);
    const speed = sqrt((10 / 7) * g * (3.2 * R - r));
    near(world.get("p60").velocity, [speed, 0, 0], CROWD * speed);
  });
}

/** 120 cylinders abreast, with their axes along y. */
const wheels = (r, length, spacing, start, motion = {}) =>
  range(120).map((i) => ({
    name: `p${i}`,
    shape: cylinder(r, length),
    orientation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
    position: start.with(1, spacing * length * i),
    ...motion,
  }));

for (const [length, spacing] of [
  [0.05, 1.3],
  [0.2, 1.001],
]) {
  test(`120 cylinders ${length} m long go round a loop in the crowd tier, and none veers`, () => {
    const [R, r] = [1, 0.1];
    const bodies = wheels(r, length, spacing, onRamp(R, r, 3.2 * R));
    const world = new World({ material: { staticFriction: 3 }, surfaces: [extruded(loopTheLoop(R))], bodies });
    let inCrowd = 0;
    for (let step = 0; step < 300 && world.get("p60").position[0] < 2 * R; step++) {
      inCrowd += run(world, 1).stats().tier === "crowd";
    }
    atLeast(inCrowd, 100);
    const speed = sqrt((4 / 3) * g * (3.2 * R - r));
    for (const { name } of bodies) near(world.get(name).velocity, [speed, 0, 0], 2e-3 * speed, name);
  });

  test(`a touching row of cylinders ${length} m long rolls straight at four radians a step`, () => {
    const velocity = [24, 0, 0];
    const bodies = wheels(0.1, length, 1.001, [0, 0, 0.1], { velocity, angularVelocity: [0, 240, 0] });
    const world = run(new World({ material: { staticFriction: 1 }, planes: [{}], bodies }), 120);
    assert.equal(world.stats().tier, "crowd");
    for (const { name } of bodies) near(world.get(name).velocity, velocity, 1e-3 * 24, name);
  });
}

test("a heap of all shapes comes to rest in a bowl, which carries its weight", () => {
  const die = random(5);
  const piece = (i) => ({
    shape: shapesOf(0.1).slice(1)[i % 5],
    position: [
      0.2 * ((i % 5) - 2) + 0.02 * die(),
      0.2 * ((Math.floor(i / 5) % 5) - 2) + 0.02 * die(),
      0.2 * Math.floor(i / 25) - 0.4,
    ],
  });
  const world = run(
    new World({
      sleep: false,
      material: { staticFriction: 0.4 },
      surfaces: [revolved(hollow(1))],
      bodies: range(100).map(piece),
    }),
    300,
  );
  assert.equal(world.stats().tier, "crowd");
  const ids = [...world.ids()];
  for (const id of ids) atMost(norm(world.get(id).position), 1 - 0.03, "a piece's distance from the centre");
  const fromBowl = ids.flatMap((id) => world.forces(id)).filter(({ source }) => source === world.find("track"));
  near(add(...fromBowl.map(({ force }) => force)), [0, 0, 100 * g], CROWD * 100 * g);
  // With nothing to resist it, a cylinder rolls on in some gap in one such heap out of six.
  world.configure({ sleep: true, material: { staticFriction: 0.4, rollingResistance: 0.02 } });
  assert.equal(run(world, 240).stats().sleeping, 100);
  world.remove("track");
  near(run(world, 6).get(ids[0]).velocity, [0, 0, -0.1 * g], CROWD);
});

test("no marble of a run sinks into its track, the ledger balances, and a snapshot carries on bit for bit", () => {
  const world = new World(marbleRun(200, { lanes: 5 }));
  const first = world.totals().energy;
  const copy = new World();
  copy.restore(run(world, 150).snapshot());
  assert.equal(run(world, 60).stateHash(), run(copy, 60).stateHash());
  near(world.totals().energy + world.totals().dissipated, first, 1e-4 * first);
  for (const id of world.ids()) {
    const [x, , z] = world.get(id).position;
    atLeast(z - (3 - 0.12 * x + 0.1 * Math.sin(1.3 * x)), 0.019, "a marble's height");
  }
});

const THIN_AND_POINTED = [
  { type: "cone", radius: 0.05, height: 0.08 },
  { type: "rod", length: 0.15 },
  { type: "hoop", radius: 0.06 },
  { type: "shell", radius: 0.06 },
];

for (const shape of [{ type: "hoop", radius: 0.06 }, cylinder(0.06, 0.002), box(0.12, 0.12, 0.002)]) {
  test(`a thin ${shape.type} whose edge has sunk many times its thickness into a surface is put back on it`, () => {
    const floor = extruded({ path: "[s, 0, 0]", from: -1, to: 1 });
    const bodies = [{ name: "thin", shape, orientation: [1, 0, 0, 1], position: [0, 0, 0.04] }];
    near(run(new World({ surfaces: [floor], bodies }), 90).get("thin").position[2], 0.06, 1e-6);
  });
}

/** Closed vessels of about a metre, and how far outside of each a point is. */
const VESSELS = {
  "a sphere": [revolved(hollow(1, 0, PI)), (p) => norm(p) - 1],
  "a tube with a wavy wall": [
    extruded({ path: "(1 + 0.1 * cos(5 * s)) * [cos(s), 0, sin(s)]", from: 0, to: 2 * PI }),
    ([x, , z]) => Math.hypot(x, z) - 1 - 0.1 * Math.cos(5 * Math.atan2(z, x)),
  ],
  "two cones, with corners": [
    revolved({ path: "[1.3 - abs(s), 0, s]", from: -1.3, to: 1.3 }),
    ([x, y, z]) => Math.hypot(x, y) + Math.abs(z) - 1.3,
  ],
};

for (const [name, [vessel, outside]] of Object.entries(VESSELS)) {
  test(`nothing that is thrown about in ${name} gets out or gains energy`, () => {
    const die = random(11);
    const vector = (size) => range(3).map(() => size * (2 * die() - 1));
    for (let trial = 0; trial < 32; trial++) {
      const [count, speed] = [trial < 28 ? 1 : 60, [2, 10, 60][trial % 3]];
      const things = range(count).map((i) => ({
        shape: [...shapesOf(0.1), undefined, ...THIN_AND_POINTED][(trial + i) % 11],
        position:
          count > 1
            ? [(i % 4) - 1.5, (Math.floor(i / 4) % 4) - 1.5, Math.floor(i / 16) - 1.5].map((x) => 0.19 * x)
            : vector(0.3),
        velocity: vector(speed),
      }));
      const spin = (thing) => ({ ...thing, orientation: turn(vector(1), 3 * die()), angularVelocity: vector(10) });
      const world = new World({
        material: { restitution: [0, 0.5, 0.9][Math.floor(3 * die())], staticFriction: trial % 2 ? 0.4 : 0 },
        gravity: trial % 5 ? [0, 0, -g] : ZERO,
        surfaces: [vessel],
        particles: things.filter(({ shape }) => !shape).map(({ shape, ...fields }) => fields),
        bodies: things.filter(({ shape }) => shape).map(spin),
      });
      const [first, unit] = [world.totals().energy, count * (g + speed ** 2)];
      for (let step = 0; step < (count > 1 ? 30 : 90); step++) {
        const positions = run(world, 1).positions();
        for (let i = 0; i < count; i++)
          atMost(outside([...positions.subarray(3 * i, 3 * i + 3)]), 1e-3, `trial ${trial}, step ${step}`);
        atMost(world.totals().energy, first + 1e-3 * unit, `the energy in trial ${trial}`);
      }
      world.free();
    }
  });
}
