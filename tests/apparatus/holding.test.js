// Keeping things in a plane, and welds that report their loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, sphere, WEIGHTLESS } from "../physics/cases/staging.js";
import { atMost, EXACT, near, SMOOTH } from "../physics/expect.js";
import { random, range, turn, X, Y, Z, ZERO } from "../physics/math.js";
import { asWritten, axle, disc, inBothFrames, isCrowd, resumes } from "./setting.js";

inBothFrames((open) => {
  for (const [what, holding] of [
    ["a joint", { joints: [{ type: "planar", a: "b", axis: Y }] }],
    ["the scene", { planar: Y }],
  ]) {
    test(`${what} keeps a lopsided body in its plane, against a force and a torque`, () => {
      const body = { name: "b", shape: box(1, 2, 3), mass: 12, orientation: turn(X, 0.5) };
      const run = open({ bodies: [{ ...body, force: [6, 5, 0], torque: [1, 2, 3] }], ...holding }).run(2, 1e-5);
      const moment = 10 * Math.cos(0.5) ** 2 + 5 * Math.sin(0.5) ** 2;
      near(run.position("b"), [1, 0, -2 * g], SMOOTH);
      near(run.spin("b"), [0, 4 / moment, 0], SMOOTH);
      near(run.force("b", "planar"), [0, -5, 0], EXACT);
      resumes(run.world);
    });
  }

  test("balls that meet out of line stay in their planes, and bounce as if head on", () => {
    const run = open({
      ...WEIGHTLESS,
      planar: Y,
      material: { restitution: 1 },
      particles: [
        { name: "a", radius: 0.5, velocity: X },
        { name: "b", radius: 0.5, position: [2, 0.6, 0] },
      ],
    }).run(2, EXACT);
    near(run.position("a"), [1.2, 0, 0], EXACT);
    near(run.velocity("b"), X, EXACT);
  });

  test("a cantilever's weld carries its weight, and the moment of that about the wall", () => {
    const run = open({
      bodies: [{ name: "beam", shape: box(2, 0.1, 0.1), mass: 5, position: X }],
      particles: [{ name: "sign", mass: 3, position: [2, 0, 0] }],
      joints: [
        { name: "root", type: "weld", a: "beam", pivot: ZERO },
        { name: "bracket", type: "weld", a: "sign", b: "beam", pivot: [1.5, 0, 0] },
      ],
    }).run(0.5, EXACT);
    near(run.back(run.world.get("root").force), [0, 0, 8 * g], SMOOTH);
    near(run.back(run.world.measure("root.couple")), [0, -11 * g, 0], SMOOTH);
    near(run.back(run.world.get("bracket").couple), [0, -1.5 * g, 0], SMOOTH);
    resumes(run.world);
  });

  test("a particle that is welded to a wheel rides round with it", () => {
    const run = open({
      ...WEIGHTLESS,
      bodies: [{ ...disc("wheel", 2, 1), torque: [0, 4, 0] }],
      particles: [{ name: "rider", mass: 3, position: X }],
      joints: [axle("wheel"), { name: "seat", type: "weld", a: "rider", b: "wheel" }],
    }).run(2, 10 * SMOOTH);
    near(run.position("rider"), [Math.cos(2), 0, -Math.sin(2)], SMOOTH);
    near(run.world.get("seat").couple, ZERO, EXACT);
  });

  test("a particle that slides in to the axle of a wheel speeds it up by the ratio of the inertias", () => {
    const run = open({
      ...WEIGHTLESS,
      bodies: [{ ...disc("wheel", 2, 1), angularVelocity: Y }],
      particles: [{ name: "bug", mass: 3, position: X, velocity: [0, 0, -1] }],
      joints: [axle("wheel"), { type: "slider", a: "bug", b: "wheel", axis: X, motor: { speed: -1 } }],
    }).run(1, 1e-3);
    // A motor acts by kicks, which are held to 50 times the tolerance in each of about two radians.
    near(run.position("bug"), ZERO, 2e-5);
    near(run.back(run.world.get("wheel").angularVelocity), [0, (1 + 3) / 1, 0], 2e-5);
    resumes(run.world);
  });

  test("a bead that friction holds on a turning wire does not creep along it", () => {
    const curve = { path: "[s, 0, 0]", from: 0, to: 3 };
    const run = open({
      ...WEIGHTLESS,
      bodies: [{ name: "arm", shape: sphere(0.1), angularVelocity: Z }],
      particles: [{ name: "bead", position: X, velocity: Y, force: [0, 0, -10] }],
      joints: [
        { type: "hinge", a: "arm", axis: Z },
        { type: "wire", a: "bead", b: "arm", curve, material: { staticFriction: 1 } },
      ],
    }).run(2, SMOOTH);
    near(Math.hypot(...run.position("bead")), 1, SMOOTH);
  });
});

test("a scene's planes are no things of their own, and follow edits", () => {
  const world = new World({ planar: Y, particles: [{ name: "p", force: Y }] });
  assert.deepEqual([world.stats().joints, world.toScene().joints, world.toScene().planar], [0, [], Y]);
  assert.equal(world.forces("p").find(({ kind }) => kind === "planar").source, null);
  assert.throws(() => world.get(2 ** 31 + 1));
  world.addParticle({ name: "q", position: [1, 2, 0], force: Y });
  world.addJoint({ type: "rope", a: "q", length: 100 });
  world.set("p", { position: [0, 5, 0] });
  world.step(0.5);
  near([world.get("p").position[1], world.get("q").position[1]], [5, 2], EXACT);
  world.remove("p");
  world.configure({ planar: null });
  world.step(1);
  near(world.get("q").position[1], 2.5, EXACT);
  assert.throws(() => world.configure({ planar: ZERO }), /planar.*zero length/);
});

test("a heap of hundreds keeps to its planes", () => {
  const next = random(7);
  const bodies = range(300).map((at) => ({
    shape: at % 2 ? sphere(0.2) : box(0.3, 0.3, 0.3),
    position: [(at % 20) * 0.5 + 0.05 * next(), 0.1 * next(), 0.3 + 0.5 * Math.floor(at / 20)],
  }));
  const walls = [{ normal: Z }, { point: [-0.5, 0, 0], normal: X }, { point: [10, 0, 0], normal: [-1, 0, 0] }];
  const run = asWritten({ planar: Y, material: { staticFriction: 0.4 }, planes: walls, bodies }).run(2, 10);
  isCrowd(run);
  const positions = run.world.positions();
  atMost(Math.max(...bodies.map(({ position }, at) => Math.abs(positions[3 * at + 1] - position[1]))), 0.01);
});

test("a weld's place moves with it, and one that has none is saved with none", () => {
  const pair = [
    { name: "a", shape: box(1, 1, 1), velocity: X },
    { name: "b", shape: box(1, 1, 1), position: X, velocity: X },
  ];
  const joints = [
    { name: "w", type: "weld", a: "a", b: "b", pivot: [0.5, 0, 0] },
    { name: "plain", type: "weld", a: "a", b: "b" },
  ];
  const { world } = asWritten({ ...WEIGHTLESS, bodies: pair, joints }).run(1, EXACT);
  near(world.get("w").pivot, [1.5, 0, 0], EXACT);
  assert.equal(world.get("plain").pivot, undefined);
  world.set("w", { ...world.get("w"), name: "seam" });
  near(world.get("seam").pivot, [1.5, 0, 0], EXACT);
});
