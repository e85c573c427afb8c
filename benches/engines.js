// Every engine behind one interface: `open(scene, options)` gives a world with step(), get(name), forces(name),
// setForce(name, force), applyImpulse(name, impulse, point) and free().

import { World } from "../tests/api/engine.js";

export const LABELS = {
  kinelab: "kinelab",
  rapier: "Rapier",
  jolt: "Jolt",
  havok: "Havok",
  cannon: "cannon-es",
  mujoco: "MuJoCo",
  plain: "JavaScript loops",
};

const loaded = new Map([["kinelab", (scene) => new World(scene)]]);

/** The `open` of each engine named. */
export async function load(names) {
  for (const name of names) {
    if (!loaded.has(name)) loaded.set(name, await (await import(`./peers/${name}.js`)).default());
  }
  return names.map((name) => loaded.get(name));
}

/** A Markdown line for each engine whose outcome in a scene was `wrong`. */
export const footnotes = (scene, engines, wrong) =>
  engines.flatMap((engine, i) => (wrong[i] ? `- \\* ${LABELS[engine]} on ${scene}: ${wrong[i]}.` : []));
