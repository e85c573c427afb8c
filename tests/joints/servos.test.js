// Motors that seek a position.

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, World } from "../api/engine.js";
import { inBothFrames, inCrowd, isCrowd, isExact, resumes } from "../apparatus/setting.js";
import { box } from "../physics/cases/staging.js";
import { near } from "../physics/expect.js";
import { balance } from "../physics/formula-scenes.js";
import { random, range, Z, ZERO } from "../physics/math.js";

const [G, STEP] = [9.8, 1 / 60];

/** A level arm of 2 kg whose centre is half a metre out. A positive angle raises it. */
const arm = (motor, hinge = {}) => ({
  bodies: [{ name: "arm", shape: box(1, 0.1, 0.1), mass: 2, position: [0.5, 0, 0] }],
  joints: [{ name: "servo", type: "hinge", a: "arm", pivot: ZERO, axis: [0, -1, 0], motor, ...hinge }],
});
const ARM_INERTIA = 2 * (1.01 / 12 + 0.25);

const lift = (motor) => ({
  bodies: [{ name: "deck", shape: box(1, 1, 0.1), mass: 3 }],
  joints: [{ name: "servo", type: "slider", a: "deck", axis: Z, motor }],
});

/** The servo's coordinate after each of some steps. */
const trace = (world, steps) =>
  range(steps).map(() => {
    const { angle, offset } = run(world, 1).get("servo");
    return angle ?? offset;
  });

/** It never turns back, never passes its target, and ends there. */
function arrives(path, target, within, label = "") {
  const left = [0, ...path].map((at) => (target - at) * Math.sign(target));
  assert.ok(Math.min(...left) >= -within, `${label} overshoots by ${-Math.min(...left)}`);
  const back = Math.max(...left.slice(1).map((each, at) => each - left[at]));
  assert.ok(back <= within, `${label} turns back by ${back}`);
  near(path.at(-1), target, within, `${label} end`);
}

inBothFrames((open) => {
  test("an arm goes at its top speed, holds its weight there, and has done the work m g h", () => {
    const opened = open(arm({ target: 0.51, maxSpeed: 1.5 }));
    const { world } = opened;
    near(
      trace(world, 30),
      range(30).map((at) => Math.min(1.5 * (at + 1) * STEP, 0.51)),
      1e-8,
      "angles",
    );
    isExact(opened);
    near(world.totals().work, 2 * G * 0.5 * Math.sin(0.51), 1e-4, "work");
    near(opened.force("arm", "joint"), [0, 0, 2 * G], 1e-8, "force");
    assert.ok(run(world, 60).get("arm").sleeping);
    world.set("servo", { motor: { target: -7, maxSpeed: 14 } });
    near(run(world, 40).get("servo").angle, -7, 1e-8, "over a whole turn back");
  });
});

test("a flywheel of limited effort arrives without overshoot, a little later than the quickest way", () => {
  const next = random(7);
  for (const trial of range(6 * Number(process.env.KINELAB_FUZZ ?? 1))) {
    const [inertia, seconds, target] = [
      10 ** (6 * next() - 3),
      0.05 + next(),
      (next() < 0.5 ? -1 : 1) * 10 ** (3 * next() - 2),
    ];
    // At full effort for half of the way and against it for the rest, it takes 2 √(θ I / τ).
    const maxEffort = (4 * Math.abs(target) * inertia) / seconds ** 2;
    const world = new World({
      bodies: [{ name: "wheel", shape: box(1, 1, 1), momentOfInertia: inertia }],
      joints: [{ name: "servo", type: "hinge", a: "wheel", motor: { target, maxEffort } }],
    });
    const path = trace(world, Math.ceil((1.3 * seconds) / STEP) + 8);
    arrives(path, target, 1e-8, `trial ${trial}`);
    const hardest =
      Math.max(...path.slice(2).map((at, step) => Math.abs(at - 2 * path[step + 1] + path[step]))) / STEP ** 2;
    assert.ok(hardest * inertia <= maxEffort * (1 + 1e-6), `trial ${trial} used ${hardest * inertia} of ${maxEffort}`);
  }
});

test("it brakes in time for a load that it lowers, carries or drives through a gear", () => {
  const carrying = lift({ target: -0.6, maxEffort: 1.3 * 43 * G });
  carrying.bodies.push({ shape: box(0.4, 0.4, 0.4), mass: 40, position: [0, 0, 0.25] });
  const geared = lift({ target: 0.6, maxEffort: 400 });
  geared.bodies.push({ name: "wheel", shape: box(1, 1, 1), momentOfInertia: 2, position: [5, 0, 0] });
  geared.joints.push({ name: "axle", type: "hinge", a: "wheel" }, { type: "gear", a: "axle", b: "servo", ratio: 8 });
  for (const [label, scene] of Object.entries({ carrying, geared, arm: arm({ target: -1, maxEffort: 1.5 * G }) })) {
    const world = new World(scene);
    const before = balance(world.totals());
    arrives(trace(world, 110), scene.joints[0].motor.target, 1e-8, label);
    near(balance(world.totals()), before, 2e-3, `${label}: energy + dissipated − work`);
  }
});

