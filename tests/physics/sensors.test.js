// Sensors: what enters and leaves them, and when.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, hull, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { alternating, atLeast, EXACT, near, SMOOTH } from "./expect.js";
import { add, compose, inverse, norm, random, range, rotate, scale, sub, turn, X, Z } from "./math.js";

const SEEDS = Number(process.env.SENSOR_SEEDS ?? 24);
const STEP = 1 / 60;

const sensor = (shape, position, more) => ({ name: "gate", shape, position, sensor: true, fixed: true, ...more });
const crossings = (world) => world.takeEvents().filter(({ type }) => type === "enter" || type === "leave");

const expectTimes = alternating("enter", "leave");

/** Each way to state a thing that is 2 `half` long. */
const THINGS = {
  point: [0, (fields) => ({ particles: [fields], bodies: [] })],
  ball: [0.1, (fields) => ({ particles: [{ radius: 0.1, ...fields }], bodies: [] })],
  sphere: [0.1, (fields) => ({ bodies: [{ shape: sphere(0.1), ...fields }] })],
  crate: [0.1, (fields) => ({ bodies: [{ shape: box(0.2, 0.2, 0.2), ...fields }] })],
  hull: [0.1, (fields) => ({ bodies: [{ shape: hull(0.2, 0.2, 0.2), ...fields }] })],
};
const withGate = (scene, gate) => ({ ...scene, bodies: [...scene.bodies, gate] });

for (const [name, [half, make]] of Object.entries(THINGS)) {
  test(`a ${name} that crosses a thin sensor within one step enters and leaves it`, () => {
    const scene = { ...WEIGHTLESS, ...make({ name: "it", velocity: [900, 0, 0] }) };
    const world = run(new World(withGate(scene, sensor(box(1e-4, 1, 1), [7, 0, 0]))), STEP);
    const events = crossings(world);
    expectTimes(events, [(7 - 5e-5 - half) / 900, (7 + 5e-5 + half) / 900], 1e-13);
    assert.deepEqual([events[0].a, events[0].b], [world.find("it"), world.find("gate")]);
    near(events[0].point, [7 - 5e-5, 0, 0], 1e-8, "point");
    near(events[0].normal, [-1, 0, 0], EXACT, "normal");
  });

  test(`a ${name} that bounces inside a sensor within one step leaves at the speed of its bounce`, () => {
    const scene = { ...WEIGHTLESS, material: { restitution: 0.5 }, planes: [{}] };
    const thing = make({ position: [0, 0, 0.5 + half], velocity: [0, 0, -100] });
    const world = run(new World(withGate({ ...scene, ...thing }, sensor(box(1, 1, 0.4), [0, 0, 0]))), STEP);
    expectTimes(crossings(world), [0.003, 0.005 + 0.004]);
  });

  test(`a ${name} that slides to rest over a sensor that is flush with the floor enters once`, () => {
    const scene = { material: { kineticFriction: name === "sphere" ? 0 : 0.1 }, planes: [{}] };
    const thing = make({ position: [0, 0, half], velocity: [2, 0, 0] });
    const world = run(new World(withGate({ ...scene, ...thing }, sensor(box(20, 1, 1), [11, 0, 0.5]))), 3);
    const time = name === "sphere" ? (1 - half) / 2 : (2 - Math.sqrt(4 - 0.2 * g * (1 - half))) / (0.1 * g);
    expectTimes(crossings(world), [time]);
  });
}

/** The times in (0, end) at which `gap` changes sign, by a fine scan and bisection. */
function zeros(gap, end, samples = 1000) {
  return range(samples).flatMap((i) => {
    let [low, high] = [(end * i) / samples, (end * (i + 1)) / samples];
    const side = gap(low) > 0;
    if (side === gap(high) > 0) return [];
    for (const _ of range(50)) {
      const middle = (low + high) / 2;
      [low, high] = gap(middle) > 0 === side ? [middle, high] : [low, middle];
    }
    return [low];
  });
}

const toBox = (point, size) => {
  const beyond = point.map((x, axis) => Math.abs(x) - size[axis] / 2);
  return norm(beyond.map((x) => Math.max(x, 0))) + Math.min(Math.max(...beyond), 0);
};

