// Rods, rings and shells in the crowd tier: nothing passes through them, nor they through anything, and they wedge.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { box, g, sphere } from "./cases/staging.js";
import { atMost, CROWD, near } from "./expect.js";
import {
  add,
  cross,
  distance,
  inverse,
  norm,
  random,
  range,
  rotate,
  scale,
  sub,
  turn,
  unit,
  X,
  Y,
  Z,
  ZERO,
} from "./math.js";

const SEEDS = range(Number(process.env.KINELAB_SHOTS ?? 1)).map((n) => n + 1);

const R = 0.02;
const HOOP = { type: "hoop", radius: R };
const ROD = { type: "rod", length: 2 * R };
const ring = (radius, innerRadius, length) => ({ type: "ring", radius, innerRadius, length });
const BOUNCY = { restitution: 0.7, staticFriction: 0.3 };

/** Ropes that stay slack join these things to a long row of balls far below, which makes one crowd of them all. */
function inCrowd({ bodies, ...scene }) {
  const row = range(150).map((i) => ({ name: `row${i}`, shape: sphere(0.1), position: [5 + 0.2 * i, 0, -4.9] }));
  const named = bodies.map((body, i) => ({ name: `b${i}`, ...body }));
  const ropes = named
    .filter(({ fixed }) => !fixed)
    .map(({ name }) => ({ type: "rope", a: name, b: "row0", length: 1e3 }));
  return new World({ ...scene, planes: [{ point: [0, 0, -5] }], bodies: [...named, ...row], joints: ropes });
}

const within = (frame, point) => rotate(inverse(frame.orientation), sub(point, frame.position));

/** Whether the circle of one ring goes through the disc of another just once. */
function areLinked(a, b, radius) {
  const [center, axis] = [within(a, b.position), rotate(inverse(a.orientation), rotate(b.orientation, Z))];
  if (Math.hypot(axis[0], axis[1]) * radius <= Math.abs(center[2])) return false;
  const level = unit(cross(axis, Z));
  const down = cross(axis, level);
  const [middle, aside] = [
    add(center, scale(down, -center[2] / down[2])),
    Math.sqrt(radius ** 2 - (center[2] / down[2]) ** 2),
  ];
  const [one, other] = [aside, -aside].map((along) => norm(add(middle, scale(level, along))) < radius);
  return one !== other;
}

const HALF = 0.07;

/** The thin walls of a closed crate. */
const WALLS = [X, Y, Z].flatMap((axis) =>
  [1, -1].map((side) => ({
    shape: box(...axis.map((along) => (along ? 0.004 : 2 * HALF + 0.008))),
    position: scale(axis, side * (HALF + 0.002)),
  })),
);

const asHull = ({ shape, position }) => {
  const points = range(8).map((corner) => shape.size.map((side, k) => side * (((corner >> k) & 1) - 0.5)));
  return { shape: { type: "hull", points }, position };
};

const CRATES = {
  "a fixed crate": { fixed: true, shape: { type: "compound", parts: WALLS } },
  "a fixed crate of hulls": { fixed: true, shape: { type: "compound", parts: WALLS.map(asHull) } },
  "a loose crate": { mass: 0.5, shape: { type: "compound", parts: WALLS } },
};

for (const [name, crate] of Object.entries(CRATES)) {
  for (const shape of [HOOP, ROD]) {
    test(`a shot into ${name} of ${shape.type}s knocks none out, and links no two`, () => {
      for (const next of SEEDS.map(random)) {
        const pieces = range(12).map((n) => ({
          shape,
          mass: 0.003,
          position: [0.045 * (n % 2), 0.045 * (((n >> 1) % 3) - 1), 0.045 * Math.floor(n / 6) - 0.045],
          orientation: turn([next(), next(), next()], 6 * next()),
        }));
        const shot = { shape: sphere(R), mass: 0.02, position: [-0.045, 0.01, -0.03], velocity: [50, 5, 0] };
        const world = inCrowd({ material: BOUNCY, bodies: [...pieces, shot, { ...crate, name: "crate" }] });
        assert.equal(run(world, 3).stats().tier, "crowd");
        const all = range(13).map((n) => world.get(`b${n}`));
        for (const { position } of all)
          atMost(Math.max(...within(world.get("crate"), position).map(Math.abs)), HALF + 0.002);
        for (const a of range(shape === HOOP ? 12 : 0)) {
          for (const b of range(a)) assert.ok(!areLinked(all[a], all[b], 0.98 * R), `${a} and ${b}`);
        }
      }
    });
  }
}

