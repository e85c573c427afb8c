// Time a step, beside the rivals.

import { LABELS, load } from "./engines.js";
import { build, chosenScenes, countOf, RACES } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";
import { race } from "./timing.js";

const COLUMNS = ["kinelab", "rapier", "jolt", "havok", "plain"];

export async function speed(options) {
  const note = "Milliseconds for a step of 1/60 s, on one thread, with every engine at its default solver settings.";
  const row = table("Speed", note, [
    "scene",
    "objects",
    ...COLUMNS.map((name) => LABELS[name]),
    "fastest rival ÷ kinelab",
    "target",
  ]);
  const faults = [];
  for (const name of chosenScenes(options)) {
    const { rivals, target, fault } = RACES[name];
    const [engines, scene] = [["kinelab", ...rivals], build(name, options)];
    const worlds = (await load(engines)).map((open) => open(scene));
    const times = race(worlds);
    const wrong = worlds.map((world) => fault(world, scene, worlds.at(-1)));
    faults.push(
      ...engines.flatMap((engine, i) => (wrong[i] ? `- \\* ${LABELS[engine]} on ${name}: ${wrong[i]}.` : [])),
    );
    const cells = COLUMNS.map((engine) => engines.indexOf(engine)).map((i) =>
      i < 0 ? "" : figure(times[i]) + (wrong[i] ? "\\*" : ""),
    );
    const ratio = Math.min(...times.slice(1)) / times[0];
    row(name, count(countOf(scene)), ...cells, judged(ratio.toFixed(2), ratio >= target && !wrong[0]), target);
    for (const world of worlds) world.free();
  }
  if (faults.length > 0) console.log(`\n${faults.join("\n")}`);
}
