// `Search`: `solve`, one trial at a time.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Search, solve, solveAll, World } from "../api/engine.js";
import { near, SMOOTH } from "../physics/expect.js";
import { G, oscillator, ran, refusal, STOP, throwing } from "./problems.js";

const asking = (vary, until, parameters) => ({ ...throwing(parameters), solve: { vary, until } });
const trialOf = (scene, values) => new World({ ...scene, parameters: { ...scene.parameters, ...values } });

function inSlices(search, world) {
  while (!search.run(world, 7));
}

function byPlainSteps(_, world) {
  while (!world.ended) world.step();
}

/** A search at its end, whose progress has been checked on the way. */
function searched(scene, options, run = inSlices) {
  const search = new Search(scene, options);
  for (let values = search.next(), progress = 0; values; values = search.next()) {
    assert.deepEqual(search.next(), values);
    assert.ok(progress <= search.progress && search.progress <= 1);
    progress = search.progress;
    let world;
    try {
      world = trialOf(scene, values);
      run(search, world);
      search.tell(world);
    } catch (error) {
      search.fail(error.message);
    }
    world?.free();
  }
  assert.equal(search.progress, 1);
  return search;
}

const ANGLES = asking({ angle: ["1 deg", "89 deg"] }, [`range == ${(900 * Math.sin(0.6)) / G}`], { top: 0 });

test("it finds both angles for a range, however the trials are run", () => {
  for (const run of [inSlices, byPlainSteps, (_, world) => world.run()]) {
    const found = searched(ANGLES, { all: true }, run).solutions();
    assert.deepEqual(found, solveAll(ANGLES));
    assert.equal(found.length, 2);
    near(found[0].angle, 0.3, SMOOTH);
    near(found[1].angle, Math.PI / 2 - 0.3, SMOOTH);
  }
});

test("it gives what solve gives, for an equation, an inequality and two unknowns", () => {
  for (const scene of [
    ANGLES,
    asking({ v: [1, 100] }, ["range > 50 m"]),
    asking({ v: [1, 100], angle: [0.1, 1.5] }, ["range == 80 m", "greatest(ball.position.z) == 30 m"]),
  ]) {
    assert.deepEqual(searched(scene).solutions(), [solve(scene)]);
  }
});

test("a condition may read the past, even of a world that is too large to keep one", () => {
  const scene = asking({ v: [1, 100] }, ["greatest(ball.position.z) == 20 m"], { top: 0 });
  const speed = Math.sqrt(2 * G * 20) / Math.sin((40 * Math.PI) / 180);
  near(searched(scene, {}, byPlainSteps).solutions()[0].v, speed, SMOOTH);
  scene.particles.push(...Array.from({ length: 250 }, (_, i) => ({ position: [0, 1 + i, 1], fixed: true })));
  near(searched(scene).solutions()[0].v, speed, SMOOTH);

  const search = new Search(scene);
  const world = trialOf(scene, search.next());
  search.run(world, 1);
  assert.equal(new World(world.toScene()).settings().measures.length, scene.measures.length);
});

test("with no solution it throws what solve throws", () => {
  const scene = asking({ angle: ["1 deg", "89 deg"] }, ["range == 95 m"], { top: 0 });
  const { message } = refusal(() => solve(scene));
  for (const all of [false, true])
    assert.throws(() => searched(scene, { all }).solutions(), { message, path: "solve" });
});

test("it goes on past trials that fail, and gives the first cause if all do", () => {
  const failingAbove = (most) => (search, world) => {
    if (world.measure("angle") > most) throw new Error("too steep");
    inSlices(search, world);
  };
  near(searched(ANGLES, { all: true }, failingAbove(1)).solutions()[0].angle, 0.3, SMOOTH);
  assert.throws(
    () => searched(ANGLES, {}, failingAbove(0)).solutions(),
    /no run succeeds, as with angle = .*too steep/,
  );
});

test("the limit on its work ends a run that never stops, and counts steps that the caller takes", () => {
  const scene = {
    parameters: { x: 0 },
    substeps: 1000,
    particles: Array.from({ length: 2000 }, (_, i) => ({ position: [i, 0, 0], fixed: true })),
    solve: { vary: { x: [0, 1] }, until: ["x == 2"] },
  };
  const endless = { ...scene, moments: [{ when: "t < 0", do: STOP }] };
  for (const search of [searched(endless), searched({ ...scene, duration: 2 }, {}, byPlainSteps)]) {
    assert.throws(() => search.solutions(), /within the limit on its work/);
  }
});

test("a trial that never ends does not sink the search", () => {
  const solutions = searched(
    {
      parameters: { a: 0.3 },
      substeps: 100,
      planes: [{ name: "floor" }],
      particles: [{ name: "ball", velocity: ["10 * cos(a)", 0, "10 * sin(a)"] }],
      moments: [{ when: "impact(ball, floor)", do: STOP }],
      solve: { vary: { a: [0, "90 deg"] }, until: ["ball.position.x == 7"] },
    },
    { all: true },
  ).solutions();
  const low = Math.asin((9.8 * 7) / 100) / 2;
  near(
    solutions.map(({ a }) => a),
    [low, Math.PI / 2 - low],
    1e-7,
  );
});

test("it refuses what is out of turn, and loses nothing", () => {
  const search = new Search(ANGLES);
  const values = search.next();
  assert.match(refusal(() => search.solutions()).message, /not over/);
  assert.match(refusal(() => search.tell(trialOf(ANGLES, values))).message, /run it to its end/);
  assert.match(refusal(() => search.tell(ran(ANGLES))).message, /not the trial's world, in which angle is/);
  assert.equal(refusal(() => search.run(trialOf(ANGLES, values), 0)).path, "steps");
  assert.equal(refusal(() => search.fail(new Error("no text"))).path, "message");
  assert.throws(() => search.tell({}), /World/);
  assert.deepEqual(search.next(), values);
  search.free();
  assert.match(refusal(() => search.next()).message, /was freed/);

  assert.match(refusal(() => searched(ANGLES).fail("late")).message, /is over/);
  assert.equal(refusal(() => new Search(throwing())).path, "solve");
  assert.equal(refusal(() => new Search(ANGLES, { every: true })).path, "options");
});

test("steps until a run has ended give the same bits as one run", () => {
  for (const scene of [throwing(), { ...oscillator({ mass: 2, stiffness: 50, amplitude: 0.3 }), duration: 1.2345 }]) {
    const world = new World(scene);
    byPlainSteps(undefined, world);
    assert.equal(world.stateHash(), ran(scene).stateHash());
    if (scene.duration) assert.equal(world.time, scene.duration);
  }
});