/** A bar of triangles along z, 4 mm across. */
const MESH_BAR = {
  type: "mesh",
  points: range(6).map((i) => [0.002 * Math.cos(2.1 * (i % 3)), 0.002 * Math.sin(2.1 * (i % 3)), i < 3 ? -1 : 1]),
  triangles: range(3).flatMap((i) => [
    [i, (i + 1) % 3, i + 3],
    [(i + 1) % 3, ((i + 1) % 3) + 3, i + 3],
  ]),
};

for (const bar of [MESH_BAR, { type: "cylinder", radius: 0.002, length: 2 }, { type: "rod", length: 1 }]) {
  test(`hoops that are shot at stay on their ${bar.type}`, () => {
    for (const next of SEEDS.map(random)) {
      const orientation = turn(Y, Math.PI / 2);
      const hoops = range(4).map((i) => ({
        shape: HOOP,
        mass: 0.003,
        orientation,
        position: [0.005 * i, 0, 0.003 * next()],
      }));
      const shot = { shape: sphere(0.01), mass: 0.02, position: [0.007, -0.1, -0.01 * next()], velocity: [0, 30, 0] };
      const world = inCrowd({ material: BOUNCY, bodies: [...hoops, shot, { fixed: true, shape: bar, orientation }] });
      run(world, 4);
      for (const n of range(4)) atMost(norm(world.get(`b${n}`).position.with(0, 0)), R);
    }
  });
}

test("a chain of real links that is shot at stays whole", () => {
  const links = range(6).map((i) => ({
    shape: ring(R, 0.015, 0.004),
    mass: 0.01,
    fixed: i === 0,
    orientation: turn(i % 2 ? X : Y, Math.PI / 2),
    position: [0, 0, -0.0295 * i],
  }));
  const shot = { shape: sphere(0.03), mass: 0.05, position: [-0.2, 0.005, -0.1], velocity: [20, 0, 0] };
  const world = run(inCrowd({ material: { staticFriction: 0.3 }, bodies: [...links, shot] }), 8);
  for (const n of range(5)) assert.ok(areLinked(world.get(`b${n}`), world.get(`b${n + 1}`), 0.0175), `link ${n}`);
});

test("a bead stays in a thin shell that is struck hard", () => {
  for (const bead of [sphere(0.003), box(0.006, 0.006, 0.006), { type: "rod", length: 0.01 }]) {
    const shell = { shape: { type: "shell", radius: R }, mass: 0.01 };
    const shot = { shape: sphere(R), mass: 0.05, position: [-0.1, 0.005, 0], velocity: [50, 0, 0] };
    const world = run(inCrowd({ material: BOUNCY, bodies: [shell, { shape: bead, mass: 0.002 }, shot] }), 5);
    atMost(distance(world.get("b0").position, world.get("b1").position), R, bead.type);
  }
});

/** A ring with 5 mm of play on a pole. A couple C presses its two rims with C / l each, which holds 2 μ C / l. */
const cocked = (torque, settings) =>
  inCrowd({
    material: { staticFriction: 0.3 },
    bodies: [
      { shape: ring(0.2, 0.105, 0.06), torque: [0, torque, 0] },
      { shape: { type: "cylinder", radius: 0.1, length: 3 }, fixed: true },
    ],
    ...settings,
  });

test("a ring that is cocked on a pole holds still, and the pole carries it", () => {
  const world = run(cocked(5, { sleep: false }), 40);
  assert.equal(world.stats().tier, "crowd");
  near(world.get("b0").velocity, ZERO, 1e-4);
  const fromPole = world.forces("b0").filter(({ source }) => source === world.find("b1"));
  near(add(...fromPole.map(({ force }) => force)), [0, 0, g], CROWD * g);
  near(add(...fromPole.map(({ torque }) => torque)), [0, -5, 0], CROWD * 5);
});

test("a snapshot of it carries on bit for bit, and it falls when the pole is taken away", () => {
  const [world, copy] = [run(cocked(5), 8), new World()];
  copy.restore(world.snapshot());
  assert.equal(run(world, 30).stateHash(), run(copy, 30).stateHash());
  world.remove("b1");
  near(run(world, 6).get("b0").velocity, [0, 0, -0.1 * g], CROWD);
});

test("a smooth ball that is pushed sideways stays in the seat of a ring", () => {
  const position = [0, 0, 0.05 + Math.sqrt(0.4 ** 2 - 0.3 ** 2)];
  const bodies = [
    { shape: sphere(0.4), position, force: [3, 1, 0] },
    { shape: ring(0.5, 0.3, 0.1), fixed: true },
  ];
  const ball = run(inCrowd({ sleep: false, bodies }), 40).get("b0");
  near(ball.position, position, 0.002);
  near(ball.velocity, ZERO, 1e-3);
});
