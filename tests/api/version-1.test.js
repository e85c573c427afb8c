import assert from "node:assert/strict";
import { test } from "node:test";
import Ajv from "ajv/dist/2020.js";
import { useEveryCall } from "../fixtures/v1/every-call.js";
import * as engine from "./engine.js";

const { everything, read, run, World } = engine;

test("the version 1 program still gets its answers", () => {
  const { answers, world } = useEveryCall(engine);
  assert.ok(answers.length >= 20);
  for (const [what, got, expected] of answers) assert.ok(Math.abs(got - expected) < 1e-9, `${what}: ${got}`);
  assert.throws(() => world.step(), Error);
});

test("a version 1 snapshot goes on from where it was taken", () => {
  const world = new World();
  world.restore(read("tests/fixtures/v1/throw.snapshot"));
  assert.ok(Math.abs(run(world, 30).get("café ball").position[2] - (20 + 4 - 4.9)) < 1e-12);
});

test("the JSON Schema accepts sound scenes and refuses faulty ones", () => {
  const isValid = new Ajv().compile(JSON.parse(read("scene.schema.json")));
  for (const scene of [{}, everything(), run(new World(everything()), 20).toScene()]) {
    assert.ok(isValid(scene), JSON.stringify(isValid.errors));
  }
  for (const scene of [
    { particles: [{ mass: 0 }] },
    { particles: [{ position: [1, 2] }] },
    { bodies: [{ shape: { type: "box", radius: 1 } }] },
    { particles: [{}], joints: [{ type: "rod", a: 1, axis: [0, 0, 1] }] },
    { gravty: [0, 0, 0] },
  ]) {
    assert.ok(!isValid(scene));
    assert.throws(() => new World(scene));
  }
});

test("the types declare each method of World, and no other, without any", () => {
  const types = String(read("pkg/kinelab.d.ts"));
  const members = types.match(/class World \{(.*?)\n\s*\}\n/s)[1].matchAll(/^\s*(?:readonly )?(\w+)[(<:]/gm);
  const actual = Object.getOwnPropertyNames(World.prototype).filter((name) => !name.startsWith("__"));
  assert.deepEqual([...members].map((match) => match[1]).sort(), actual.sort());
  // InitOutput is wasm-bindgen's own list of raw exports.
  const ours = types.replace(/interface InitOutput \{.*?\n\}/s, "").replace(/\/\*.*?\*\//gs, "");
  assert.doesNotMatch(ours, /\bany\b/);
});
