// Meshes and heightfields, against planes and formulas. TERRAIN_SEEDS widens the seeded cases.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { bouncingHeight, box, g, hull, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { atLeast, atMost, CROWD, EXACT, near, SECOND_ORDER, SMOOTH } from "./expect.js";
import { cornersOf, heightfield, heightOn, irregular, soup, strip } from "./grounds.js";
import { add, compose, IDENTITY, norm, random, range, rotate, turn, X, Y, Z } from "./math.js";

const SEEDS = range(Number(process.env.TERRAIN_SEEDS ?? 1)).map((i) => 7919 * (i + 1));
const ground = (shape, more) => ({ name: "ground", shape, fixed: true, ...more });
const hills = (x, y) => 0.4 * Math.sin(1.3 * x) * Math.cos(1.1 * y) + 0.03 * (x * x + y * y);

const SHAPES = {
  sphere: sphere(0.2),
  box: box(0.5, 0.3, 0.2),
  hull: hull(0.4, 0.3, 0.25),
  capsule: { type: "capsule", radius: 0.12, length: 0.4 },
  cylinder: { type: "cylinder", radius: 0.2, length: 0.3 },
  cone: { type: "cone", radius: 0.2, height: 0.4 },
  rod: { type: "rod", length: 0.6 },
  hoop: { type: "hoop", radius: 0.25, length: 0.1 },
  ring: { type: "ring", radius: 0.25, innerRadius: 0.15, length: 0.15 },
  shell: { type: "shell", radius: 0.2 },
  compound: {
    type: "compound",
    parts: [{ shape: box(0.5, 0.1, 0.1) }, { shape: sphere(0.12), position: [0.25, 0, 0] }],
  },
};

/** Steps a world that has to stay in the exact tier, and gives its events. */
function runExactly(world, seconds) {
  const events = [];
  for (let step = 0; step < Math.round(60 * seconds); step++) {
    world.step();
    assert.notEqual(world.stats().tier, "crowd", `at ${world.time} s`);
    events.push(...world.takeEvents());
  }
  return events;
}

const across = turn(X, Math.PI / 2);
const THROWS = {
  "a box that slides": { shape: SHAPES.box, position: [-2, 0, 0.1], velocity: [4, 1, 0] },
  "a box that slides and spins": {
    shape: SHAPES.box,
    position: [-2, 0, 0.1],
    velocity: [3, 1, 0],
    angularVelocity: [0, 0, 9],
  },
  "a box that lands flat": { shape: SHAPES.box, position: [-2, 0, 0.5], velocity: [2, 0, 0] },
  "a hull that slides": { shape: SHAPES.hull, position: [-2, 0, 0.125], velocity: [4, -1, 0] },
  "a ball that skids and rolls": { shape: SHAPES.sphere, position: [-2, 0, 0.2], velocity: [3, 1, 0] },
  "a cylinder that rolls": { shape: SHAPES.cylinder, position: [-2, 0, 0.2], orientation: across, velocity: [3, 0, 0] },
  "a capsule that rolls": { shape: SHAPES.capsule, position: [-2, 0, 0.12], orientation: across, velocity: [3, 0, 0] },
  "a hoop that rolls": { shape: SHAPES.hoop, position: [-2, 0, 0.25], orientation: across, velocity: [3, 0, 0] },
};

