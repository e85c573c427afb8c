// Queries as calls: what they see after each kind of change, their filters, their arguments and their refusals.

import assert from "node:assert/strict";
import { test } from "node:test";
import { add, distance, dot, random, range, rotate, scale, sub, turn, unit, X, Y, Z, ZERO } from "../physics/math.js";
import { anyDirection } from "./distances.js";
import { everything, World } from "./engine.js";

const ball = { type: "sphere", radius: 0.5 };

/** Balls of radius 0.5 m at x = 2, 4 and 6, with the ids 1, 2 and 3. */
const row = (...extras) =>
  new World({
    bodies: ["a", "b", "c"].map((name, i) => ({ name, shape: ball, position: [2 * i + 2, 0, 0], ...extras[i] })),
  });

/** What each kind of query finds in a row, with a filter. */
const found = (world, filter) => [
  world.raycast({ origin: ZERO, direction: X, filter })?.id,
  world.shapecast({ shape: ball, position: ZERO, direction: X, filter })?.id,
  world.overlaps({ shape: { type: "box", size: [20, 1, 1] }, position: ZERO, filter }),
];

test("a hit has its id, point, normal and distance, whatever the direction's length", () => {
  const world = row();
  const hit = { id: 1, point: [1.5, 0, 0], normal: [-1, 0, 0], distance: 1.5 };
  for (const length of [1e-30, 1, 7e30])
    assert.deepEqual(world.raycast({ origin: ZERO, direction: [length, 0, 0] }), hit);
  assert.deepEqual(world.raycast({ origin: ZERO, direction: X, maxDistance: 1.5 }), hit);
  assert.deepEqual(world.raycast({ origin: ZERO, direction: X, maxDistance: Infinity }), hit);
  assert.equal(world.raycast({ origin: ZERO, direction: X, maxDistance: 1.499 }), undefined);
  assert.deepEqual(world.shapecast({ shape: ball, position: ZERO, direction: [3, 0, 0], maxDistance: 1 }), {
    ...hit,
    distance: 1,
  });
  assert.equal(world.shapecast({ shape: ball, position: ZERO, direction: X, maxDistance: 0.999 }), undefined);
  const inside = { origin: [2, 0, 0], direction: X };
  assert.deepEqual(world.raycast(inside), { ...hit, point: [2, 0, 0], distance: 0 });
  assert.deepEqual(world.raycast({ ...inside, solid: false }), { ...hit, point: [2.5, 0, 0], distance: 0.5 });
  assert.deepEqual(
    [2.5, 3].map((x) => world.overlaps({ point: [x, 0, 0] })),
    [[1], []],
  );
});

test("vectors may be typed arrays or objects, and a getter may call the world", () => {
  const world = row();
  class Vector {
    x = 1;
    y = 0;
    z = 0;
  }
  for (const direction of [new Float32Array(X), new Vector(), { x: 1, y: 0, z: 0 }, ["1", 0, 0]]) {
    assert.equal(world.raycast({ origin: direction, direction }).distance, 0.5);
  }
  const growing = {
    direction: X,
    get origin() {
      new World({ particles: range(50000).map(() => ({})) }).free();
      return X;
    },
  };
  assert.equal(world.raycast(growing).distance, 0.5);
});

test("a filter is a function, or names what to leave out", () => {
  const world = row();
  for (const filter of [
    { exclude: 1 },
    { exclude: "a" },
    { exclude: ["a", 1] },
    { exclude: Uint32Array.of(1) },
    (id) => id - 1,
  ]) {
    assert.deepEqual(found(world, filter), [2, 2, [2, 3]]);
  }
  assert.deepEqual(
    found(world, (id) => world.get(id).name === "c"),
    [3, 3, [3]],
  );
  assert.deepEqual(
    found(world, (id) => world.raycast({ origin: [9, 0, 0], direction: [-1, 0, 0] }).id === id),
    [3, 3, [3]],
  );
  assert.deepEqual(
    found(world, () => false),
    [undefined, undefined, []],
  );
  for (const filter of [null, {}, { exclude: [] }]) assert.deepEqual(found(world, filter), [1, 1, [1, 2, 3]]);
});

