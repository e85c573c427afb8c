// Collision groups: what passes through what, on every path that the solver can take.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { CROWD, EXACT, near } from "./expect.js";
import { range } from "./math.js";

const MOVERS = {
  point: ["particles", {}, 0],
  ball: ["particles", { radius: 0.2 }, 0.2],
  sphere: ["bodies", { shape: sphere(0.2) }, 0.2],
  crate: ["bodies", { shape: box(0.4, 0.4, 0.4) }, 0.2],
};
const SHELVES = {
  plane: ["planes", {}],
  slab: ["bodies", { shape: box(4, 4, 0.2), position: [0, 0, -0.1], fixed: true }],
  surface: [
    "surfaces",
    {
      sweep: "extrude",
      curve: {
        points: [
          [-2, 0, 0],
          [2, 0, 0],
        ],
      },
    },
  ],
};

/** What the falling thing states, what the shelf does, and whether it lands. */
const RULES = [
  [{ groups: ["a"], ignores: ["a"] }, { groups: ["b"] }, true],
  [{ ignores: ["x", "b"] }, { groups: ["b", "y"] }, false],
  [{ groups: ["a"] }, { ignores: ["a"] }, false],
  [{ collidesWith: ["b"] }, { groups: ["c", "b"] }, true],
  [{ collidesWith: ["b"] }, {}, false],
  [{}, { collidesWith: [] }, false],
  [{ groups: ["a"], collidesWith: ["b"] }, { groups: ["b"], ignores: ["a"] }, false],
];

function sceneOf(...things) {
  const scene = {};
  for (const [list, thing] of things) scene[list] = [...(scene[list] ?? []), thing];
  return scene;
}

for (const [mover, [list, fields, height]] of Object.entries(MOVERS)) {
  test(`a ${mover} lands only on what both sides' groups allow`, () => {
    for (const [shelf, [shelfList, shelfFields]] of Object.entries(SHELVES)) {
      for (const [own, other, lands] of RULES) {
        const falling = { name: "it", position: [0, 0, 0.5], ...fields, ...own };
        const world = run(new World(sceneOf([list, falling], [shelfList, { ...shelfFields, ...other }])), 0.5);
        near(
          world.get("it").position[2],
          lands ? height : 0.5 - g / 8,
          1e-7,
          `${shelf} ${JSON.stringify([own, other])}`,
        );
      }
    }
  });
}

test("groups follow set, wake a sleeper, and are saved", () => {
  const scene = {
    planes: [{ name: "floor", groups: ["terrain"] }],
    bodies: range(2).map((i) => ({ name: `b${i}`, shape: box(1, 1, 1), position: [0, 0, 0.5 + i], groups: ["crate"] })),
  };
  const world = run(new World(scene), 1.5);
  assert.ok(world.get("b1").sleeping);
  world.set("b1", { collidesWith: ["terrain"] });
  const copies = [new World(world.toScene()), new World()];
  copies[1].restore(world.snapshot());
  for (const each of [world, ...copies]) {
    assert.deepEqual(each.get("b1").collidesWith, ["terrain"]);
    near(run(each, 0.25).get("b1").position[2], 1.5 - g / 32, EXACT, "falling");
    near(run(each, 1).get("b1").position[2], 0.5, EXACT, "on the floor");
  }
  world.set("b1", { collidesWith: null, position: [0, 0, 1.52] });
  near(run(world, 1).get("b1").position[2], 1.5, EXACT, "on the crate again");
});

test("a cloud of debris that starts at one point flies freely", () => {
  const debris = { radius: 0.1, groups: ["debris"], ignores: ["debris"] };
  const particles = range(1000).map((i) => ({ ...debris, velocity: [Math.sin(i), Math.cos(i), i / 1000] }));
  const world = run(new World({ ...WEIGHTLESS, particles }), 0.05);
  near(world.get(8).position, [0.05 * Math.sin(7), 0.05 * Math.cos(7), 0.05 * 0.007], EXACT, "position");
  assert.equal(world.takeEvents().length, 0);
});

test("a heavy, fast thing in a crowd ploughs through the group that it ignores", () => {
  const cube = (i) => [0.2 * (i % 5), 0.2 * (Math.floor(i / 5) % 5), 0.1 + 0.2 * Math.floor(i / 25)];
  const crates = range(100).map((i) => ({ shape: box(0.2, 0.2, 0.2), position: cube(i), groups: ["crate"] }));
  const ram = { name: "ram", shape: box(0.5, 0.5, 0.5), mass: 1000, position: [-2, 0.4, 0.25], velocity: [20, 0, 0] };
  const world = run(new World({ planes: [{}], bodies: [...crates, { ...ram, ignores: ["crate"] }] }), 0.2);
  assert.equal(world.stats().tier, "crowd");
  near(world.get("ram").position, [2, 0.4, 0.25], EXACT, "the ram");
  for (const i of range(100)) near(world.get(i + 2).position, cube(i), 0.2 * CROWD, "a crate");
});

test("a world may use any number of names, and one list up to 32", () => {
  const pair = (i) =>
    [-1, 1].map((side) => ({
      radius: 0.1,
      position: [side, i, 0],
      velocity: [-2 * side, 0, 0],
      groups: [`own ${i}`],
      ignores: [`own ${i % 2 ? i : i + 1}`],
    }));
  const world = run(new World({ ...WEIGHTLESS, particles: range(400).flatMap(pair) }), 1);
  for (const i of range(400)) near(world.get(2 * i + 1).position[0], i % 2 ? 1 : -0.1, EXACT, `pair ${i}`);
  assert.throws(
    () => world.set(1, { groups: range(33).map(String) }),
    /groups: 33 groups are more than the limit of 32/,
  );
  assert.throws(() => world.set(1, { ignores: [""] }), /ignores\[0\]/);
  assert.deepEqual(world.get(1).groups, ["own 0"]);
});

test("nothing bounces off a sensor, and a loose one falls through the floor", () => {
  const sensor = { shape: box(1, 1, 1), sensor: true };
  const world = new World({
    planes: [{}],
    particles: [{ name: "ball", radius: 0.1, position: [0, 0, 2] }],
    bodies: [
      { ...sensor, name: "goal", fixed: true, position: [0, 0, 1] },
      { ...sensor, name: "loose", position: [3, 0, 1] },
    ],
  });
  near(run(world, 1).get("ball").position[2], 0.1, EXACT, "the ball");
  near(world.get("loose").position[2], 1 - g / 2, EXACT, "the loose sensor");
  assert.equal(world.get("goal").sensor, true);
});
