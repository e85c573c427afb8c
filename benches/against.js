// Time a step, beside another build of kinelab.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { World } from "../tests/api/engine.js";
import { build, chosenScenes, countOf, RACES } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";
import { median, quantile, takeTurns } from "./timing.js";

async function worldIn(folder) {
  // The query gives it an instance of its own even if it is pkg/, where the ratios show the machine's noise.
  const engine = await import(`${pathToFileURL(join(folder, "kinelab.js"))}?other`);
  await engine.default({ module_or_path: readFileSync(join(folder, "kinelab_bg.wasm")) });
  return engine.World;
}

export async function against(options) {
  const OtherWorld = await worldIn(options.against);
  const note =
    `Milliseconds a step, in pkg/ and in ${options.against}. They take turns, and each pair of turns gives a ratio. ` +
    "Figures are medians, and a ratio below 1 means that this build is faster.";
  const columns = ["scene", "objects", "this build", "the other", "this ÷ other", "quartiles"];
  const row = table("Against another build", note, columns);
  for (const name of chosenScenes(options, RACES)) {
    const scene = build(name, options);
    const worlds = [new World(scene), new OtherWorld(scene)];
    const [ours, theirs] = takeTurns(worlds);
    const ratios = ours.map((time, turn) => time / theirs[turn]);
    const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => quantile(ratios, share).toFixed(2));
    const fault = RACES[name].fault(worlds[0], scene, worlds[1]);
    const verdict = judged(fault ? `${middle}, but ${fault}` : middle, !fault);
    row(name, count(countOf(scene)), figure(median(ours)), figure(median(theirs)), verdict, `${low} to ${high}`);
    for (const world of worlds) world.free();
  }
}
