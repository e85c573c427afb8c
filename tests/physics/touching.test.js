// The beginning and the end of each contact.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { alternating, atLeast, atMost, EXACT, near } from "./expect.js";
import { range, turn, X } from "./math.js";

const SUBSTEP = 1 / 240;

const reports = { reportsContacts: true };
const touches = (world) => world.takeEvents().filter(({ type }) => type === "contact" || type === "separation");

const expectTimes = alternating("contact", "separation");

const table = { type: "compound", parts: [-0.3, 0.3].map((x) => ({ shape: box(0.2, 0.2, 0.2), position: [x, 0, 0] })) };
const THINGS = {
  point: ["particles", {}, 0],
  ball: ["particles", { radius: 0.1 }, 0.1],
  sphere: ["bodies", { shape: sphere(0.1) }, 0.1],
  crate: ["bodies", { shape: box(0.2, 0.2, 0.2) }, 0.1],
  compound: ["bodies", { shape: table }, 0.1],
};

for (const [name, [list, fields, height]] of Object.entries(THINGS)) {
  test(`a ${name} touches once as it lands, sleeps in touch, and parts when it is thrown`, () => {
    const world = new World({
      planes: [{ name: "floor", ...reports }],
      [list]: [{ name: "it", position: [0, 0, 1 + height], ...fields }],
    });
    const landing = touches(run(world, 2));
    expectTimes(landing, [Math.sqrt(2 / g)]);
    assert.deepEqual([landing[0].a, landing[0].b], [world.find("it"), world.find("floor")]);
    near(landing[0].normal, [0, 0, 1], EXACT, "normal");
    assert.ok(world.get("it").sleeping);
    world.set("it", { velocity: [0, 0, 2] });
    const copy = new World();
    copy.restore(world.snapshot());
    for (const each of [world, copy]) {
      expectTimes([...landing, ...touches(run(each, 1))], [landing[0].time, 2, 2 + 4 / g]);
    }
    world.remove("it");
    expectTimes([...landing, ...touches(run(world, 0.1))], [landing[0].time, 3]);
  });
}

test("each bounce is a contact that ends as it begins, and only what asks for it is told", () => {
  for (const [list, fields, height] of [THINGS.point, THINGS.ball, THINGS.sphere]) {
    const scene = (more) => ({
      material: { restitution: 0.5 },
      planes: [{}],
      [list]: [{ position: [0, 0, 1 + height], ...fields, ...more }],
    });
    const times = range(7).flatMap((n) => Array(2).fill(Math.sqrt(2 / g) * (3 - 2 * 0.5 ** n)));
    const all = run(new World(scene(reports)), 3).takeEvents();
    const [impacts, events] = [true, false].map((is) => all.filter(({ type }) => (type === "impact") === is));
    expectTimes(events.slice(0, 14), times);
    assert.equal(events.at(-1).type, "contact");
    assert.deepEqual([...run(new World(scene()), 3).takeEvents()], impacts);
  }
});

test("balls that meet exactly at the end of a step touch once", () => {
  for (const [list, fields] of [THINGS.ball, THINGS.sphere]) {
    for (const gap of [0.25, 0.5, 1]) {
      const balls = [
        { velocity: X, ...fields, ...reports },
        { position: [0.2 + gap, 0, 0], ...fields },
      ];
      const world = new World({ ...WEIGHTLESS, timestep: 1 / 64, material: { restitution: 1 }, [list]: balls });
      for (const _ of range(100)) world.step();
      expectTimes(touches(world), [gap, gap]);
    }
  }
});

test("a block that slides over a seam touches each tile in turn, and a point parts at the edge", () => {
  const tile = (x) => ({ name: `tile ${x}`, shape: box(1, 1, 1), position: [x, 0, -0.5], fixed: true });
  const block = { shape: box(0.2, 0.2, 0.2), position: [0, 0, 0.1], velocity: X, ...reports };
  const world = run(new World({ bodies: [block, tile(0), tile(1)] }), 1.3);
  const events = touches(world);
  const on = (name) => events.filter(({ b }) => b === world.find(name));
  expectTimes(on("tile 0"), [0, 0.6], 1e-6);
  expectTimes(on("tile 1"), [0.4], 1e-6);
  const point = { velocity: [1.1, 0, 0], ...reports };
  expectTimes(touches(run(new World({ particles: [point], bodies: [tile(0)] }), 1)), [0, 0.5 / 1.1], 1e-6);
});

