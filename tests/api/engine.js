// The built package, loaded as Node's users load it.

import { readFileSync } from "node:fs";
import init from "../../pkg/kinelab.js";

export * from "../../pkg/kinelab.js";

/** A file of the project, as bytes. */
export const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));

export const { memory } = await init({ module_or_path: read("pkg/kinelab_bg.wasm") });

/** A new copy of the scene that has every key of the format. */
export const everything = () => JSON.parse(read("tests/fixtures/v1/everything.json"));

export const LISTS = ["planes", "particles", "bodies", "springs", "joints", "forces"];

export function allIds(world) {
  const scene = world.toScene();
  return LISTS.flatMap((list) => scene[list].map((thing) => thing.id));
}

export function run(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
  return world;
}
