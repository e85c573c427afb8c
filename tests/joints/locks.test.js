// Particles and bodies with locked axes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { asWritten, inCrowd, isCrowd, isExact, resumes } from "../apparatus/setting.js";
import { box } from "../physics/cases/staging.js";
import { near } from "../physics/expect.js";
import { cross, random, range, turn, Y, Z, ZERO } from "../physics/math.js";

const G = 9.8;
const UPRIGHT = { rotation: ["x", "y", "z"] };
const FLAT = { translation: ["y"], rotation: ["x", "z"] };
const ball = (radius) => ({ type: "sphere", radius });
const lockOn = (world, name) => world.forces(name).find(({ kind }) => kind === "lock");

for (const [tier, open, isInTier, share] of [
  ["exact", asWritten, isExact, 1e-7],
  ["crowd", (scene) => inCrowd(scene, "thing"), isCrowd, 0.02],
]) {
  test(`in the ${tier} tier, a ball that cannot turn slides like a block, and its lock takes friction's torque`, () => {
    const { world } = open({
      material: { staticFriction: 0.3 },
      bodies: [
        { name: "thing", shape: ball(0.2), mass: 2, position: [0, 0, 0.2], velocity: [3, 0, 0], lock: UPRIGHT },
        { shape: box(20, 2, 1), position: [0, 0, -0.5], fixed: true },
      ],
    });
    const { velocity, orientation } = run(world, 30).get("thing");
    isInTier({ world });
    near(velocity, [3 - 0.3 * G * 0.5, 0, 0], 3 * share, "velocity");
    assert.deepEqual(orientation, [0, 0, 0, 1]);
    near(lockOn(world, "thing").torque, [0, -0.3 * 2 * G * 0.2, 0], share, "torque");
  });

  test(`in the ${tier} tier, a plunger that only goes up and down drives a smooth wedge`, () => {
    // With the wedge's face at 45°, it goes as fast as the plunger sinks: a = m g / (m + M).
    const points = [-1, 1].flatMap((y) => [
      [-1, y, 0],
      [1, y, 0],
      [1, y, 2],
    ]);
    const lock = { translation: ["x", "y"] };
    const { world } = open({
      bodies: [
        { name: "thing", shape: { type: "hull", points }, mass: 3, lock: { translation: ["y", "z"], ...UPRIGHT } },
      ],
      particles: [{ name: "plunger", radius: 0.2, position: [0.5, 0, 1.5 + 0.2 * Math.SQRT2], lock }],
    });
    const [wedge, plunger] = [run(world, 30).get("thing"), world.get("plunger")];
    isInTier({ world });
    near([wedge.velocity[0], plunger.velocity[2]], [G / 8, -G / 8], share, "velocities");
    assert.deepEqual(plunger.position.slice(0, 2), [0.5, 0]);
    near(lockOn(world, "plunger").force, [(3 * G) / 4, 0, 0], 8 * share, "the force on the plunger");
    near(lockOn(world, "thing").force, [0, 0, 3 * G + (3 * G) / 4], 40 * share, "the force on the wedge");
  });

  test(`in the ${tier} tier, a body that can turn about one axis, not a principal one, speeds up at τ / I`, () => {
    const inertia = [
      [2, 0, 0.5],
      [0, 2, 0.3],
      [0.5, 0.3, 3],
    ];
    const lock = { translation: ["x", "y", "z"], rotation: ["x", "y"] };
    const thing = { name: "thing", shape: ball(1), inertia, torque: [5, -4, 6], angularVelocity: [0, 0, 0], lock };
    const { world } = open({ bodies: [thing] });
    const { angularVelocity, orientation, position } = run(world, 60).get("thing");
    isInTier({ world });
    near(angularVelocity, [0, 0, 2], share, "ω");
    near(orientation, turn(Z, 1), share, "orientation");
    assert.deepEqual(position, ZERO);
  });
}

test("an impulse and a stated velocity lose what is locked at once", () => {
  const world = new World({
    gravity: ZERO,
    bodies: [{ name: "thing", shape: ball(1), mass: 2, momentOfInertia: 4, velocity: [1, 5, 0], lock: FLAT }],
  });
  world.applyImpulse("thing", [2, 7, 0], [0, 3, 1]);
  const { velocity, angularVelocity } = world.get("thing");
  near([...velocity, ...angularVelocity], [2, 0, 0, 0, 0.5, 0], 1e-15, "v and ω");
  near(world.totals().work, 0.5 * 2 * (4 - 1) + 0.5 * 4 * 0.25, 1e-14, "work");
});

test("in flight it follows a parabola at a steady spin, with the kernel and on the general path", () => {
  for (const drag of [0, 1e-30]) {
    const thing = {
      shape: box(1, 2, 3),
      velocity: [1, 0, 4],
      angularVelocity: [0, 2, 0],
      drag: { linear: drag },
      lock: FLAT,
    };
    const world = new World({ gravity: [1, 3, -G], bodies: [{ ...thing, orientation: [0.1, 0.5, 0.3, 0.8] }] });
    const { position, angularVelocity } = run(world, 60).get(1);
    near([...position, ...angularVelocity], [1.5, 0, 4 - G / 2, 0, 2, 0], 1e-7, "position and ω");
  }
});

