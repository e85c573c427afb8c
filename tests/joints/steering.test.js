// Bodies that are moved from code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { upgradedLink } from "../../www/core/upgrade.js";
import { run, World } from "../api/engine.js";
import { asWritten, inCrowd, isCrowd, isExact, resumes } from "../apparatus/setting.js";
import { box } from "../physics/cases/staging.js";
import { near } from "../physics/expect.js";
import { balance } from "../physics/formula-scenes.js";
import { turn, Z } from "../physics/math.js";

const [G, STEP, FRICTION] = [9.8, 1 / 60, 0.5];

const loaded = (deck = {}) => ({
  material: { staticFriction: FRICTION },
  bodies: [
    { name: "deck", shape: box(4, 4, 0.2), position: [0, 0, -0.1], fixed: true, ...deck },
    { name: "crate", shape: box(0.4, 0.4, 0.2), position: [0.5, 0, 0.1], mass: 2 },
  ],
});

for (const [tier, open, isInTier, share] of [
  ["exact", asWritten, isExact, 1e-6],
  ["crowd", (scene) => inCrowd(scene, "crate"), isCrowd, 0.03],
]) {
  test(`in the ${tier} tier, a crate slips back by v² / 2μg as its deck sets off, and is then carried`, () => {
    const { world } = open(loaded());
    const [speed, before] = [1.2, balance(run(world, 5).totals())];
    for (let step = 1; step <= 40; step++) {
      world.moveTo("deck", { position: [speed * step * STEP, 0, -0.1] });
      world.step();
    }
    isInTier({ world });
    assert.deepEqual(world.get("deck").position, [speed * 40 * STEP, 0, -0.1]);
    near(world.get("deck").velocity, [speed, 0, 0], 1e-12, "the deck's velocity");
    near(world.get("crate").velocity, [speed, 0, 0], share, "the crate's velocity");
    const slip = speed ** 2 / (2 * FRICTION * G);
    near(0.5 + speed * 40 * STEP - world.get("crate").position[0], slip, share * slip, "slip");
    near(world.totals().work, 2 * speed ** 2, share * 2 * speed ** 2, "work, m v²");
    if (tier === "exact") near(balance(world.totals()), before, 1e-6, "energy + dissipated − work");
  });
}

test("under advance, a deck has the velocity of its targets at any frame rate", () => {
  for (const frames of [[1 / 144], [1 / 60], [1 / 24], [0.003, 0.05, 0.011, 0.02]]) {
    const world = new World(loaded());
    for (let [frame, clock] = [0, 0]; clock < 0.6; frame++) {
      const elapsed = frames[frame % frames.length];
      clock += elapsed;
      world.moveTo("deck", { position: [0.8 * clock, 0, -0.1], orientation: turn(Z, 0.3 * clock) });
      world.advance(elapsed);
      if (world.time === 0) continue;
      const { position, velocity, angularVelocity } = world.get("deck");
      near([position[0], velocity[0], angularVelocity[2]], [0.8 * world.time, 0.8, 0.3], 1e-9, `at ${frames}`);
    }
  }
});

test("a move with a duration is steady, ends on its target, stops there and lets its load sleep", () => {
  const world = new World(loaded());
  const target = { position: [0.25, 0, -0.1], orientation: turn(Z, 0.2) };
  world.moveTo("deck", { ...target, duration: 0.5 });
  near(run(world, 12).get("deck").position, [0.1, 0, -0.1], 1e-14, "two fifths of the way");
  assert.deepEqual(run(world, 18).get("deck").position, target.position);
  const { position, orientation, velocity, angularVelocity, motion } = run(world, 90).get("deck");
  assert.deepEqual({ position, orientation }, target);
  assert.deepEqual([velocity, angularVelocity, motion], [[0, 0, 0], [0, 0, 0], {}]);
  assert.ok(world.get("crate").sleeping);

  world.moveAt("deck", { velocity: [0, 0, -20] });
  near(run(world, 6).get("crate").velocity[2], -G * 0.1, 1e-9, "the crate falls as the deck drops away");
});

