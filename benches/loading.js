// How long a large scene takes to build.

import { World } from "../tests/api/engine.js";
import { range } from "../tests/physics/math.js";
import { build, countOf } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";
import { advance, timed } from "./timing.js";

/** The most that building may cost, in steps of the scene built. */
const TARGET = 30;

/** Loads and steps take turns, so that noise slows them alike. */
const [ROUNDS, STEPS] = [5, 10];

export function loading(options) {
  const scene = build("sparks", options);
  const note = `Building ${count(countOf(scene))} particles, in turns with ${STEPS} steps. The median of ${ROUNDS} rounds.`;
  const row = table("Loading", note, ["from", "first time, ms", "ms", "in steps", "target"]);
  for (const [form, source] of Object.entries({ "an object": scene, "JSON text": JSON.stringify(scene) })) {
    const load = () => {
      let world;
      const time = timed(() => {
        world = new World(source);
      });
      return { time, world };
    };
    const first = load();
    advance(first.world, 2 * STEPS);
    const rounds = range(ROUNDS).map(() => {
      const { time, world } = load();
      world.free();
      return { time, steps: (time * STEPS) / timed(() => advance(first.world, STEPS)) };
    });
    first.world.free();
    const { time, steps } = rounds.sort((a, b) => a.steps - b.steps)[ROUNDS >> 1];
    row(form, figure(first.time), figure(time), judged(figure(steps), steps <= TARGET), TARGET);
  }
}