test("a thrown, spinning cube meets a round sensor, and a ball a turning box, when geometry says", () => {
  let count = 0;
  for (const seed of range(SEEDS)) {
    const next = random(987654 * (seed + 1));
    const vector = (size) => range(3).map(() => size * (2 * next() - 1));
    const [unit, speed, isCubeThrown] = [10 ** (2 * next() - 1), 10 ** (2 * next()), seed % 2 === 0];
    const [spin, orientation, radius] = [vector(60 * next()), turn(vector(1), 3 * next()), 0.3 * unit * next()];
    const size = isCubeThrown ? [unit, unit, unit] : vector(unit).map(Math.abs);
    const velocity = vector(speed * unit);
    const end = Math.ceil((3 * unit) / norm(velocity) / STEP) * STEP;
    const start = add(scale(velocity, -end / 2), vector(0.5 * unit), [0, 0, (g * end * end) / 8]);
    const place = (t) => add(start, scale(velocity, t), [0, 0, (-g * t * t) / 2]);
    const turned = (t) => compose(turn(spin, norm(spin) * t), orientation);
    const gap = (t) => toBox(rotate(inverse(turned(t)), place(t)), size) - radius;
    const bodies = isCubeThrown
      ? [
          { shape: box(...size), position: start, velocity, orientation, angularVelocity: spin },
          sensor(sphere(radius), [0, 0, 0]),
        ]
      : [
          { shape: sphere(radius), position: start, velocity },
          sensor(box(...size), [0, 0, 0], { orientation, fixed: false, motion: { angularVelocity: spin } }),
        ];
    const times = [...(gap(0) <= 0 ? [0] : []), ...zeros(gap, end)];
    expectTimes(crossings(run(new World({ bodies }), end)), times, 1e-8);
    count += times.length;
  }
  atLeast(count, SEEDS, "crossings");
});

test("a throw whose top just reaches a sensor between two steps enters it, and a lower one does not", () => {
  for (const depth of [1e-6, -1e-6]) {
    const [speed, top] = [g * 30.4 * STEP, (g * (30.4 * STEP) ** 2) / 2];
    const scene = {
      particles: [{ velocity: [1, 0, speed] }],
      bodies: [sensor(box(9, 1, 1), [0, 0, top + 0.5 - depth])],
    };
    const times = depth > 0 ? [-1, 1].map((side) => speed / g + side * Math.sqrt((2 * depth) / g)) : [];
    expectTimes(crossings(run(new World(scene), 1)), times);
  }
});

test("a vibration that is faster than the step crosses as often as it should", () => {
  const omega = 1000;
  const world = new World({
    ...WEIGHTLESS,
    particles: [{ name: "bob", position: [2, 0, 0], velocity: [0.1 * omega, 0, 0] }],
    springs: [{ a: "bob", stiffness: omega ** 2, restLength: 2 }],
    bodies: [sensor(box(1, 1, 1), [2.55, 0, 0])],
  });
  const times = range(8).flatMap((n) => [1, 5].map((sixths) => ((2 * n + sixths / 6) * Math.PI) / omega));
  expectTimes(crossings(run(world, 0.05)), times, 1e-8);
});

test("dust that drag stops within a step enters only what it reaches", () => {
  const [rate, speed] = [500, 100];
  const particles = [{ velocity: [speed, 0, 0], drag: { linear: rate } }];
  const bodies = [sensor(box(0.05, 1, 1), [0.125, 0, 0]), sensor(box(0.05, 1, 1), [0.23, 0, 0], { name: "far" })];
  const times = [0.1, 0.15].map((x) => -Math.log(1 - (x * rate) / speed) / rate);
  expectTimes(crossings(run(new World({ ...WEIGHTLESS, particles, bodies }), 0.1)), times, 1e-8);
});

test("a ball that another strikes, and one on a track, are followed too", () => {
  const balls = [
    { radius: 0.1, velocity: [100, 0, 0] },
    { radius: 0.1, position: [0.5, 0, 0] },
  ];
  const gate = sensor(box(0.2, 1, 1), [1, 0, 0]);
  const scene = { ...WEIGHTLESS, material: { restitution: 1 }, particles: balls, bodies: [gate] };
  expectTimes(crossings(run(new World(scene), STEP)), [0.006, 0.01]);

  const curve = { path: "[sin(s), 0, -cos(s)]", from: -1, to: 3 };
  const loop = { gravity: [0, 0, 0], surfaces: [{ sweep: "extrude", curve }], bodies: [sensor(sphere(0.2), X)] };
  const world = run(new World({ ...loop, particles: [{ position: [0, 0, -1], velocity: [5, 0, 0] }] }), 0.5);
  const times = [-1, 1].map((side) => (Math.PI / 2 + side * 2 * Math.asin(0.1)) / 5);
  expectTimes(crossings(world), times, SMOOTH);
});

