// Moments at sensors and at the beginnings of contacts, and the counts of moments that come thick and fast.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read, World } from "../api/engine.js";
import { box, g, run, sphere, WEIGHTLESS } from "../physics/cases/staging.js";
import { atLeast, near } from "../physics/expect.js";
import { random, range } from "../physics/math.js";

/** A reading counts as on its mark within about a billionth of the size of things. */
const TIMED = 1e-8;

const gate = { name: "gate", shape: box(1, 1, 1), sensor: true, fixed: true };

test("a photogate times a falling ball, whatever the step and however its sides are named", () => {
  for (const [timestep, sides] of [
    [1 / 60, "ball, gate"],
    [1, "gate, ball"],
    [0.013, "gate"],
    [0.1, "ball"],
  ]) {
    const world = new World({
      timestep,
      particles: [{ name: "ball", radius: 0.1, position: [0, 0, 2.6] }],
      bodies: [gate],
      moments: [
        { name: "in", when: `enter(${sides})` },
        { name: "out", when: `leave(${sides})`, do: [{ stop: true }] },
      ],
      measures: [{ name: "speed", value: "at(in, ball.speed)" }],
    });
    world.run();
    near(world.measure("speed"), Math.sqrt(2 * g * 2), TIMED, "speed");
    near(world.time, Math.sqrt((2 * 3.2) / g), TIMED, "time");
  }
});

test("the examples in docs/sensors.md do what they say", () => {
  const [code, scene] = [...String(read("docs/sensors.md")).matchAll(/^```\w+\n(.*?)^```$/gms)].map(
    (match) => match[1],
  );
  const printed = [];
  new Function("World", "console", code)(World, { log: (...words) => printed.push(words.join(" ")) });
  assert.deepEqual(printed, [`enter ${(2.4 / 4).toFixed(3)}`, `leave ${(3.6 / 4).toFixed(3)}`]);
  const world = new World(scene);
  world.run();
  near(world.measure("speed"), Math.sqrt(2 * g * 1.5), TIMED, "speed");
  near(world.get("ball").position[2], 3 - g / 2, TIMED, "height");
});

test("actions switch groups and sensors", () => {
  const scene = (action) => ({
    ...WEIGHTLESS,
    material: { restitution: 1 },
    particles: [{ name: "ball", position: [-1.5, 0, 0], velocity: [2, 0, 0] }],
    bodies: [gate, { ...gate, name: "wall", position: [2, 0, 0], sensor: false, groups: ["walls"] }],
    moments: [{ when: "leave(ball, gate)", do: [action] }],
    duration: 4,
  });
  for (const [action, x] of [
    [{ set: "ball", fields: { ignores: ["walls"] } }, 6.5],
    [{ set: "wall", fields: { sensor: true } }, 6.5],
    [{ set: "gate", fields: { sensor: false } }, 0.5],
    [{ remove: "gate" }, -3.5],
  ]) {
    const world = new World(scene(action));
    world.run();
    near(world.get("ball").position[0], x, TIMED, JSON.stringify(action));
  }
});

test("things that enter at once are each counted, and a saved run does not count them again", () => {
  const particles = range(5).map((i) => ({ position: [-1.5, i / 10, 0], velocity: [i < 4 ? 1 : 0.6, 0, 0] }));
  const rover = { ...gate, name: "rover", fixed: false, position: [0, 0, 2.1], velocity: [0, 0, -1] };
  const moments = [{ name: "goal", when: "enter(gate)", repeat: true }];
  const world = run(new World({ ...WEIGHTLESS, particles, bodies: [gate, rover], moments }), 1.2);
  assert.equal(world.measure("count(goal)"), 5);
  assert.equal(run(new World(world.toScene()), 1).measure("count(goal)"), 6);
});

test("a contact's beginning and end are moments", () => {
  const world = new World({
    planes: [{ name: "floor" }],
    bodies: [{ name: "crate", shape: box(1, 1, 1), position: [0, 0, 1.5], force: [0, 0, "if(t > 1, 20, 0)"] }],
    moments: [
      { name: "down", when: "contact(floor, crate)", repeat: true },
      { name: "up", when: "separation(crate, floor)", repeat: true },
    ],
    measures: ["down", "up"].map((name) => ({ name: `${name}Time`, value: `at(${name}, t)` })),
    duration: 2,
  });
  world.run();
  near(world.measure("downTime"), Math.sqrt(2 / g), TIMED, "beginning");
  near(world.measure("upTime"), 1, TIMED, "end");
  assert.deepEqual([world.measure("count(down)"), world.measure("count(up)")], [1, 1]);
  assert.throws(
    () => new World({ particles: [{ name: "a" }, { name: "b" }], moments: [{ when: "enter(a, b)" }] }),
    /sensor/,
  );
});

test("in a crowd, the moments are as many as the events", () => {
  const next = random(3);
  const place = (i) => [
    0.22 * (i % 4) + 0.02 * next(),
    0.22 * (Math.floor(i / 4) % 4),
    0.2 + 0.22 * Math.floor(i / 16),
  ];
  const bodies = range(48).map((i) => ({ shape: sphere(0.1), position: place(i) }));
  const world = new World({
    material: { staticFriction: 0.5 },
    planes: [{}],
    bodies: [...bodies, { ...gate, position: [0.8, 0.8, 0] }],
    moments: ["enter", "leave"].map((name) => ({ name: `${name}s`, when: `${name}(gate)`, repeat: true })),
  });
  const events = run(world, 0.6).takeEvents();
  for (const name of ["enter", "leave"]) {
    const count = events.filter(({ type }) => type === name).length;
    atLeast(count, 2, name);
    assert.equal(world.measure(`count(${name}s)`), count, name);
  }
});

test("the colliding blocks count the digits of π, however thick and fast they strike", () => {
  for (const [mass, digits] of [
    [1, 3],
    [1e6, 3141],
  ]) {
    const world = new World({
      ...WEIGHTLESS,
      material: { restitution: 1 },
      planes: [{ name: "wall", normal: [1, 0, 0] }],
      // Each piece of a step is charged for these, so the work that may go into timing runs out soon.
      substeps: 2000,
      particles: [
        { name: "small", radius: 0.1, position: [0.5, 0, 0] },
        { name: "large", radius: 0.1, position: [1, 0, 0], velocity: [-1, 0, 0], mass },
      ],
      moments: [
        { name: "block", when: "impact(small, large)", repeat: true },
        { name: "back", when: "impact(small, wall)", repeat: true },
      ],
    });
    const events = run(world, 2).takeEvents();
    assert.equal(world.measure("count(block) + count(back)"), digits);
    assert.equal(events.filter(({ type }) => type === "moment").length, digits);
    assert.ok(events.every((event, i) => i === 0 || event.time >= events[i - 1].time));
  }
});