for (const [name, thrown] of Object.entries(THROWS)) {
  test(`${name} moves on a flat mesh as it does on a plane`, () => {
    for (const [seed, junctions] of SEEDS.flatMap((seed) => [false, true].map((junctions) => [seed, junctions]))) {
      const frame = junctions ? turn([1, -2, 0.5], seed) : IDENTITY;
      const origin = junctions ? [3, -1, 2] : [0, 0, 0];
      const [turned, placed] = [(v = [0, 0, 0]) => rotate(frame, v), (point) => add(origin, rotate(frame, point))];
      const thing = {
        name: "thing",
        shape: thrown.shape,
        position: placed(thrown.position),
        orientation: compose(frame, thrown.orientation ?? IDENTITY),
        velocity: turned(thrown.velocity),
        angularVelocity: turned(thrown.angularVelocity),
      };
      const scene = {
        gravity: turned([0, 0, -g]),
        material: { staticFriction: 0.4, kineticFriction: 0.3, restitution: 0.4 },
      };
      const floor = soup(irregular(8, seed, junctions).map((corners) => corners.map(placed)));
      const onMesh = new World({ ...scene, bodies: [ground(floor), thing] });
      const onPlane = new World({ ...scene, planes: [{ point: origin, normal: turned(Z) }], bodies: [thing] });
      const [found, expected] = [onMesh, onPlane].map((world) => runExactly(world, 1.5));
      for (const key of ["position", "orientation", "velocity", "angularVelocity"]) {
        near(onMesh.get("thing")[key], onPlane.get("thing")[key], thrown.angularVelocity ? SECOND_ORDER : EXACT, key);
      }
      assert.deepEqual(...[found, expected].map((events) => events.map(({ type }) => type)));
    }
  });
}

test("a box slides v² / 2 μ g across a turned heightfield, and then sleeps with its weight on it", () => {
  const field = ground(
    heightfield(41, 8, () => 0),
    { orientation: turn(Z, 0.3) },
  );
  const crate = { name: "crate", shape: SHAPES.box, mass: 3, position: [-2, 0, 0.1], velocity: [4, 0, 0] };
  const world = new World({ material: { kineticFriction: 0.25 }, bodies: [field, crate] });
  runExactly(world, 3);
  near(world.get("crate").position, [-2 + 16 / (2 * 0.25 * g), 0, 0.1], EXACT);
  assert.ok(world.get("crate").sleeping);
  const normal = world.forces("crate").find(({ kind }) => kind === "normal");
  near(normal.force, [0, 0, 3 * g], SMOOTH);
  assert.equal(normal.source, world.get("ground").id);
  near(world.forces("ground").find(({ kind }) => kind === "normal").force, [0, 0, -3 * g], SMOOTH);
});

test("a ball and a point bounce at their true times, on a face, an edge or a corner, from either side", () => {
  const places = [
    [0.3, 0.1],
    [0.5, 0.5],
    [0, 0],
  ];
  for (const [[x, y], radius, side] of places.flatMap((at) =>
    [0.1, 0].flatMap((r) => [1, -1].map((side) => [at, r, side])),
  )) {
    const world = new World({
      gravity: [0, 0, -g * side],
      material: { restitution: 0.7 },
      bodies: [ground(heightfield(5, 4, () => 0))],
      particles: [{ name: "ball", radius, position: [x, y, side * (1 + radius)] }],
    });
    // A point's skin is 1e-8 of the mesh's radius.
    const [impact, limit] = [runExactly(world, 1.5).find(({ type }) => type === "impact"), radius ? EXACT : 1e-6];
    near(impact.time, Math.sqrt(2 / g), limit, "time");
    assert.equal(impact.b, world.get("ground").id);
    near(world.get("ball").position, [x, y, side * (radius + bouncingHeight(1, 0.7, 1.5))], limit);
  }
});

test("a ball rests in a valley with m g / 2 cos θ from each side", () => {
  const angle = 0.6;
  const valley = strip([
    [-2, 2 * Math.tan(angle)],
    [0, 0],
    [2, 2 * Math.tan(angle)],
  ]);
  const world = new World({ bodies: [ground(valley), { name: "ball", shape: sphere(0.3), position: [0.4, 0, 1] }] });
  runExactly(world, 8);
  near(world.get("ball").position, [0, 0, 0.3 / Math.cos(angle)], EXACT);
  near(world.forces("ball").find(({ kind }) => kind === "normal").force, [0, 0, g], SMOOTH);
  assert.ok(world.get("ball").sleeping);
});