test("a particle leaves a dome at two thirds of its height, and a ball in a bowl never does", () => {
  const speed = 0.5;
  const dome = { sweep: "revolve", curve: { path: "[sin(s), 0, cos(s)]", from: 0, to: 1.5 } };
  const particles = [{ position: [0, 0, 1], velocity: [speed, 0, 0], ...reports }];
  const last = Math.acos((2 + speed ** 2 / g) / 3);
  const rate = (angle) => Math.sqrt(speed ** 2 + 2 * g * (1 - Math.cos(angle)));
  const time = range(1e4).reduce((sum, i) => sum + last / 1e4 / rate((last * (i + 0.5)) / 1e4), 0);
  for (const support of [{ surfaces: [dome] }, { bodies: [{ shape: sphere(1), fixed: true }] }]) {
    // It leaves along a tangent, in the middle of one of the solver's moves.
    expectTimes(touches(run(new World({ particles, ...support }), 1)), [0, time], SUBSTEP / 4);
  }
  const bowl = { sweep: "revolve", curve: { path: "[sin(s), 0, -cos(s)]", from: 0, to: 1.5 } };
  const ball = { shape: sphere(0.1), position: [0, 0, -0.9], velocity: [2, 0, 0], ...reports };
  expectTimes(touches(run(new World({ material: { staticFriction: 0.5 }, surfaces: [bowl], bodies: [ball] }), 3)), [0]);
});

test("a mesh is one thing to touch, for a point, a rod and a crate", () => {
  const points = [-9, 9].flatMap((x) => [-9, 9].map((y) => [x, y, 0]));
  const triangles = [0, 1].map((first) => [first, first + 1, first + 2]);
  const rod = ["bodies", { shape: { type: "rod", length: 0.2 }, orientation: turn(X, Math.PI / 2) }, 0];
  for (const [list, fields, height] of [THINGS.point, rod, THINGS.crate]) {
    const scene = { particles: [], bodies: [{ shape: { type: "mesh", points, triangles }, fixed: true, ...reports }] };
    scene[list].push({ position: [-0.7, 0, 1 + height], velocity: X, ...fields });
    const events = run(new World(scene), 1).takeEvents();
    near(events[0].time, Math.sqrt(2 / g), 1e-3, "the impact, with a rod's skin");
    expectTimes(
      events.filter(({ type }) => type !== "impact"),
      [events[0].time],
    );
  }
});

test("a toppling crate, a rolling can and a rider on a lift stay in touch", () => {
  const crate = { shape: box(0.2, 0.2, 1), orientation: turn([0, 1, 0], 0.3), position: [0, 0, 0.6] };
  const can = { shape: { type: "cylinder", radius: 0.2, length: 0.5 }, orientation: turn(X, Math.PI / 2) };
  const lift = { motion: { position: [0, 0, "0.1 * (1 - cos(5 * t))"] } };
  for (const [body, plane] of [
    [crate, {}],
    [{ ...can, position: [0, 0, 0.2], velocity: [3, 0, 0] }, {}],
    [{ shape: box(1, 1, 1), position: [0, 0, 0.5] }, lift],
  ]) {
    const world = new World({ material: { staticFriction: 1 }, planes: [plane], bodies: [{ ...body, ...reports }] });
    const events = touches(run(world, 0.6));
    assert.equal(events.length, 1, JSON.stringify(events));
  }
});

test("a crowd's contacts begin once and do not flicker", () => {
  const place = (i) => [0.25 * (i % 5), 0.25 * (Math.floor(i / 5) % 5), 0.15 + 0.22 * Math.floor(i / 25)];
  const bodies = range(150).map((i) => ({ shape: box(0.2, 0.2, 0.2), position: place(i), ...reports }));
  const world = new World({ material: { staticFriction: 0.6 }, planes: [{}], bodies });
  const events = touches(run(world, 0.4));
  assert.equal(world.stats().tier, "crowd");
  events.push(...touches(run(world, 2)));
  assert.deepEqual(
    events.map(({ type }) => type),
    Array(150).fill("contact"),
  );
  assert.equal(new Set(events.map(({ a, b }) => `${a} ${b}`)).size, 150);
  for (const { time } of events.filter(({ b }) => b === 1)) near(time, Math.sqrt(0.1 / g), 1 / 60, "landing");
  world.set(151, { velocity: [0, 0, 3] });
  const parting = touches(run(world, 0.2));
  assert.deepEqual(
    parting.map(({ type, a, b }) => [type, Math.min(a, b), Math.max(a, b)]),
    [["separation", 126, 151]],
  );
  atLeast(parting[0].time, 2.4 - EXACT, "parting");
  atMost(parting[0].time, 2.4 + 1 / 60 + EXACT, "parting");
});