test("a load beyond its strength falls at g − F / m, and it comes back when it is stronger", () => {
  const world = new World(lift({ target: 0, maxEffort: 20 }));
  near(trace(world, 30).at(-1), -0.5 * (G - 20 / 3) * 0.25, 1e-8, "offset");
  world.set("servo", { motor: { target: 0, maxEffort: 90 } });
  const path = trace(world, 70);
  assert.ok(Math.max(...path) < 1e-8);
  near(path.at(-1), 0, 1e-8, "offset");
});

test("it sets off from a limit, and a target beyond one is that limit", () => {
  const world = new World(arm({ target: 2, maxEffort: 30 }, { limits: [0, 0.8] }));
  arrives(trace(world, 50), 0.8, 1e-8);
  assert.ok(run(world, 50).get("arm").sleeping);
});

test("a live target is followed, with the torque I α + m g r cos θ", () => {
  for (const maxEffort of [undefined, 200]) {
    const world = new World(arm({ target: "0.4 * (1 - cos(3 * t))", maxEffort }));
    const angleAt = (time) => 0.4 * (1 - Math.cos(3 * time));
    near(
      trace(world, 40),
      range(40).map((at) => angleAt((at + 1) * STEP)),
      1e-7,
      "angles",
    );
    const torque = ARM_INERTIA * 3.6 * Math.cos(3 * world.time) + G * Math.cos(angleAt(world.time));
    near(-world.measure("torque(arm, servo, [0, 0, 0]).y"), torque, 1e-5, "torque");
    resumes(world, 1e-5);
  }
  const world = new World(arm({ target: "if(t > 0.1 s, 0.5, 0)", maxSpeed: 2 }));
  near(
    trace(world, 30),
    range(30).map((at) => Math.min(Math.max(2 * ((at + 1) * STEP - 0.1), 0), 0.5)),
    1e-6,
    "a jump",
  );
});

test("a live speed turns a hinge by its integral", () => {
  const world = new World(arm({ speed: "1.2 * sin(3 * t)" }));
  near(trace(world, 30).at(-1), 0.4 * (1 - Math.cos(1.5)), 1e-8, "angle");
});

test("a target that is set before each step is met at its end, and is saved", () => {
  const world = new World(arm({ target: 0 }));
  for (const step of range(20)) {
    world.set("servo", { motor: { target: Math.sin(0.1 * step) } });
    near(trace(world, 1)[0], Math.sin(0.1 * step), 1e-8, "angle");
  }
  const motor = { speed: 0, target: -1, maxSpeed: 3, maxEffort: 40 };
  world.set("servo", { motor });
  assert.deepEqual(run(world, 5).get("servo").motor, motor);
  const copy = new World();
  copy.restore(world.snapshot());
  assert.deepEqual(copy.forces("arm"), world.forces("arm"));
  resumes(world);
});

test("in the crowd tier it arrives and holds to a percent", () => {
  for (const [scene, thing, work] of [
    [arm({ target: 0.5, maxSpeed: 2 }), "arm"],
    [arm({ target: -0.5, maxEffort: 20 }), "arm"],
    [lift({ target: 0.5, maxEffort: 60 }), "deck", 3 * G * 0.5],
  ]) {
    const { world } = inCrowd(scene, thing);
    const { target } = scene.joints[0].motor;
    arrives(trace(world, 50), target, 0.01 * Math.abs(target), JSON.stringify(scene.joints[0].motor));
    isCrowd({ world });
    near(world.get(thing).velocity, ZERO, 1e-3, "velocity");
    if (work) near(world.totals().work, work, 0.02 * work, "work");
  }
});

test("a speed beside a target, and a top speed with none, are refused", () => {
  assert.throws(() => new World(arm({ target: 1, speed: 2 })), { path: "joints[0].motor.speed", message: /maxSpeed/ });
  assert.throws(() => new World(arm({ maxSpeed: 2 })), { path: "joints[0].motor.target" });
  const world = new World(arm({ target: 1 }));
  assert.throws(() => world.set("servo", { motor: { target: Number.NaN } }), { path: "joint.motor.target" });
  assert.equal(world.get("servo").motor.target, 1);
});