test("a slow ball rolls over a ridge and on down with all of its energy", () => {
  const [radius, speed, angle] = [0.3, 0.4, 0.3];
  const roof = strip([
    [-2, 0],
    [0, 0],
    [4, -4 * Math.tan(angle)],
  ]);
  const ball = {
    name: "ball",
    shape: sphere(radius),
    position: [-0.2, 0, radius],
    velocity: [speed, 0, 0],
    angularVelocity: [0, speed / radius, 0],
  };
  const world = new World({ material: { staticFriction: 1 }, bodies: [ground(roof), ball] });
  assert.deepEqual(
    runExactly(world, 2).filter(({ type }) => type === "impact"),
    [],
  );
  const { position, velocity } = world.get("ball");
  near(position[0] * Math.sin(angle) + position[2] * Math.cos(angle), radius, 1e-8, "height over the slope");
  near(0.7 * norm(velocity) ** 2, 0.7 * speed ** 2 + g * (radius - position[2]), 1e-4, "energy");
});

test("a plank balances on a ridge, and tips off a table once its middle is past the edge", () => {
  const plank = (x) => ({ name: "plank", shape: box(2, 0.4, 0.1), position: [x, 0, 0.05] });
  const ends = [
    [
      [
        [-1, -1],
        [0, 0],
        [1, -1],
      ],
      0,
    ],
    [
      [
        [-3, 0],
        [0, 0],
      ],
      -0.01,
    ],
    [
      [
        [-3, 0],
        [0, 0],
      ],
      0.01,
    ],
  ].map(([profile, x]) => {
    const world = new World({ material: { staticFriction: 0.5 }, bodies: [ground(strip(profile)), plank(x)] });
    runExactly(world, 3);
    return world.get("plank").position;
  });
  near(ends[0], [0, 0, 0.05], EXACT);
  near(ends[1], [-0.01, 0, 0.05], EXACT);
  atMost(ends[2][2], -1, "height");
});

test("things slide from a plane on to a mesh that is level with it, and off again", () => {
  for (const profile of [
    [
      [0, 0],
      [1, 0],
    ],
    [
      [0, -1],
      [0, 0],
      [1, 0],
      [1, -1],
    ],
  ]) {
    for (const [shape, height] of [
      [SHAPES.box, 0.1],
      [SHAPES.sphere, 0.2],
      [SHAPES.cylinder, 0.15],
    ]) {
      const thing = { name: "thing", shape, position: [-1, 0, height], velocity: [2, 0, 0] };
      const world = new World({ planes: [{}], bodies: [ground(strip(profile)), thing] });
      runExactly(world, 1.5);
      near(world.get("thing").position, [2, 0, height], 1e-8, shape.type);
    }
  }
});

test("a ring drops over a peg", () => {
  const base = [
    [0.05, 0, 0],
    [-0.03, 0.04, 0],
    [-0.03, -0.04, 0],
  ];
  const peg = soup([...irregular(4, 1), ...base.map((corner, i) => [corner, base[(i + 1) % 3], [0, 0, 0.6]])]);
  const world = new World({ bodies: [ground(peg), { name: "ring", shape: SHAPES.ring, position: [0, 0, 1] }] });
  run(world, 1);
  near(world.get("ring").position, [0, 0, 0.075], 1e-8);
});

test("a driven mesh carries its load", () => {
  const lift = { name: "lift", shape: soup(irregular(4, 3)), motion: { velocity: [0.5, 0, "0.4 m/s^2 * t"] } };
  const crate = { name: "crate", shape: SHAPES.box, position: [0, 0, 0.1], velocity: [0.5, 0, 0] };
  const world = new World({ material: { staticFriction: 0.5 }, bodies: [lift, crate] });
  runExactly(world, 2);
  near(world.get("crate").position, [1, 0, 0.9], SMOOTH);
});

