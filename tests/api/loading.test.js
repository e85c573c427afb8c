// Each of a scene's things is read by itself. Nothing of one may be left in the next.

import assert from "node:assert/strict";
import test from "node:test";
import { random, range } from "../physics/math.js";
import { World } from "./engine.js";

/** Particles and bodies whose keys come and go, change places and change type. Half are much like the last. */
function variedThings(seed) {
  const next = random(seed);
  const pick = (...choices) => choices[Math.floor(next() * choices.length)];
  const vector = () => range(3).map(() => pick(0, 2, -1e-9 * next(), 9 * next() - 4));
  const some = (fields) => {
    const entries = Object.entries(fields);
    if (next() < 0.5) return fields;
    if (next() < 0.5) entries.reverse();
    return Object.fromEntries(entries.flatMap(([key, value]) => pick([[key, value]], [[key, undefined]], [])));
  };
  return range(600).map((i) => {
    const fixed = next() < 0.2;
    const common = some({
      name: pick(`n${i}`, `공 ${i}`, `"${i}\\`, null),
      position: vector(),
      velocity: fixed ? [0, 0, 0] : vector(),
      mass: pick(1 + next(), "2.5"),
      fixed,
      drag: some({ linear: next(), quadratic: next() }),
      material: some({ restitution: next(), staticFriction: 1 + next() }),
    });
    const ball = { type: "sphere", radius: 1 + next() };
    const parts = [{ shape: ball, ...some({ position: vector() }) }];
    const shape = pick(ball, { size: [1, 2, 1 + next()], type: "box" }, { type: "compound", parts });
    return { id: i + 1, ...common, ...pick({}, { shape }) };
  });
}

const sceneOf = (things) => ({
  particles: things.filter((thing) => !thing.shape),
  bodies: things.filter((thing) => thing.shape),
});

for (const seed of [1, 2, 3]) {
  test(`a scene of unlike things is the same as adding each by itself (seed ${seed})`, () => {
    const [things, expected] = [variedThings(seed), new World()];
    for (const thing of things) expected[thing.shape ? "addBody" : "addParticle"](thing);
    const scene = sceneOf(things);
    for (const source of [scene, JSON.stringify(scene), JSON.stringify(scene, null, 1)]) {
      assert.deepEqual(new World(source).toScene(), expected.toScene());
    }
  });
}

test("a fault is placed under its own key when the thing before has the same keys", () => {
  const sound = { mass: 1, drag: { linear: 1, quadratic: 1 } };
  const faults = [
    [{ mass: -1, drag: sound.drag }, /particles\[1\]\.mass: -1 is not a positive/],
    [{ mass: 1, drag: { linear: 1, quadratic: -2 } }, /particles\[1\]\.drag\.quadratic: -2 is not/],
    [{ mass: 1, drag: { linear: 1, quadratiq: 1 } }, /particles\[1\]\.drag\.quadratiq: unknown key/],
    [{ mast: 1, drag: sound.drag }, /particles\[1\]\.mast: unknown key/],
  ];
  for (const [faulty, message] of faults) {
    const scene = { particles: [sound, faulty] };
    for (const source of [scene, JSON.stringify(scene)]) assert.throws(() => new World(source), message);
  }
  const drag = {
    linear: 1,
    get quadratic() {
      throw new Error("no");
    },
  };
  assert.throws(() => new World({ particles: [sound, { mass: 1, drag }] }), /particles\[1\]\.drag\.quadratic: .*threw/);
});

test("a required field is not taken from the thing before", () => {
  const scene = { bodies: [{ mass: 2, shape: { type: "sphere", radius: 1 } }, { mass: 2 }] };
  for (const source of [scene, JSON.stringify(scene)]) {
    assert.throws(() => new World(source), /bodies\[1\]\.shape: missing/);
  }
});
