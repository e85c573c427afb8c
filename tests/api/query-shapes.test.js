// Queries against every shape and surface, in seeded frames and sizes. QUERY_CASES sets how many cases each kind or pair has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { add, distance, dot, norm, random, range, rotate, scale, sub, unit, X, Y, Z, ZERO } from "../physics/math.js";
import { anyDirection, MESHES, placed, SHAPES, SURFACES, trace } from "./distances.js";
import { World } from "./engine.js";

const CASES = Number(process.env.QUERY_CASES ?? 3);
const FORMS = { ...SHAPES, ...SURFACES, ...MESHES };

/** Runs `check` on worlds that each hold one thing, and reports every fault together. */
function forEachTarget(count, check, kinds = Object.keys(FORMS)) {
  const faults = [];
  for (const [index, kind] of kinds.entries()) {
    for (const seed of range(count)) {
      const next = random(1 + 100 * seed + index);
      const size = [1e-3, 1, 1e3][seed % 3];
      const lengths = (share = 1) => range(3).map(() => share * size * (0.3 + next()));
      const frame = () => ({
        position: scale(anyDirection(next), 5 * size),
        orientation: unit([...anyDirection(next), next()]),
      });
      const [form, pose] = [FORMS[kind](...lengths()), frame()];
      const world = new World();
      const id = form.shape
        ? world.addBody({ shape: form.shape, mass: 1, fixed: kind in MESHES, ...pose })
        : world.addSurface({ ...form.surface, ...pose });
      const around = (reach) => add(pose.position, scale(anyDirection(next), reach * size * next()));
      const expect = (what, isTrue) => isTrue || faults.push(`${kind}, seed ${seed}: ${what}`);
      check({ world, id, kind, target: placed(form, pose), next, size, lengths, frame, around, expect });
      world.free();
    }
  }
  assert.deepEqual(faults, []);
}

test("a ray or a ball meets each shape and surface where its distance formula says", () => {
  let hits = 0;
  forEachTarget(CASES, ({ world, id, target, next, size, around, expect }) => {
    for (const trial of range(40)) {
      const [origin, radius] = [around(3), trial % 2 ? 0.4 * size * next() ** 2 : 0];
      const [direction, start] = [sub(around(1), origin), target.distance(origin)];
      const ball = { shape: { type: "sphere", radius }, position: origin };
      const hit = radius ? world.shapecast({ ...ball, direction }) : world.raycast({ origin, direction, solid: false });
      const inside = world.overlaps(radius ? ball : { point: origin });
      expect(`overlaps at ${start / size} with ${radius / size}`, inside.includes(id) === start < radius);
      if (start < radius) expect("from inside", (radius ? hit : world.raycast({ origin, direction }))?.distance === 0);
      if (start < radius && radius > 0) continue;
      const expected = trace(target, origin, unit(direction), { radius, near: 1e-12 * size, far: 1e3 * size });
      if (Number.isNaN(expected)) continue;
      const found = hit && hit.distance < 1e3 * size ? hit.distance : Infinity;
      expect(
        `${radius / size} goes ${found}, not ${expected}`,
        found === expected || Math.abs(found - expected) < 1e-9 * size,
      );
      if (found === Infinity) continue;
      hits++;
      // The distance is 1e-6 at 1e-6 along the normal, and no other direction is as steep.
      const rise = Math.abs(target.distance(add(hit.point, scale(hit.normal, 1e-6 * size)))) / (1e-6 * size);
      const center = add(origin, scale(unit(direction), found));
      expect(
        `${radius / size} has a normal that rises by ${rise}`,
        Math.abs(rise - 1) < 1e-5 && dot(hit.normal, direction) < 0,
      );
      expect(
        `${radius / size} touches elsewhere`,
        distance(add(hit.point, scale(hit.normal, radius)), center) < 1e-8 * size,
      );
    }
  });
  assert.ok(hits > 100 * CASES, `only ${hits} hits`);
});