test("nothing gets through a closed mesh at any speed, alone or in a crowd", () => {
  const tips = [X, Y, Z].map((axis) => [2, -2].map((reach) => axis.map((x) => x * reach)));
  const cage = soup(tips[0].flatMap((a) => tips[1].flatMap((b) => tips[2].map((c) => [a, b, c]))));
  for (const [seed, speed] of SEEDS.flatMap((seed) => [30, 3000].map((speed) => [seed, speed]))) {
    const next = random(seed);
    const aim = () => rotate(turn([next() - 0.5, next() - 0.5, next() - 0.5], 7 * next()), [speed, 0, 0]);
    const bodies = Object.values(SHAPES).map((shape) => ({ shape, velocity: aim(), angularVelocity: [3, 20, -8] }));
    const particles = [0, 0, 0, 0.01].map((radius, i) => ({
      radius,
      velocity:
        [
          [speed, 0, 0],
          [speed, speed, 0],
        ][i] ?? aim(),
    }));
    const spread = (thing, i) => ({
      ...thing,
      position: [0.55 * ((i % 3) - 1), 0.55 * ((Math.floor(i / 3) % 2) - 0.5), 0.55 * (Math.floor(i / 6) - 1)],
    });
    const all = [...bodies, ...particles].map(spread);
    for (const things of [...[...bodies, ...particles].map((thing) => [thing]), all]) {
      const world = new World({
        ...WEIGHTLESS,
        material: { restitution: 0.3, kineticFriction: 0.2 },
        bodies: [ground(cage)],
      });
      const ids = things.map((thing) => (thing.shape ? world.addBody(thing) : world.addParticle(thing)));
      run(world, 0.15);
      for (const { centerOfMass, position, shape } of ids.map((id) => world.get(id))) {
        atMost(
          (centerOfMass ?? position).reduce((sum, x) => sum + Math.abs(x), 0),
          2,
          `${shape?.type} of ${ids.length} at ${speed} m/s`,
        );
      }
    }
  }
});

for (const [name, shape] of Object.entries(SHAPES)) {
  test(`a ${name} that tumbles over hills stays on them and gains no energy`, () => {
    for (const seed of SEEDS) {
      const [next, field] = [random(seed), heightfield(41, 12, hills)];
      const thing = {
        name,
        shape,
        position: [2 * next(), -2 * next(), 1.3],
        orientation: turn([next(), next(), 1], 5),
        velocity: [-1, 1, 0],
      };
      const world = new World({ material: { kineticFriction: 0.4, restitution: 0.2 }, bodies: [ground(field), thing] });
      let energy = world.totals().energy;
      for (let step = 0; step < 120; step++) {
        world.step();
        const [state, isExact] = [world.get(name), world.stats().tier !== "crowd"];
        const lowest = name === "box" ? cornersOf(state, shape.size) : [state.centerOfMass];
        for (const point of lowest)
          atLeast(point[2] - heightOn(field, point), isExact && name === "box" ? -1e-6 : -0.005, `seed ${seed}`);
        atMost(world.totals().energy, energy + (isExact ? 1e-3 : CROWD), `energy at step ${step} of seed ${seed}`);
        energy = world.totals().energy;
      }
    }
  });
}

/** A heap of boxes, balls and points over some hills. */
function heap(seed) {
  const next = random(seed);
  const place = (i) => [
    0.6 * ((i % 5) - 2) + 0.05 * next(),
    0.6 * ((Math.floor(i / 5) % 5) - 2),
    1 + 0.6 * Math.floor(i / 25),
  ];
  const bodies = range(100).map((i) => ({
    name: `b${i}`,
    shape: i % 4 ? SHAPES.box : SHAPES.sphere,
    position: place(i),
  }));
  const particles = range(10).map((i) => ({ name: `p${i}`, mass: 0.2, position: add(place(i), [0.3, 0.3, 0]) }));
  const field = heightfield(41, 12, (x, y) => hills(x, y) + 0.05 * (x * x + y * y));
  return { material: { kineticFriction: 0.6, rollingResistance: 0.2 }, bodies: [ground(field), ...bodies], particles };
}