test("sensors are seen only if asked for, and groups narrow what is seen", () => {
  const world = row({ sensor: true, groups: ["goal"] }, { groups: ["wall"] }, { groups: ["enemy", "red"] });
  for (const filter of [undefined, () => true, { groups: ["wall", "red"] }])
    assert.deepEqual(found(world, filter), [2, 2, [2, 3]]);
  assert.deepEqual(found(world, { sensors: true }), [1, 1, [1, 2, 3]]);
  assert.deepEqual(found(world, { groups: "enemy" }), [3, 3, [3]]);
  assert.deepEqual(found(world, { groups: "goal" }), [undefined, undefined, []]);
  assert.deepEqual(found(world, { groups: "goal", sensors: true }), [1, 1, [1]]);
});

test("a filter that throws, or tries to change the world, leaves it whole", () => {
  const world = row();
  const thrown = { mine: true };
  const throwing = () => {
    throw thrown;
  };
  for (const _ of range(3000))
    assert.throws(
      () => found(world, throwing),
      (error) => error === thrown,
    );
  for (const filter of [(id) => world.remove(id), () => world.step(), () => world.free()]) {
    assert.throws(() => found(world, filter), /in the middle of another call/);
  }
  world.step();
  assert.deepEqual(found(world), [1, 1, [1, 2, 3]]);
});

test("a bad query is refused by name", () => {
  const world = row();
  const [ray, sweep] = [
    { origin: ZERO, direction: X },
    { shape: ball, position: ZERO, direction: X },
  ];
  for (const [call, query, message] of [
    ["raycast", undefined, /undefined is not an object/],
    ["raycast", { direction: X }, /^origin: missing/],
    ["raycast", { ...ray, direction: ZERO }, /^direction: .* zero length/],
    ["raycast", { ...ray, origin: [0, Number.NaN, 0] }, /^origin\[1\]: NaN is not a finite number/],
    ["raycast", { ...ray, origin: [0, 0] }, /^origin: .* 3 numbers/],
    ["raycast", { ...ray, origin: [0, 0, "h"] }, /^origin\[2\]: "h" is not a number/],
    ["raycast", { ...ray, maxDistance: -1 }, /^maxDistance: -1 is not zero or a positive/],
    ["raycast", { ...ray, maxDistance: Number.NaN }, /^maxDistance: NaN/],
    ["raycast", { ...ray, maxDistanse: 1 }, /^maxDistanse: unknown key.*maxDistance/],
    ["raycast", { ...ray, filter: "a" }, /^filter: "a" is not a function or an object/],
    ["raycast", { ...ray, filter: { exclude: 9 } }, /^filter.exclude: 9 is not the id/],
    ["raycast", { ...ray, filter: { exclude: 1, sensor: true } }, /^filter.sensor: unknown key/],
    ["shapecast", { ...sweep, shape: { type: "sphere", radius: -1 } }, /^shape.radius: -1/],
    ["shapecast", { ...sweep, orientation: [0, 0, 0, 0] }, /^orientation: .* zero length/],
    ["shapecast", { ...sweep, direction: [Infinity, 0, 0] }, /^direction\[0\]/],
    ["overlaps", { point: [Number.NaN, 0, 0] }, /^point\[0\]/],
    ["overlaps", { shape: ball }, /^position: missing/],
    ["overlaps", { shape: ball, point: ZERO }, /either a point, or a shape/],
  ]) {
    assert.throws(() => world[call](query), { message });
  }
});