test("every shape stops where it touches every other, and no point of it has passed through", () => {
  let hits = 0;
  forEachTarget(CASES, ({ world, id, kind, target, next, size, lengths, frame, around, expect }) => {
    for (const [name, make] of Object.entries(SHAPES)) {
      // Two rods meet with their skins.
      if (name === "rod" && kind === "rod") continue;
      const [form, { orientation }, position] = [make(...lengths(next() < 0.5 ? 0.2 : 0.8)), frame(), around(4)];
      const [direction, query] = [unit(sub(around(0.7), position)), { shape: form.shape, position, orientation }];
      const hit = world.shapecast({ ...query, direction });
      const points = range(150).map(() => placed(form, query).sample(next));
      const earliest = Math.min(...points.map((origin) => world.raycast({ origin, direction })?.distance ?? Infinity));
      const isOverlap = world.overlaps(query).includes(id);
      expect(`${name} overlaps: ${isOverlap}, but goes ${hit?.distance}`, isOverlap === (hit?.distance === 0));
      const [found, slack] = [hit?.distance ?? Infinity, 1e-8 * size];
      expect(`${name} goes ${found}, but a point of it only ${earliest}`, found <= earliest + slack);
      if (!hit || isOverlap) continue;
      hits++;
      const moved = placed(form, { orientation, position: add(position, scale(direction, found)) });
      const gaps = [target, moved].map((side) => Math.abs(side.distance(hit.point)) / size);
      expect(`${name} touches at ${gaps} from each`, Math.max(...gaps) < 1e-8);
      const sides = [
        target.distance(add(hit.point, scale(hit.normal, 1e-6 * size))),
        moved.distance(sub(hit.point, scale(hit.normal, 1e-6 * size))),
      ];
      expect(
        `${name} has a normal that rises by ${sides}`,
        sides.every((rise) => Math.abs(rise / (1e-6 * size) - 1) < 1e-2),
      );
    }
  });
  assert.ok(hits > 40 * CASES, `only ${hits} hits`);
});

test("a ray finds what has no thickness if it is aimed right at it, and the tip of a cone", () => {
  const next = random(7);
  for (const _ of range(50)) {
    const [position, origin] = [scale(anyDirection(next), 100), scale(anyDirection(next), 30)];
    const orientation = unit([...anyDirection(next), next()]);
    const onAxis = add(position, rotate(orientation, [0, 0, 0.75]));
    for (const thing of [
      { shape: { type: "rod", length: 2 } },
      { shape: { type: "cone", radius: 1, height: 0.75 } },
      {},
    ]) {
      const world = new World(
        thing.shape
          ? { bodies: [{ ...thing, mass: 1, position, orientation }] }
          : { particles: [{ position: onAxis }] },
      );
      const from = dot(sub(origin, position), rotate(orientation, Z)) > 0 ? origin : sub(scale(position, 2), origin);
      const direction = sub(onAxis, from);
      assert.ok(Math.abs(world.raycast({ origin: from, direction }).distance - norm(direction)) < 1e-9);
      if (thing.shape?.type !== "cone")
        assert.equal(world.raycast({ origin: add(from, [1e-6, 1e-6, 1e-6]), direction }), undefined);
      world.free();
    }
  }
});