test("thin and hollow things go through a large sensor, and a ball through a hoop touches nothing", () => {
  const shapes = [
    { type: "hoop", radius: 0.2 },
    { type: "ring", radius: 0.2, innerRadius: 0.1, length: 0.3 },
    { type: "shell", radius: 0.2 },
    { type: "cylinder", radius: 0.2, length: 0.1 },
  ];
  for (const shape of shapes) {
    for (const gate of [box(2, 3, 3), sphere(1), hull(2, 3, 3)]) {
      const world = run(new World({ ...WEIGHTLESS, bodies: [{ shape, velocity: X }, sensor(gate, [1.51, 0, 0])] }), 3);
      expectTimes(crossings(world), [0.31, 2.71], 1e-8);
    }
  }
  const ball = { shape: sphere(0.08), position: Z };
  for (const shape of shapes.slice(0, 2)) {
    expectTimes(crossings(run(new World({ bodies: [ball, sensor(shape, [0, 0, 0])] }), 1)), []);
  }
});

test("a mesh is a finish line, and a body that is moved from code enters on its way", () => {
  const points = [-1, 1].flatMap((y) => [-1, 1].map((z) => [0, y, z]));
  const triangles = [0, 1].map((first) => [first, first + 1, first + 2]);
  const line = sensor({ type: "mesh", points, triangles }, [3.3, 0, 0]);
  const world = new World({ ...WEIGHTLESS, particles: [{ velocity: [70, 1, 2] }], bodies: [line] });
  expectTimes(crossings(run(world, 0.1)), [3.3 / 70, 3.3 / 70]);
  const [start, player] = [world.time, world.addBody({ shape: box(1, 1, 1), fixed: true })];
  world.moveTo(player, { position: [10, 0, 0] });
  expectTimes(crossings(run(world, 0.1)), [start + 0.28 * STEP, start + 0.38 * STEP]);
});

test("a point that falls through a mesh is seen, wherever in a step it does so", () => {
  const net = sensor({ type: "mesh", points: [-5, -5, 0, 5, -5, 0, 0, 5, 0] }, [0, 0, 0]);
  for (const time of [0.3 + 1e-7, 0.35 - 1e-7, ...range(12).map((i) => 0.2 + 0.0371 * i)]) {
    const world = new World({ particles: [{ position: [0, 0, 0.5 * g * time ** 2], velocity: X }], bodies: [net] });
    expectTimes(crossings(run(world, 0.7)), [time, time]);
  }
});

test("shapes of several parts enter once and leave once", () => {
  const twice = (shape, by) => ({ type: "compound", parts: [-by, by].map((x) => ({ shape, position: [x, 0, 0] })) });
  const gate = sensor(twice(box(1, 1, 1), 0.5), [3, 0, 0]);
  for (const [half, thing] of [
    [0, { particles: [{ velocity: X }], bodies: [] }],
    [0.4, { bodies: [{ shape: twice(sphere(0.1), 0.3), velocity: X }] }],
  ]) {
    expectTimes(crossings(run(new World(withGate({ ...WEIGHTLESS, ...thing }, gate)), 5)), [2 - half, 4 + half]);
  }
});

test("a sensor that is welded to a body senses the floor and fixed things, and not its carrier", () => {
  const world = new World({
    planes: [{ name: "floor" }],
    particles: [{ name: "coin", fixed: true, position: [0.4, 0, 1] }],
    bodies: [
      { name: "player", shape: box(0.5, 0.5, 1), position: [0, 0, 2.5] },
      sensor(box(1, 1, 0.2), [0, 0, 2], { fixed: false, mass: 0.01 }),
    ],
    joints: [{ type: "weld", a: "gate", b: "player" }],
  });
  const events = crossings(run(world, 2));
  expectTimes(
    events,
    [0.9, 1.1, 1.9].map((drop) => Math.sqrt((2 * drop) / g)),
  );
  assert.deepEqual(
    events.map(({ a }) => a),
    ["coin", "coin", "floor"].map((name) => world.find(name)),
  );
});

