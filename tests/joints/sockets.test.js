// The swing and twist limits of a ball joint.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { inCrowd, isCrowd, isExact, resumes } from "../apparatus/setting.js";
import { box } from "../physics/cases/staging.js";
import { near } from "../physics/expect.js";
import { balance } from "../physics/formula-scenes.js";
import { cross, random, range, rotate, turn, X, Z, ZERO } from "../physics/math.js";

const [G, WEIGHTLESS] = [9.8, { gravity: ZERO }];

/** A limb whose centre is half a metre along `along` from a shoulder at the origin, turning about that at ω. */
function limb(along, omega, shoulder, settings = WEIGHTLESS) {
  const position = along.map((part) => 0.5 * part);
  const body = { name: "limb", shape: box(0.1, 0.1, 0.1), momentOfInertia: 0.05, position };
  return {
    ...settings,
    bodies: [{ ...body, angularVelocity: omega, velocity: cross(omega, position) }],
    joints: [{ name: "shoulder", type: "ball", a: "limb", pivot: ZERO, ...shoulder }],
  };
}

test("a swing and a twist stop at their limits, at the times that their rates give", () => {
  const along = [0.36, 0.48, 0.8];
  for (const [omega, limits, reading, value] of [
    [[1.6, -1.2, 0], { swingLimit: 0.7 }, "swing", 0.7],
    [[-1.6, 1.2, 0], { swingLimit: 2.9, twistLimits: [-0.1, 0.1] }, "swing", 2.9],
    [along.map((part) => 2 * part), { twistLimits: [-0.2, 0.9] }, "twist", 0.9],
    [along.map((part) => -2 * part), { twistLimits: [-4, 0.5], swingLimit: 0.1 }, "twist", -4],
  ]) {
    const world = new World(limb(along, omega, limits));
    near(run(world, 6).get("shoulder")[reading], 0.2 * Math.sign(value), 1e-7, `${reading} on the way`);
    near(run(world, 130).get("shoulder")[reading], value, 1e-8, reading);
    near(world.takeEvents()[0].time, Math.abs(value) / 2, 1e-6, "time");
    near(world.get("limb").angularVelocity, ZERO, 1e-6, "ω");
  }
});

test("a limb that leans on its cone goes round it steadily, held by the torque that Euler's equations ask for", () => {
  const [limit, rate] = [0.6, 3];
  const along = [Math.sin(limit), 0, Math.cos(limit)];
  const world = new World(limb(along, [0, 0, rate], { axis: Z, axisA: along, swingLimit: limit }, {}));
  near(world.get("shoulder").swing, limit, 1e-15, "swing");
  // About the shoulder, the weight's moment and the centrifugal one both tip it outward.
  const tipping = G * 0.5 * along[0] + rate ** 2 * 0.25 * along[0] * along[2];
  near(world.measure("torque(limb, shoulder, [0, 0, 0]).y"), -tipping, 1e-8, "torque");
  const position = rotate(turn(Z, rate), along).map((part) => 0.5 * part);
  near(run(world, 60).get("limb").position, position, 1e-6, "position after a second");
  isExact({ world });
});

test("two tumbling bodies keep within their limits, with their angular momentum and their ledger", () => {
  const next = random(3);
  const vector = (size) => range(3).map(() => size * (2 * next() - 1));
  for (const trial of range(3 * Number(process.env.KINELAB_FUZZ ?? 1))) {
    const [swingLimit, twistLimits] = [0.2 + 1.6 * next(), [-next(), next()]];
    const world = new World({
      ...WEIGHTLESS,
      bodies: [0.3, -0.3].map((x) => ({ shape: box(0.5, 0.2, 0.1), position: [x, 0, 0], angularVelocity: vector(6) })),
      joints: [{ name: "waist", type: "ball", a: 1, b: 2, pivot: ZERO, swingLimit, twistLimits }],
    });
    const first = run(world, 1).totals();
    for (const _ of range(60)) {
      const { swing, twist } = run(world, 1).get("waist");
      const past = Math.max(swing - swingLimit, twist - twistLimits[1], twistLimits[0] - twist);
      assert.ok(past < 1e-8, `trial ${trial} is ${past} past a limit`);
    }
    assert.ok(world.takeEvents().length > 0);
    near(world.totals().angularMomentum, first.angularMomentum, 1e-6, "angular momentum");
    near(balance(world.totals()), balance(first), 1e-5 * first.kinetic, "energy + dissipated − work");
    const [hash, state] = [world.stateHash(), world.get("waist")];
    world.set("waist", state);
    assert.equal(world.stateHash(), hash);
    const { swing, twist } = new World(world.toScene()).get("waist");
    near([swing, twist], [state.swing, state.twist], 1e-12, "the readings of a saved scene");
    resumes(world, 1e-5);
  }
});

test("in the crowd tier a falling limb stops within a hundredth of a radian of its limits", () => {
  const { world } = inCrowd(limb(X, [8, 0, 0], { swingLimit: 0.8, twistLimits: [-0.3, 0.3] }, {}), "limb");
  const readings = range(50).map(() => run(world, 1).get("shoulder"));
  isCrowd({ world });
  near(Math.max(...readings.map(({ swing }) => swing)), 0.8, 0.01, "swing");
  near(Math.max(...readings.map(({ twist }) => twist)), 0.3, 0.01, "twist");
});

test("limits in degrees or out of order are refused, and a plain ball joint has no axes", () => {
  for (const limit of [{ swingLimit: 45 }, { swingLimit: 0 }, { twistLimits: [-30, 30] }, { twistLimits: [1, 0] }]) {
    assert.throws(() => new World(limb(X, ZERO, limit)), { path: `joints[0].${Object.keys(limit)}` });
  }
  const world = new World(limb(X, ZERO, { type: "hinge", axis: Z }));
  world.set("shoulder", { type: "ball" });
  assert.deepEqual(
    ["axis", "swing", "twist"].filter((key) => key in world.get("shoulder")),
    [],
  );
});
