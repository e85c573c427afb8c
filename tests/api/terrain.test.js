// Stating, refusing and saving meshes and heightfields.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EXACT, near } from "../physics/expect.js";
import { heightfield } from "../physics/grounds.js";
import { run, World } from "./engine.js";

const CORNERS = [
  [-1, -1, 0.5],
  [1, -1, 0.5],
  [0, 1, 0.5],
];
const sceneWith = (shape, more) => ({ bodies: [{ name: "ground", shape, fixed: true, ...more }] });
const mesh = (points, triangles) => ({ type: "mesh", points, triangles });
const field = (heights, columns) => ({ type: "heightfield", heights, columns, size: [2, 2] });

/** The height at which a ball of radius 0.1 comes to rest over a place. */
function restingHeight(world, [x, y] = [0, 0]) {
  const ball = world.addParticle({ radius: 0.1, position: [x, y, 1.5] });
  run(world, 40);
  return world.get(ball).position[2];
}

test("points, triangles and heights may be nested, flat or typed, and triangles with no area do nothing", () => {
  const shapes = [
    mesh(CORNERS, [[0, 1, 2]]),
    mesh(
      CORNERS.map(([x, y, z]) => ({ x, y, z })),
      [2, 1, 0],
    ),
    mesh(new Float32Array(CORNERS.flat()), new Uint16Array([0, 1, 2])),
    mesh(CORNERS.flat()),
    mesh(
      [...CORNERS, [0, 0, 1], [0, 0, 0.8], [0, 0, 0.9]],
      [
        [0, 1, 2],
        [0, 2, 1],
        [3, 3, 3],
        [3, 4, 5],
        [0, 3, 0],
      ],
    ),
    field([
      [0.5, 0.5],
      [0.5, 0.5],
      [0.5, 0.5],
    ]),
    field(new Float32Array(9).fill(0.5)),
    field(Array(6).fill(0.5), 3),
  ];
  for (const shape of shapes) near(restingHeight(new World(sceneWith(shape))), 0.6, EXACT);
  assert.ok(restingHeight(new World(sceneWith(mesh(CORNERS, [0, 0, 1])))) < 0);
});

test("a heightfield's rows go along x, from low y to high", () => {
  const rows = [
    [0.1, 0.1, 0.2, 0.2],
    [0.1, 0.1, 0.2, 0.2],
    [0.3, 0.3, 0.4, 0.4],
    [0.3, 0.3, 0.4, 0.4],
  ];
  const places = [
    [-0.7, -0.7],
    [0.7, -0.7],
    [-0.7, 0.7],
    [0.7, 0.7],
  ];
  near(
    places.map((at) => restingHeight(new World(sceneWith(field(rows))), at)),
    [0.2, 0.3, 0.4, 0.5],
    EXACT,
  );
});

test("what is wrong with one is refused by its path", () => {
  const long = Array.from({ length: 30000 }, (_, i) => [i, i % 7, 0]);
  const refusals = [
    [mesh(CORNERS, [[0, 1, 3]]), "shape.triangles[0][2]", /3 is not the index of a point/],
    [mesh(CORNERS, [0, 1.5, 2]), "shape.triangles[1]", /whole number from 0 to 2/],
    [mesh(CORNERS, new Int32Array([0, -1, 2])), "shape.triangles[1]", /-1 is not the index/],
    [mesh(CORNERS, [0, 1]), "shape.triangles", /three at a time/],
    [mesh(CORNERS, [[0, 1, 2, 0]]), "shape.triangles", /expected 3/],
    [mesh(CORNERS.with(1, [0, Number.NaN, 0])), "shape.points[1][1]", /not a finite number/],
    [mesh(long.with(20000, [0, 0, Number.POSITIVE_INFINITY])), "shape.points[20000][2]", /not a finite number/],
    [mesh(long.with(20000, [0, "x", 0])), "shape.points[20000][1]", /not a finite number/],
    [mesh(CORNERS.slice(1)), "shape.triangles", /every three points/],
    [mesh([]), "shape.points", /nothing solid/],
    [field([[0, 0], [0]]), "shape.heights[1]", /the first has 2/],
    [field([0, 0, 0, 0, 0, 0]), "shape.columns", /no square grid/],
    [field([0, 0, 0, 0, 0], 2), "shape.heights", /make no grid/],
    [field(new Float32Array(1026 * 1026)), "shape.heights", /more than the limit of 2097152/],
    [mesh(CORNERS, new Uint8Array(6e7)), "shape.triangles", /more than 1000000 values/],
    [{ type: "compound", parts: [{ shape: mesh(CORNERS) }] }, "shape.parts[0].shape.type", /body of its own/],
  ];
  for (const [shape, path, message] of refusals) {
    assert.throws(() => new World(sceneWith(shape)), { path: `bodies[0].${path}`, message });
  }
  assert.throws(() => new World(sceneWith(mesh(CORNERS), { fixed: false })), /hull or a compound/);
  const world = new World(sceneWith(mesh(CORNERS)));
  assert.throws(() => world.set("ground", { fixed: false }), /hull or a compound/);
  near(restingHeight(world), 0.6, EXACT);
});

test("a large one is kept by a scene, its text and a snapshot, and `get` does not copy it", () => {
  const shape = heightfield(300, 30, (x, y) => 0.5 + (Math.hypot(x, y) > 1 ? Math.sin(x * y) : 0));
  const world = new World(sceneWith(shape));
  const restored = new World();
  restored.restore(world.snapshot());
  for (const twin of [new World(world.toScene()), new World(JSON.stringify(world.toScene())), restored]) {
    assert.deepEqual(twin.get("ground").shape.heights, [...shape.heights]);
    near(restingHeight(twin), 0.6, EXACT);
  }
  const { heights } = world.get("ground").shape;
  world.set("ground", { position: [0, 0, 0.25] });
  assert.equal(world.get("ground").shape.heights, heights);
  near(restingHeight(world), 0.85, EXACT);
});