test("queries follow every addition, change, removal, step and restore", () => {
  const next = random(3);
  const world = new World({ gravity: ZERO });
  const place = () => scale(anyDirection(next), 12 * next());
  const motion = () => ({ position: place(), velocity: scale(anyDirection(next), next() < 0.5 ? 20 : 0) });
  const anyId = () => world.ids()[Math.floor(next() * world.ids().length)];
  const grow = () => world.addParticle({ ...motion(), radius: 0.2 + 0.3 * next() });
  range(60).forEach(grow);
  const saved = world.snapshot();
  const changes = [
    grow,
    grow,
    () => range(6).forEach(grow),
    () => world.remove(anyId()),
    () => world.remove(grow()),
    () => world.set(anyId(), motion()),
    () => world.set(anyId(), { radius: next() }),
    () => world.step(),
    () => next() < 0.1 && world.restore(saved),
  ];
  for (const _ of range(250)) {
    for (const _ of range(1 + Math.floor(3 * next()))) changes[Math.floor(next() * changes.length)]();
    const balls = world.toScene().particles;
    for (const goal of [balls.at(-1), ...range(8).map(() => balls[Math.floor(next() * balls.length)])]) {
      const origin = scale(anyDirection(next), 100);
      const direction = unit(sub(goal.position, origin));
      const entries = balls.map(({ position, radius }) => {
        const along = dot(sub(position, origin), direction);
        return along - Math.sqrt(radius ** 2 - distance(position, add(origin, scale(direction, along))) ** 2);
      });
      const first = Math.min(...entries.filter((entry) => entry >= 0));
      assert.equal(world.raycast({ origin, direction }).id, balls[entries.indexOf(first)].id);
      const near = balls.filter(({ position, radius }) => distance(position, goal.position) < radius + 0.5);
      assert.deepEqual(
        world.overlaps({ shape: ball, position: goal.position }),
        near.map(({ id }) => id),
      );
    }
  }
});

test("things that are added in a row, with a query after each, are all found", () => {
  const world = new World();
  const at = (x) => world.overlaps({ point: [x, 0, 0] });
  const ids = range(1500).map((x) => {
    assert.deepEqual(at(x), []);
    return world.addParticle({ position: [x, 0, 0], radius: 0.3 });
  });
  for (const [x, id] of ids.entries()) assert.deepEqual(at(x), [id]);
  world.step(0.1);
  for (const [x, id] of ids.entries()) assert.deepEqual(at(x), [id]);
});

test("they find a plank that only turns, driven things, a sleeper and what a moment moves", () => {
  const plank = { type: "box", size: [4, 0.1, 0.1] };
  const world = new World({
    planes: [{}, { name: "lid", point: [0, 0, 50], normal: [0, 0, -1], motion: { velocity: Z } }],
    bodies: [
      { name: "turning", shape: plank, position: [0, 0, 0.05], angularVelocity: [0, 0, Math.PI / 4] },
      { name: "driven", shape: plank, position: [0, 0, 9], motion: { angularVelocity: [0, 0, Math.PI / 4] } },
      { name: "sleeper", shape: ball, position: [9, 0, 0.5] },
      { name: "moved", shape: ball, position: [20, 0, 0.5], fixed: true },
    ],
    moments: [{ when: "t > 1", do: [{ set: "moved", fields: { position: [30, 0, 0.5] } }] }],
  });
  const at = (point) => world.overlaps({ point }).map((id) => world.get(id).name);
  const tip = rotate(turn(Z, Math.PI / 2), [1.9, 0, 0.05]);
  const places = [tip, add(tip, [0, 0, 8.95]), [9, 0, 0.5], [30, 0, 0.5]];
  assert.deepEqual(places.map(at), [[], [], ["sleeper"], []]);
  for (const _ of range(120)) world.step();
  assert.ok(world.get("sleeper").sleeping);
  assert.deepEqual(places.map(at), [["turning"], ["driven"], ["sleeper"], ["moved"]]);
  assert.ok(Math.abs(world.raycast({ origin: [0, 0, 20], direction: Z }).distance - 32) < 1e-9);
});

test("queries change no bit of a world", () => {
  const [asked, quiet] = [new World(everything()), new World(everything())];
  for (const step of range(20)) {
    const position = [Math.cos(step), Math.sin(step), 1];
    asked.raycast({ origin: position, direction: Y });
    asked.shapecast({ shape: ball, position, direction: X });
    asked.overlaps({ shape: ball, position });
    for (const world of [asked, quiet]) world.step();
  }
  assert.deepEqual(asked.snapshot(), quiet.snapshot());
});