test("what starts inside, sleeps there, is moved, changes its groups or is removed gives one event each", () => {
  const crate = { name: "crate", shape: box(1, 1, 1), position: [0, 0, 0.5], groups: ["cargo"] };
  const world = new World({ planes: [{}], bodies: [crate, sensor(box(3, 3, 3), Z)] });
  const expectAfter = (edit, types) => {
    const time = world.time;
    edit();
    const copy = new World();
    copy.restore(world.snapshot());
    for (const each of [world, copy]) {
      const events = crossings(run(each, 1));
      assert.deepEqual(
        events.map((event) => [event.type, event.time]),
        types.map((type) => [type, time]),
        String(edit),
      );
    }
  };
  expectAfter(() => {}, ["enter"]);
  assert.ok(world.get("crate").sleeping);
  expectAfter(() => world.set("crate", { mass: 2 }), []);
  expectAfter(() => world.set("crate", { position: [9, 0, 0.5] }), ["leave"]);
  world.set("gate", { position: [9, 0, 1] });
  assert.ok(world.get("crate").sleeping, "a sensor wakes nothing");
  expectAfter(() => {}, ["enter"]);
  expectAfter(() => world.set("gate", { ignores: ["cargo"] }), ["leave"]);
  expectAfter(() => world.set("gate", { ignores: [] }), ["enter"]);
  expectAfter(() => world.remove("gate"), ["leave"]);
  expectAfter(() => world.addBody(sensor(sphere(1), [9, 0, 1])), ["enter"]);
  expectAfter(() => world.remove("crate"), ["leave"]);
});

/** Crates and balls that tumble into a heap. */
function heap(count) {
  const next = random(7);
  const place = (i) => [0.3 * (i % 5) + 0.05 * next(), 0.3 * (Math.floor(i / 5) % 5), 0.3 + 0.3 * Math.floor(i / 25)];
  const bodies = range(count).map((i) => ({ shape: i % 2 ? sphere(0.1) : box(0.2, 0.2, 0.2), position: place(i) }));
  return { material: { staticFriction: 0.5, restitution: 0.3 }, planes: [{}], particles: [], bodies };
}

test("sensors and reports change no bit of any motion", () => {
  const points = range(20).map((i) => ({ position: [0, i / 10, 1], velocity: X, drag: { quadratic: i / 10 } }));
  const orbit = { gravitation: { G: 1 }, ...WEIGHTLESS, particles: [{ position: X, velocity: Z }, {}] };
  for (const scene of [heap(100), heap(4), { planes: [{}], particles: points }, orbit]) {
    const gates = [
      sensor(box(1, 3, 0.5), [0.7, 0, 0.2]),
      sensor(sphere(0.4), Z, { name: "rover", fixed: false, motion: { position: ["sin(9 * t)", 0.5, 0.3] } }),
    ];
    const planes = scene.planes?.map((plane) => ({ ...plane, reportsContacts: true })) ?? [];
    const [plain, watched] = [scene, { ...scene, planes, bodies: [...(scene.bodies ?? []), ...gates] }].map((each) =>
      run(new World(each), 0.8),
    );
    atLeast(crossings(watched).length, 1, "crossings");
    const state = (world) => [...world.toScene().particles, ...world.toScene().bodies].filter((own) => !own.sensor);
    assert.deepEqual(state(watched), state(plain));
  }
});

test("in a crowd, the events always add up to what is inside, and a bullet is timed on its way in", () => {
  const [scene, center, size] = [heap(150), [0.5, 0.5, 0.3], [0.7, 0.7, 0.3]];
  const screen = sensor(box(2, 2, 1e-3), [0.6, 0.6, 2], { name: "screen", collidesWith: ["shot"] });
  const world = new World({ ...scene, bodies: [...scene.bodies, sensor(box(...size), center), screen] });
  const inside = new Set();
  for (const _ of range(60)) {
    world.step();
    for (const { type, a } of crossings(world)) {
      assert.equal(inside.has(a), type === "leave");
      inside[type === "enter" ? "add" : "delete"](a);
    }
    for (const id of range(75).map((i) => 3 + 2 * i)) {
      assert.equal(inside.has(id), toBox(sub(world.get(id).position, center), size) < 0.1, `ball ${id}`);
    }
  }
  assert.equal(world.stats().tier, "crowd");
  atLeast(inside.size, 5, "things inside");
  const start = world.time;
  const shot = { radius: 0.02, mass: 0.05, position: [0.6, 0.6, 3], velocity: [0, 0, -300], groups: ["shot"] };
  world.addParticle(shot);
  const events = crossings(run(world, STEP)).filter(({ b }) => b === world.find("screen"));
  expectTimes(events.slice(0, 2), [start + 0.9795 / 300, start + 1.0205 / 300], STEP / 100);
});

test("a flood of impacts that nobody takes does not crowd out a goal", () => {
  const particles = range(400).map((i) => ({ position: [0, i, 0.01], velocity: X }));
  const scene = { material: { restitution: 1 }, planes: [{}], particles, bodies: [sensor(box(1, 1, 1), [3, 0, 0])] };
  const events = run(new World(scene), 3).takeEvents();
  atLeast(events.dropped, 1, "dropped");
  expectTimes(
    events.filter(({ type }) => type === "enter"),
    [2.5],
  );
});
