// Free-body diagrams.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { World } from "../api/engine.js";
import { randomScene } from "../soak/scene.js";
import { onFloor, tower, wall } from "./arrangements.js";
import { BRICK, box, g, run, slope, sphere, WEIGHTLESS } from "./cases/staging.js";
import { CROWD, EXACT, near, SMOOTH } from "./expect.js";
import {
  add,
  applyInertia,
  cross,
  dot,
  moments,
  rotate,
  scale,
  solveInertia,
  sub,
  turn,
  unit,
  X,
  Y,
  ZERO,
} from "./math.js";

const total = (entries, key = "force") => add(ZERO, ...entries.map((entry) => entry[key]));
const ofKind = (world, name, kind) => world.forces(name).filter((entry) => entry.kind === kind);

/** The diagram has these sums, by kind, and nothing else of any size. */
function expectDiagram(world, name, expected, tolerance = EXACT * g) {
  const kinds = new Set([...Object.keys(expected), ...world.forces(name).map((entry) => entry.kind)]);
  for (const kind of kinds) near(total(ofKind(world, name, kind)), expected[kind] ?? ZERO, tolerance, kind);
}

test("before the first step, each smooth force is its law's, and they sum to m a", () => {
  const world = new World({
    gravitation: { G: 0.5 },
    particles: [
      {
        name: "p",
        mass: 2,
        position: [3, 0, 0],
        velocity: [3, 4, 0],
        force: [0, 1, 0],
        drag: { linear: 0.2, quadratic: 0.1 },
      },
      { mass: 8, position: [3, 2, 0], fixed: true },
      { mass: 16, position: [3, 0, 4], fixed: true },
    ],
    springs: [{ name: "s", a: "p", stiffness: 10, damping: 0.5, restLength: 1 }],
    forces: [{ on: "p", force: [0, 0, 7] }],
  });
  const expected = {
    gravity: [0, 0, -2 * g],
    gravitation: [0, 2, 1],
    drag: scale([3, 4, 0], -0.7),
    spring: [-20, 0, 0],
    damper: [-1.5, 0, 0],
    applied: [0, 1, 7],
  };
  expectDiagram(world, "p", expected);
  near(world.get("p").acceleration, scale(add(...Object.values(expected)), 1 / 2), EXACT, "acceleration");
  assert.equal(ofKind(world, "p", "gravitation").length, 1);
  assert.equal(ofKind(world, "p", "applied").length, 2);
  assert.equal(ofKind(world, "p", "spring")[0].source, world.find("s"));
});

const rough = { staticFriction: 0.5, kineticFriction: 0.3 };
const weight = { gravity: [0, 0, -g], normal: [0, 0, g] };

for (const [when, seconds] of [
  ["before the first step", 0],
  ["while running", 0.25],
]) {
  describe(when, () => {
    const after = (scene) => run(new World(scene), seconds);

    test("static friction equals the push", () => {
      const world = after(onFloor(rough, { force: [3, -2, 0] }));
      expectDiagram(world, "p", { ...weight, applied: [3, -2, 0], staticFriction: [-3, 2, 0] });
      assert.equal(ofKind(world, "p", "normal")[0].source, world.find("floor"));
      near(ofKind(world, "p", "normal")[0].point, ZERO, EXACT, "point");
    });

    test("kinetic friction is μk N against the slide", () => {
      const world = after(onFloor(rough, { velocity: [3, 4, 0] }));
      expectDiagram(world, "p", { ...weight, kineticFriction: scale([0.6, 0.8, 0], -0.3 * g) });
    });

    test("a push past the static limit meets kinetic friction", () => {
      const world = after(onFloor(rough, { force: [6, 0, 0] }));
      expectDiagram(world, "p", { ...weight, applied: [6, 0, 0], kineticFriction: [-0.3 * g, 0, 0] });
    });

    test("the floor does not hold down what is pulled off it", () => {
      expectDiagram(after(onFloor(rough, { force: [0, 0, 12] })), "p", { gravity: [0, 0, -g], applied: [0, 0, 12] });
    });

    test("a rod pulls with m v² / l + m g cos θ", () => {
      const world = after({
        particles: [{ name: "p", mass: 2, position: [0, 0, -1.5], velocity: [3, 0, 0] }],
        joints: [{ type: "rod", a: "p" }],
      });
      const { position, velocity } = world.get("p");
      const tension = 2 * (dot(velocity, velocity) / 1.5 - (g * position[2]) / 1.5);
      expectDiagram(world, "p", { gravity: [0, 0, -2 * g], joint: scale(unit(position), -tension) }, SMOOTH * tension);
    });

    test("a slack rope pulls with nothing", () => {
      const world = after({
        particles: [{ name: "p", position: [0, 0, -1] }],
        joints: [{ type: "rope", a: "p", length: 3 }],
      });
      expectDiagram(world, "p", { gravity: [0, 0, -g] });
    });

    test("friction on a rolling ball is 2/7 m g sin θ, and its torque is I α", () => {
      const { normal, downhill } = slope(0.3);
      const world = after({
        material: rough,
        planes: [{ normal }],
        bodies: [{ name: "b", shape: sphere(0.4), position: scale(normal, 0.4) }],
      });
      const pull = g * Math.sin(0.3);
      const expected = {
        gravity: [0, 0, -g],
        normal: scale(normal, g * Math.cos(0.3)),
        staticFriction: scale(downhill, (-2 / 7) * pull),
      };
      expectDiagram(world, "b", expected, SMOOTH * g);
      near(total(world.forces("b"), "torque"), [0, (2 / 7) * pull * 0.4, 0], SMOOTH * g, "torque");
      near(world.get("b").acceleration, scale(downhill, (5 / 7) * pull), SMOOTH * g, "acceleration");
      near(world.get("b").angularAcceleration, [0, ((5 / 7) * pull) / 0.4, 0], SMOOTH * g, "α");
    });

    test("under a box on a slope the normal force acts straight below the centre", () => {
      const { normal } = slope(0.3);
      const position = scale(normal, 0.15);
      const world = after({
        material: rough,
        planes: [{ normal }],
        bodies: [{ name: "b", shape: BRICK, position, orientation: turn(Y, 0.3) }],
      });
      const entries = ofKind(world, "b", "normal");
      assert.equal(entries.length, 1);
      near(entries[0].point, sub(position, [0, 0, 0.15 / Math.cos(0.3)]), SMOOTH, "centre of pressure");
      near(total(world.forces("b"), "torque"), ZERO, SMOOTH * g, "torque");
    });
  });
}

