// `npm run bench`: every table, or those named, as Markdown.

import { cpus } from "node:os";
import { main } from "../scripts/shell.js";
import { CASES } from "../tests/physics/cases/index.js";
import { STRESS_SCENES } from "../www/scenes/stress.js";
import { begin } from "./command.js";
import { PACKAGES } from "./peers/install.js";
import { SCENES } from "./scenes.js";

/** Each loads on demand, since the engine has to be built first. */
const TABLES = {
  speed: async () => (await import("./speed.js")).speed,
  accuracy: async () => (await import("./accuracy.js")).accuracy,
  stutter: async () => (await import("./stutter.js")).stutter,
  growth: async () => (await import("./growth.js")).growth,
  memory: async () => (await import("./growth.js")).memory,
  loading: async () => (await import("./loading.js")).loading,
  frames: async () => (await import("./frames.js")).frames,
  sleep: async () => (await import("./sleepers.js")).sleepers,
  rays: async () => (await import("./rays.js")).rays,
  formulas: async () => (await import("./formulas.js")).formulas,
  surfaces: async () => (await import("./surfaces.js")).surfaces,
  terrain: async () => (await import("./terrain.js")).terrain,
  "barnes-hut": async () => (await import("./barnes-hut.js")).barnesHut,
};

/** Printed only when named. */
const EXTRAS = { against: async () => (await import("./against.js")).against };

const USAGE = `npm run bench -- [TABLE...] [SCENE or CASE...] [options]
npm run bench -- against PATH [SCENE...] [options]

Tables: ${Object.keys(TABLES).join(", ")}. The default is all.
Scenes, for speed, growth, frames and against: ${Object.keys(STRESS_SCENES).join(", ")}.
For speed and against only: ${Object.keys(SCENES)
  .filter((name) => !(name in STRESS_SCENES))
  .join(", ")}.
"against" races this build and the one in PATH, which is another checkout's pkg/.

--seed N     varies the scenes (1)
--scale X    multiplies their sizes (1)
--refine N   steps that a peer takes for each of kinelab's, in accuracy (4)
--steps N    length of the long runs in memory (100000)
--no-build   uses pkg/ as it is

The command fails if a figure misses its target.`;

await main(async () => {
  const tables = { ...TABLES, ...EXTRAS };
  const words = [tables, SCENES, CASES].flatMap(Object.keys);
  const grammar = { words, fractional: ["scale"], beforeBuild: ["against"] };
  const options = begin(USAGE, { seed: 1, scale: 1, refine: 4, steps: 100000 }, grammar);
  const named = options.names.filter((name) => name in tables);
  // A scene or a case alone means its own table.
  if (named.length === 0 && options.names.some((name) => name in SCENES)) named.push("speed");
  if (!named.includes("accuracy") && options.names.some((name) => name in CASES)) named.push("accuracy");
  console.log(`${cpus()[0]?.model.trim()}, Node ${process.version}, seed ${options.seed}, scale ${options.scale}.`);
  console.log(`Peers: ${PACKAGES.join(", ")}.`);
  for (const name of named.length > 0 ? named : Object.keys(TABLES)) await (await tables[name]())(options);
});
