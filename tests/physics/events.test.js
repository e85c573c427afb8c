// Impacts, slips and sticks, at their true times.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { onFloor } from "./arrangements.js";
import { BRICK, box, g, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { atLeast, EXACT, near, SMOOTH } from "./expect.js";
import { range, X, Z } from "./math.js";

const ofType = (events, type) => events.filter((event) => event.type === type);
const rough = { staticFriction: 0.5, kineticFriction: 0.3 };

test("each bounce is reported once, with its time, place and impulse", () => {
  const world = new World(onFloor({ restitution: 0.8 }, { position: [0, 0, 2.1], velocity: X, mass: 3 }));
  const events = run(world, 3).takeEvents();
  assert.deepEqual(
    events.map((event) => event.type),
    ["impact", "impact", "impact"],
  );
  let speed = Math.sqrt(2 * g * 2);
  let time = speed / g;
  for (const event of events) {
    assert.deepEqual([event.a, event.b], [world.find("p"), world.find("floor")]);
    near(event.time, time, EXACT, "time");
    near(event.point, [time, 0, 0], EXACT, "point");
    near(event.normal, Z, EXACT, "normal");
    near(event.impulse, [0, 0, 3 * 1.8 * speed], EXACT * 3 * speed, "impulse");
    speed *= 0.8;
    time += (2 * speed) / g;
  }
  assert.equal(events.dropped, 0);
  assert.equal(world.takeEvents().length, 0);
});

for (const [kind, size] of [
  ["particles", { radius: 0.25 }],
  ["bodies", { shape: sphere(0.25) }],
]) {
  test(`an impact between two ${kind} gives the impulse on a, along the normal from b`, () => {
    const pair = [
      { name: "left", velocity: [4, 0, 0], ...size },
      { position: [1.63, 0, 0], mass: 3, ...size },
    ];
    const world = new World({ ...WEIGHTLESS, material: { restitution: 0.5 }, [kind]: pair });
    const events = run(world, 1).takeEvents();
    assert.equal(events.length, 1);
    const side = events[0].a === world.find("left") ? -1 : 1;
    near(events[0].time, 1.13 / 4, EXACT, "time");
    near(events[0].point, [1.38, 0, 0], EXACT, "point");
    near(events[0].normal, [side, 0, 0], EXACT, "normal");
    near(events[0].impulse, [side * 1.5 * 4 * 0.75, 0, 0], SMOOTH, "impulse");
  });
}

test("a box that lands flat makes one impact, with friction in its impulse", () => {
  const bodies = [{ shape: BRICK, mass: 2, position: [0, 0, 0.58], velocity: [5, 0, -2] }];
  const world = new World({
    ...WEIGHTLESS,
    material: { restitution: 0.5, kineticFriction: 0.2 },
    planes: [{}],
    bodies,
  });
  const impacts = ofType(run(world, 0.5).takeEvents(), "impact");
  assert.equal(impacts.length, 1);
  near(impacts[0].time, 0.215, EXACT, "time");
  near(impacts[0].impulse, [-1.2, 0, 6], SMOOTH * 6, "impulse");
});

test("a rope going taut is an impact with the joint", () => {
  const world = new World({
    particles: [{ name: "p", position: [0, 0, -0.5] }],
    joints: [{ name: "rope", type: "rope", a: "p", length: 2 }],
  });
  const events = run(world, 1).takeEvents();
  assert.deepEqual(
    events.map((event) => [event.type, event.b]),
    [["impact", world.find("rope")]],
  );
  near(events[0].time, Math.sqrt(3 / g), SMOOTH, "time");
  near(events[0].impulse, [0, 0, Math.sqrt(3 * g)], SMOOTH * g, "impulse");
});

test("a slide sticks at v / μg", () => {
  const sticks = ofType(run(new World(onFloor(rough, { velocity: [3, 4, 0] })), 3).takeEvents(), "stick");
  assert.equal(sticks.length, 1);
  near(sticks[0].time, 5 / (0.3 * g), EXACT);
});

test("a sliding ball grips at 2v / 7μg", () => {
  const bodies = [{ shape: sphere(0.3), position: [0, 0, 0.3], velocity: [6, 0, 0] }];
  const sticks = ofType(run(new World({ material: rough, planes: [{}], bodies }), 2).takeEvents(), "stick");
  assert.equal(sticks.length, 1);
  near(sticks[0].time, 12 / (7 * 0.3 * g), SMOOTH);
});

test("resting makes no events, and a push past the limit makes one slip", () => {
  const world = new World(onFloor(rough, { force: [0.49 * g, 0, 0] }));
  assert.deepEqual([...run(world, 2).takeEvents()], []);
  world.setForce("p", [0.51 * g, 0, 0]);
  const events = run(world, 1).takeEvents();
  assert.deepEqual(
    events.map((event) => event.type),
    ["slip"],
  );
  near(events[0].time, 2, EXACT);
});

test("events from separate islands come oldest first", () => {
  const particles = range(20).map((i) => ({ position: [i, 0, 1 - 0.001 * i] }));
  const times = run(new World({ material: { restitution: 1 }, planes: [{}], particles }), 0.6)
    .takeEvents()
    .map((event) => event.time);
  near(times, particles.map(({ position }) => Math.sqrt((2 * position[2]) / g)).reverse(), EXACT);
  assert.equal(times.length, 20);
});

test("events that do not fit are counted", () => {
  // Each crosses the metre between two walls 10 times a second.
  const particles = range(2000).map((i) => ({ position: [i, 0, 0.43], velocity: [0, 0, 10] }));
  const planes = [{}, { point: Z, normal: [0, 0, -1] }];
  const world = new World({ ...WEIGHTLESS, material: { restitution: 1 }, planes, particles });
  const events = run(world, 5).takeEvents();
  atLeast(events.dropped, 1, "dropped");
  assert.equal(events.length + events.dropped, 2000 * 50);
  assert.equal(world.takeEvents().dropped, 0);
});

for (const mu of [0.15, 0.3, 0.5]) {
  test(`a block on a slowly tilting plank slips once, when tan θ reaches ${mu}`, () => {
    const speed = 0.02;
    const turning = { angularVelocity: [0, -speed, 0] };
    const world = new World({
      material: { staticFriction: mu, kineticFriction: 0.8 * mu },
      bodies: [
        { shape: box(0.8, 0.6, 0.4), position: [0, 0, 0.2], velocity: [-0.2 * speed, 0, 0], ...turning },
        { name: "plank", shape: box(6, 1, 0.12), position: [0, 0, -0.06], velocity: [0.06 * speed, 0, 0], ...turning },
      ],
      joints: [{ type: "hinge", a: "plank", pivot: [0, 0, 0], axis: [0, -1, 0], motor: { speed } }],
    });
    const due = Math.atan(mu) / speed;
    const slips = ofType(run(world, due + 0.5).takeEvents(), "slip");
    assert.equal(slips.length, 1);
    near(slips[0].time, due, 1 / 240);
  });
}

test("a ball that slides over a great fixed ball sticks at v / μk g, wherever that falls in a step", () => {
  const radius = 1e5;
  for (const time of range(8).map((i) => 0.5 + (i + 0.5) / (8 * 60))) {
    const speed = 0.3 * g * time;
    const particles = [
      { radius, fixed: true, position: [0, 0, -radius] },
      { radius: 0.1, position: [0, 0, 0.1], velocity: [speed, 0, 0] },
    ];
    const events = run(new World({ material: rough, particles }), 1).takeEvents();
    assert.deepEqual(
      events.map((event) => event.type),
      ["stick"],
    );
    // The curve lightens it by a share of at most v² / g R, and slopes by at most v² / 2 μk g R.
    near(events[0].time, time, (time * speed ** 2 * (1 + 1 / (2 * 0.3 ** 2))) / (g * radius));
  }
});
