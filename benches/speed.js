// Time a step, beside the rivals.

import { footnotes, LABELS, load } from "./engines.js";
import { build, chosenScenes, countOf, RACES } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";
import { advance, RACE_STEPS, race, timed } from "./timing.js";

const COLUMNS = ["kinelab", "rapier", "jolt", "havok", "mujoco", "plain"];

/** The steps that a rival may take for each of ours, in a race that `refines`. */
const REFINEMENTS = [1, 2, 3, 4, 6, 8];

/** A race of this many things is over before Node has optimised the engines, so each first runs it for this many milliseconds. */
const [SMALL, WARM_UP] = [300, 2000];

function warmUp(start) {
  for (let spent = 0; spent < WARM_UP; ) {
    const world = start();
    spent += timed(() => advance(world, RACE_STEPS));
    world.free();
  }
}

/** The fewest of those with which a rival's outcome is right, or one if none will do. */
function refinement(open, scene, fault, reference) {
  const isRight = (refine) => {
    const world = open(scene, { refine });
    advance(world, RACE_STEPS);
    const wrong = fault(world, scene, reference);
    world.free();
    return !wrong;
  };
  return REFINEMENTS.find(isRight) ?? 1;
}

/** The world at the end of a race, by an engine that takes this many steps for each of ours. */
async function outcome(scene, [engine, refine]) {
  const world = (await load([engine]))[0](scene, { refine });
  advance(world, RACE_STEPS);
  return world;
}

export async function speed(options) {
  const note =
    "Milliseconds for a step of 1/60 s, on one thread, with every engine at its default solver settings. " +
    "A rival whose outcome is wrong (\\*) counts only if all are.";
  const row = table("Speed", note, [
    "scene",
    "objects",
    ...COLUMNS.map((name) => LABELS[name]),
    "fastest rival ÷ kinelab",
    "target",
  ]);
  const faults = [];
  for (const name of chosenScenes(options, RACES)) {
    const { rivals, target, fault, refines } = RACES[name];
    const [engines, scene] = [["kinelab", ...rivals], build(name, options)];
    const opens = await load(engines);
    const reference = RACES[name].reference && (await outcome(scene, RACES[name].reference));
    const steps = opens.map((open, i) => (refines && i > 0 ? refinement(open, scene, fault, reference) : 1));
    if (countOf(scene) <= SMALL)
      for (const [i, open] of opens.entries()) warmUp(() => open(scene, { refine: steps[i] }));
    const worlds = opens.map((open, i) => open(scene, { refine: steps[i] }));
    const times = race(worlds);
    const wrong = worlds.map((world) => fault(world, scene, reference ?? worlds.at(-1)));
    faults.push(...footnotes(name, engines, wrong));
    const cells = COLUMNS.map((engine) => engines.indexOf(engine)).map((i) =>
      i < 0 ? "" : figure(times[i]) + (steps[i] > 1 ? ` (${steps[i]} steps)` : "") + (wrong[i] ? "\\*" : ""),
    );
    const right = times.filter((_, i) => i > 0 && !wrong[i]);
    const ratio = Math.min(...(right.length > 0 ? right : times.slice(1))) / times[0];
    row(name, count(countOf(scene)), ...cells, judged(ratio.toFixed(2), ratio >= target && !wrong[0]), target);
    for (const world of worlds) world.free();
    reference?.free();
  }
  if (faults.length > 0) console.log(`\n${faults.join("\n")}`);
}