test("a paddle strikes a ball in its way to (1 + e) times its own speed", () => {
  const world = new World({
    gravity: [0, 0, 0],
    material: { restitution: 0.6 },
    bodies: [{ name: "paddle", shape: box(0.02, 1, 1), motion: {} }],
    particles: [{ name: "ball", radius: 0.02, position: [0.5, 0, 0] }],
  });
  run(world, 60).moveTo("paddle", { position: [1, 0, 0] });
  near(run(world, 1).get("ball").velocity, [1.6 * 60, 0, 0], 1e-7, "velocity");
});

test("a call takes over only the part of a motion that it mentions", () => {
  const world = new World(loaded({ motion: { velocity: ["3 * t", 0, 0], angularVelocity: [0, 0, "2 * t"] } }));
  world.moveAt("deck", { velocity: [0, 0.5, 0] });
  const { position, angularVelocity } = run(world, 30).get("deck");
  near([...position, angularVelocity[2]], [0, 0.25, -0.1, 1], 1e-12, "position and ω");
});

test("a move is saved, is dropped by a new place, and survives a step that fails", () => {
  const world = new World(loaded());
  world.moveTo("deck", { position: [0.3, 0.1, 0], orientation: turn(Z, 0.4), duration: 0.41 });
  const hash = run(world, 7).stateHash();
  world.set("deck", world.get("deck"));
  assert.equal(world.stateHash(), hash);
  resumes(world, 1e-5);
  assert.deepEqual(world.get("deck").position, [0.3, 0.1, 0]);

  world.moveTo("deck", { position: [9, 0, 0], duration: 1 });
  run(world, 2).set("deck", { position: [-5, 0, 0] });
  assert.deepEqual(run(world, 2).get("deck").position, [-5, 0, 0]);

  world.set("crate", { force: [0, 0, `1 N * sqrt(${world.time + 0.01} - t / 1 s)`] });
  world.moveTo("deck", { position: [-4, 0, 0] });
  const before = [world.stateHash(), world.get("deck")];
  assert.throws(() => world.step(), /the world stopped/);
  assert.deepEqual([world.stateHash(), world.get("deck")], before);
});

test("a free thing, a particle's turn and bad numbers are refused", () => {
  const world = new World({ ...loaded(), particles: [{ name: "peg", fixed: true, position: [9, 0, 0] }] });
  const scene = world.toScene();
  assert.throws(() => world.moveTo("crate", { position: [0, 0, 1] }), /moved by forces/);
  assert.throws(() => world.moveAt("peg", { angularVelocity: Z }), /never rotates/);
  assert.throws(() => world.moveTo("deck", { position: [0, Number.NaN, 0] }), { path: "target.position[1]" });
  assert.throws(() => world.moveTo("deck", { orientation: [0, 0, 0, 0] }), { path: "target.orientation" });
  assert.throws(() => world.moveTo("deck", { position: Z, duration: 0 }), { path: "target.duration" });
  assert.throws(() => world.moveAt("deck", { velocity: ["t", 0, 0] }), /rates/);
  assert.deepEqual(world.toScene(), scene);
});

test("a rate on a fixed thing is refused, unless the scene is of version 1", () => {
  for (const key of ["velocity", "angularVelocity"]) {
    const scene = loaded({ [key]: [1, 0, 0] });
    assert.throws(() => new World(scene), { path: `bodies[0].${key}`, message: /motion/ });
    for (const stored of [
      { version: 1, ...scene },
      JSON.stringify({ ...scene, version: 1 }),
      upgradedLink(JSON.stringify(scene)),
    ]) {
      assert.deepEqual(run(new World(stored), 1).get("deck")[key], [0, 0, 0]);
    }
    assert.throws(() => new World(loaded()).set("deck", { [key]: Z }), { path: `body.${key}` });
  }
  assert.throws(() => new World().addParticle({ fixed: true, velocity: Z }), { path: "particle.velocity" });
});

test("a moving thing can be made fixed, which stops it", () => {
  for (const fix of [() => ({ fixed: true }), (state) => ({ ...state, fixed: true })]) {
    const world = new World({ bodies: [{ shape: box(1, 2, 3), velocity: ["2 m/s", 0, 0], angularVelocity: Z }] });
    world.set(1, fix(world.get(1)));
    const { position, velocity, angularVelocity } = run(world, 2).get(1);
    assert.deepEqual([...position, ...velocity, ...angularVelocity], Array(9).fill(0));
  }
});