for (const [when, seconds] of [
  ["before the first step", 0],
  ["asleep", 5],
]) {
  test(`${when}, each box of a stack carries those above it`, () => {
    const world = run(new World({ material: rough, planes: [{ name: "floor" }], bodies: tower(4) }), seconds);
    assert.equal(world.get("b1").sleeping, seconds > 0);
    const from = (name, source) => total(world.forces(name).filter((entry) => entry.source === world.find(source)));
    near(from("b0", "floor"), [0, 0, 4 * g], SMOOTH * g, "floor on b0");
    near(from("b1", "b0"), [0, 0, 3 * g], SMOOTH * g, "b0 on b1");
    near(from("b0", "b1"), [0, 0, -3 * g], SMOOTH * g, "b1 on b0");
    near(from("b3", "b2"), [0, 0, g], SMOOTH * g, "b2 on b3");
  });
}

for (const [when, seconds] of [
  ["before the first step", 0],
  ["after settling", 2],
]) {
  test(`in a crowd, ${when}, the floor carries the whole weight and each brick is in balance`, () => {
    const bodies = wall();
    const world = run(new World({ sleep: false, material: rough, planes: [{ name: "floor" }], bodies }), seconds);
    const floor = bodies
      .flatMap(({ name }) => world.forces(name))
      .filter((entry) => entry.source === world.find("floor"));
    near(total(floor), [0, 0, 55 * g], CROWD * 55 * g, "floor");
    for (const { name } of bodies) near(total(world.forces(name)), ZERO, CROWD * 10 * g, name);
  });
}

test("a force at a point gives τ = r × F, and τ = I α + ω × I ω", () => {
  const [orientation, omega] = [turn([1, 2, 3], 0.7), [1, -2, 3]];
  const world = new World({
    ...WEIGHTLESS,
    bodies: [
      {
        name: "b",
        shape: BRICK,
        mass: 2,
        position: [1, 2, 3],
        orientation,
        angularVelocity: omega,
        torque: [0.1, 0, 0],
      },
    ],
    forces: [
      { on: "b", force: [0, 0, 3], point: [0.5, 0, 0] },
      { on: "b", force: [2, 0, 0], point: [0, 0.3, 0], torque: [0, 0.4, 0], frame: "body" },
    ],
  });
  const inWorld = (v) => rotate(orientation, v);
  const torque = add([0.1, 0, 0], cross(inWorld([0.5, 0, 0]), [0, 0, 3]), inWorld([0, 0.4, -0.6]));
  const inertia = moments(BRICK, 2);
  const alpha = solveInertia(
    inertia,
    orientation,
    sub(torque, cross(omega, applyInertia(inertia, orientation, omega))),
  );
  near(total(world.forces("b"), "torque"), torque, EXACT, "torque");
  near(world.get("b").acceleration, scale(add([0, 0, 3], inWorld([2, 0, 0])), 1 / 2), EXACT, "acceleration");
  near(world.get("b").angularAcceleration, alpha, EXACT, "α");
});

test("the hinge of a bar let go level carries a quarter of its weight", () => {
  const shape = box(2, 0.1, 0.1);
  const world = new World({
    bodies: [{ name: "b", shape, position: X }],
    joints: [{ type: "hinge", a: "b", pivot: ZERO, axis: Y }],
  });
  const I = moments(shape, 1)[1];
  expectDiagram(world, "b", { gravity: [0, 0, -g], joint: [0, 0, (g * I) / (I + 1)] }, SMOOTH * g);
});

test("asking for forces changes no later result", () => {
  const scene = { material: rough, planes: [{}], bodies: tower(3).map((b, i) => ({ ...b, velocity: [i, 0, 0] })) };
  const [asked, left] = [new World(scene), new World(scene)];
  for (let step = 0; step < 90; step++) {
    asked.forces("b1");
    asked.step();
  }
  assert.equal(asked.stateHash(), run(left, 1.5).stateHash());
});

test("a diagram does not depend on which member of its island was asked about first", () => {
  for (let seed = 25; seed <= 40; seed++) {
    const [one, other] = [new World(randomScene(seed).scene), new World()];
    for (let step = 0; step < 120; step++) one.step();
    other.restore(one.snapshot());
    const ids = [...one.ids()];
    const backward = ids.toReversed().map((id) => other.forces(id));
    const forward = ids.map((id) => one.forces(id));
    assert.deepEqual(forward, backward.reverse(), `seed ${seed}`);
  }
});