test("a heap settles on hills, which carry its weight, and a snapshot of it goes on bit for bit", () => {
  for (const scene of SEEDS.map(heap)) {
    const [world, twin] = [new World(scene), new World()];
    run(world, 1);
    assert.equal(world.stats().tier, "crowd");
    twin.restore(world.snapshot());
    for (const each of [world, twin]) run(each, 0.25);
    assert.equal(twin.stateHash(), world.stateHash());
    run(world, 6);
    for (const { name, shape } of [...scene.bodies.slice(1), ...scene.particles]) {
      const state = world.get(name);
      const points = shape?.size ? cornersOf(state, shape.size) : [state.position];
      for (const point of points)
        atLeast(point[2] - heightOn(scene.bodies[0].shape, point), shape ? (shape.radius ?? 0) - 0.01 : 0, name);
    }
    const load = world
      .forces("ground")
      .filter(({ kind }) => kind !== "gravity")
      .reduce((sum, { force }) => add(sum, force), [0, 0, 0]);
    near(load, [0, 0, -102 * g], CROWD * 102 * g, "load");
  }
});

test("a crowd slides across a flat mesh without snagging", () => {
  const bodies = range(144).map((i) => ({
    name: `b${i}`,
    shape: box(0.2, 0.2, 0.2),
    position: [0.2 * (i % 12) - 3, 0.2 * Math.floor(i / 12) - 1, 0.1],
    velocity: [3, 0, 0],
  }));
  const world = new World({
    material: { kineticFriction: 0.2 },
    bodies: [ground(soup(irregular(8, 5, true))), ...bodies],
  });
  run(world, 1);
  assert.equal(world.stats().tier, "crowd");
  for (const { name, position } of bodies)
    near(world.get(name).position, add(position, [3 - 0.1 * g, 0, 0]), CROWD, name);
});

test("64 things far apart on a mesh are each exact, more are one crowd, and all come to rest and sleep", () => {
  for (const [count, tier, limit] of [
    [64, "exact", EXACT],
    [65, "crowd", 0.005],
  ]) {
    const bodies = range(count).map((i) => ({
      name: `b${i}`,
      shape: SHAPES.box,
      position: [3 * (i % 9) - 12, 3 * Math.floor(i / 9) - 12, 0.1],
      velocity: [0.3, 0, 0],
    }));
    const world = new World({
      material: { kineticFriction: 0.5 },
      bodies: [ground(heightfield(31, 30, () => 0)), ...bodies],
    });
    world.step();
    assert.equal(world.stats().tier, tier);
    run(world, 2);
    assert.equal(world.stats().sleeping, count);
    for (const { name, position } of bodies)
      near(world.get(name).position, add(position, [0.09 / g, 0, 0]), limit, name);
  }
});

test("a moment names a mesh, and queries find it", () => {
  const world = new World({
    bodies: [
      ground(
        strip([
          [-2, -1],
          [2, 1],
        ]),
      ),
      { name: "ball", shape: sphere(0.2), position: [0, 0, 1 + 0.2 * Math.hypot(1, 0.5)] },
    ],
    moments: [{ name: "landing", when: "impact(ball, ground)" }],
  });
  const { id } = world.get("ground");
  const ray = world.raycast({ origin: [1, 0, -3], direction: Z });
  const sweep = world.shapecast({ shape: box(1, 1, 1), position: [1, 1, 5], direction: [0, 0, -1] });
  assert.deepEqual([ray.id, sweep.id], [id, id]);
  near([ray.distance, sweep.distance], [3.5, 3.75], EXACT);
  assert.deepEqual(
    [0.55, 0.7].map((z) => world.overlaps({ shape: sphere(0.1), position: [1, 1, z] })),
    [[id], []],
  );
  near(runExactly(world, 0.5).find(({ name }) => name === "landing").time, Math.sqrt(2 / g), EXACT);
});