test("lined-up rays and sweeps meet axes, poles, flat faces and whole rims", () => {
  const ball = (radius) => ({ type: "sphere", radius });
  const cube = { type: "box", size: [0.5, 0.5, 0.5] };
  const fall = (form, shape, x = 0, z = 5) => {
    const world = new World(form.shape ? { bodies: [{ shape: form.shape, mass: 1 }] } : { surfaces: [form.surface] });
    const [position, direction] = [
      [x, 0, z],
      [0, 0, -2],
    ];
    const hit = shape
      ? world.shapecast({ shape, position, direction })
      : world.raycast({ origin: position, direction });
    world.free();
    return hit ? z - hit.distance : "through";
  };
  for (const [index, [found, height]] of [
    [fall(SHAPES.cone(1, 2)), 2],
    [fall(SHAPES.cone(1, 2), null, 0.5), 1],
    [fall(SHAPES.rod(2)), 1],
    [fall(SHAPES.cylinder(1, 2), cube), 1.25],
    [fall(SHAPES.ring(0.6, 2, 1)), "through"],
    [fall(SHAPES.ring(0.6, 2, 1), ball(0.59)), "through"],
    [fall(SHAPES.ring(0.6, 2, 1), cube), "through"],
    [fall(SHAPES.ring(0.6, 2, 1), ball(1)), 1.8],
    [fall(SHAPES.hoop(0.6, 2), ball(1)), 1.8],
    [fall(SHAPES.ring(0.3, 2, 1), cube), 1.25],
    [fall({ shape: { type: "shell", radius: 2 } }, null, 0, 0), -2],
    [fall({ shape: { type: "shell", radius: 2 } }, cube, 0, 0), 0.25 - Math.sqrt(4 - 0.125)],
    [fall(SURFACES.dome(2)), 2],
    [fall(SURFACES.dome(2), ball(0.5)), 2.5],
    [fall(SURFACES.dome(2), cube), 2.25],
    [fall(SURFACES.funnel(1, 1)), 0],
    [fall(SURFACES.funnel(1, 1), ball(0.5)), Math.SQRT1_2],
    [fall(SURFACES.funnel(1, 0)), 0],
    [fall(SURFACES.gutter(1, 1)), 0],
    [fall(SURFACES.gutter(1, 1), cube), 0.5],
    [fall(SURFACES.gutter(1, -1), cube), 0.25],
    [fall(SURFACES.torus(1, 0.5), ball(0.75)), 0.75],
    [fall(SURFACES.torus(1, 0.5), ball(0.4)), "through"],
    [fall(SURFACES.torus(2, 0.5), SHAPES.capsule(1, 1).shape), 0.5 + Math.sqrt(1.75)],
    [fall(SURFACES.dome(2), SHAPES.rod(1).shape), 2.5],
    [fall(SURFACES.dome(2), SHAPES.hoop(1, 1).shape), 0.5 + Math.sqrt(3)],
    [fall(SHAPES.ring(0.5, 1, 1), SHAPES.cylinder(0.5, 1).shape), "through"],
  ].entries()) {
    assert.ok(found === height || Math.abs(found - height) < 1e-8, `case ${index}: ${found}, not ${height}`);
  }
});

test("what rests on a floor is swept along it, over its seams, to the wall", () => {
  const tile = (x) => ({ shape: { type: "box", size: [1, 4, 1] }, position: [x, 0, -0.5], fixed: true });
  const flat = {
    sweep: "extrude",
    curve: {
      points: [
        [-1, 0, 0],
        [9, 0, 0],
      ],
    },
  };
  const field = {
    shape: { type: "heightfield", heights: range(9).map(() => range(9).map(() => 0)), size: [20, 20] },
    fixed: true,
  };
  for (const floor of [{ planes: [{}] }, { bodies: range(9).map(tile) }, { surfaces: [flat] }, { bodies: [field] }]) {
    for (const { shape } of [SHAPES.sphere(0.25), SHAPES.box(0.5, 0.5, 0.5), SHAPES.cylinder(0.25, 0.5)]) {
      const world = new World(floor);
      const [wall, own] = [
        world.addPlane({ point: [7, 0, 0], normal: [-1, 0, 0] }),
        world.addBody({ shape, position: [0, 0, 0.25] }),
      ];
      world.step();
      const [{ position }, filter] = [world.get(own), { exclude: own }];
      const hit = world.shapecast({ shape, position, direction: X, filter });
      assert.equal(hit.id, wall, JSON.stringify({ shape, position, hit }));
      assert.ok(Math.abs(hit.distance - 6.75) < 1e-9);
      assert.equal(world.shapecast({ shape, position, direction: Y, filter }), undefined);
      assert.equal(world.shapecast({ shape, position, direction: Z, filter }), undefined);
      assert.ok(world.shapecast({ shape, position, direction: [1, 0, -1], filter }).distance < 1e-9);
      assert.equal(world.raycast({ origin: ZERO, direction: Y, filter }), undefined);
      world.free();
    }
  }
});

test("a ray that leaves from a hit does not hit there again", () => {
  forEachTarget(CASES, ({ world, around, size, expect }) => {
    for (const _ of range(20)) {
      const [origin, goal] = [around(4), around(1)];
      const hit = world.raycast({ origin, direction: sub(goal, origin) });
      if (!hit?.distance) continue;
      const direction = sub(sub(goal, origin), scale(hit.normal, 2 * dot(sub(goal, origin), hit.normal)));
      expect("it hits again", !(world.raycast({ origin: hit.point, direction })?.distance < 1e-9 * size));
    }
  });
});