test("with one turn locked, a body obeys Euler's equations under a torque about that axis alone", () => {
  const moments = [1, 2, 2.5];
  const inertia = moments.map((moment, row) => range(3).map((column) => (row === column ? moment : 0)));
  const world = new World({
    gravity: ZERO,
    bodies: [{ shape: ball(1), inertia, angularVelocity: [3, 2, 0], lock: { rotation: ["z"] } }],
  });
  // In the body's axes, with e the world's z: I ω̇ = I ω × ω + λ e and ė = e × ω, where λ keeps ω̇ · e = 0.
  const rates = (state) => {
    const [omega, e] = [state.slice(0, 3), state.slice(3)];
    const free = cross(
      omega.map((part, at) => part * moments[at]),
      omega,
    ).map((part, at) => part / moments[at]);
    const pushed = e.map((part, at) => part / moments[at]);
    const along = (vector) => vector.reduce((sum, part, at) => sum + part * e[at], 0);
    return [...free.map((part, at) => part - (pushed[at] * along(free)) / along(pushed)), ...cross(e, omega)];
  };
  let state = [3, 2, 0, ...Z];
  const ahead = (rate, h) => state.map((part, at) => part + h * rate[at]);
  for (const h of Array(1000).fill(1e-3)) {
    const first = rates(state);
    const second = rates(ahead(first, h / 2));
    const third = rates(ahead(second, h / 2));
    const fourth = rates(ahead(third, h));
    state = ahead(
      first.map((part, at) => part + 2 * second[at] + 2 * third[at] + fourth[at]),
      h / 6,
    );
  }
  const [x, y, z, w] = run(world, 60).get(1).orientation;
  near(
    [2 * (x * z - w * y), 2 * (y * z + w * x), 1 - 2 * (x * x + y * y)],
    state.slice(3),
    1e-5,
    "z in the body's axes",
  );
  near(world.totals().kinetic, 0.5 * (9 + 8), 1e-5, "energy");
  resumes(world);
});

test("something driven passes through a body that is locked against it, and does not fling it", () => {
  const world = new World({
    gravity: ZERO,
    bodies: [
      { shape: box(1, 1, 1), lock: { translation: ["x"] } },
      { shape: box(1, 1, 1), position: [-1.2, 0, 0], motion: { velocity: [1, 0, 0] } },
    ],
  });
  for (const _ of range(60)) {
    const [x, ...across] = run(world, 1).velocities().slice(0, 3);
    assert.ok(x === 0 && Math.hypot(...across) < 10, `its velocity is ${[x, ...across]}`);
  }
});

test("a rod to a cart that is locked to a line is a pendulum on a cart", () => {
  const world = new World({
    particles: [
      { name: "cart", mass: 3, lock: { translation: ["y", "z"] } },
      { name: "bob", position: [1, 0, 0] },
    ],
    joints: [{ type: "rod", a: "bob", b: "cart" }],
    duration: 1,
    measures: [{ name: "fastest", value: "greatest(cart.speed)" }],
  });
  world.run();
  // At the bottom M V = m v, and ½ M V² + ½ m v² = m g l.
  near(world.measure("fastest"), Math.sqrt((2 * G) / 12), 1e-6, "the cart's speed");
});

test("a heap of 300 flat bodies keeps to its plane, stays above its floor and gains no energy", () => {
  const next = random(5);
  const bodies = range(300).map((at) => ({
    shape: at % 2 ? ball(0.24) : box(0.45, 0.3, 0.4),
    position: [0.5 * (at % 30) - 7.25 + 0.01 * next(), 0.2 * next(), 0.25 + 0.5 * Math.floor(at / 30)],
    lock: FLAT,
  }));
  const walls = [1, -1].map((side) => ({ point: [-7.5 * side, 0, 0], normal: [side, 0, 0] }));
  const world = new World({ material: { staticFriction: 0.4 }, planes: [{}, ...walls], bodies });
  const before = world.totals();
  isCrowd({ world: run(world, 100) });
  const [positions, orientations] = [world.positions(), world.orientations()];
  for (const [at, { position }] of bodies.entries()) {
    assert.equal(positions[3 * at + 1], position[1]);
    near([orientations[4 * at], orientations[4 * at + 2]], [0, 0], 1e-14, "tilt");
    assert.ok(positions[3 * at + 2] > 0.19);
  }
  assert.ok(world.totals().energy < before.energy);
  const copy = new World();
  copy.restore(world.snapshot());
  assert.equal(run(copy, 5).stateHash(), run(world, 5).stateHash());
});

test("a lock is saved, survives being fixed, adds to the planar setting and can be taken off", () => {
  const world = new World({
    planar: Y,
    gravity: [1, 1, 1],
    bodies: [{ shape: ball(1), lock: { translation: ["x"] } }],
  });
  world.set(1, { fixed: true });
  assert.deepEqual(run(world, 1).toScene().bodies[0].lock, { translation: ["x"] });
  world.set(1, { fixed: false });
  near(run(world, 60).get(1).velocity, Z, 1e-12, "velocity");
  world.set(1, { lock: {} });
  near(run(world, 60).get(1).velocity, [1, 0, 2], 1e-12, "velocity");
  assert.ok(!("lock" in world.get(1)));
  assert.throws(() => world.set(1, { lock: { rotation: ["w"] } }), { path: "body.lock.rotation[0]" });
  assert.throws(() => world.set(1, { lock: { rotation: ["x", "x"] } }), /listed twice/);
});
