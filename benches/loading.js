// How long a large scene takes to build.

import { World } from "../tests/api/engine.js";
import { range } from "../tests/physics/math.js";
import { build, countOf } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";
import { race, timed } from "./timing.js";

/** The most that building may cost, in steps of the scene built. */
const TARGET = 30;

export function loading(options) {
  const scene = build("sparks", options);
  const row = table("Loading", `Building ${count(countOf(scene))} particles.`, [
    "from",
    "first time, ms",
    "best of 3, ms",
    "best, in steps",
    "target",
  ]);
  const loads = Object.entries({ "an object": scene, "JSON text": JSON.stringify(scene) }).map(([form, source]) => {
    const once = () => {
      let world;
      const time = timed(() => {
        world = new World(source);
      });
      world.free();
      return time;
    };
    return [form, range(3).map(once)];
  });
  const world = new World(scene);
  const [step] = race([world]);
  world.free();
  for (const [form, times] of loads) {
    const best = Math.min(...times);
    row(form, figure(times[0]), figure(best), judged(figure(best / step), best / step <= TARGET), TARGET);
  }
}
