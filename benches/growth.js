// How time and memory grow with the size of a scene, and with the length of a run.

import { footprint, startScene } from "./footprint.js";
import { chosenScenes } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";

/** Long enough for the pile to land. */
const STEPS = 200;

/** The most that the cost of one object may grow in a scene ten times the size. */
const GROWTH = 1.6;

/** The steps in a turn. The first turn is left out of the time, while the code is still being optimised. */
const TURN = 20;

/** The microseconds a step and the bytes of one object, at two sizes. They take turns, so noise slows them alike. */
async function costs(name, options, steps) {
  const scenes = [1, 10].map((factor) => startScene(name, { ...options, scale: factor * options.scale }));
  const sizes = scenes.map(() => ({ time: 0 }));
  for (let done = 0; done < steps; done += TURN) {
    for (const [i, size] of sizes.entries()) {
      const { count, time, bytes } = await scenes[i].run(TURN);
      Object.assign(size, { count, bytes: bytes / count });
      if (done > 0) size.time += (1000 * time) / count / (steps - TURN);
    }
  }
  await Promise.all(scenes.map((scene) => scene.close()));
  return sizes;
}

export async function growth(options) {
  const note = `Cost of one object at the usual size and at ten times it, which take turns of ${TURN} steps. The target is ${GROWTH}; exact gravitation is quadratic, so it has none for time.`;
  const row = table("Growth", note, ["scene", "objects", "µs a step", "growth", "bytes", "growth"]);
  for (const name of chosenScenes(options)) {
    const quadratic = name === "cluster";
    const sizes = await costs(name, options, quadratic ? 2 * TURN : STEPS);
    const times = sizes.map((size) => size.time);
    const bytes = sizes.map((size) => size.bytes);
    const ratio = ([small, large], exempt) => judged((large / small).toFixed(2), exempt || large / small <= GROWTH);
    row(
      name,
      sizes.map((size) => count(size.count)).join(" → "),
      times.map(figure).join(" → "),
      ratio(times, quadratic),
      bytes.map(figure).join(" → "),
      ratio(bytes),
    );
  }
}

export async function memory(options) {
  const sizeRow = table("Memory", "Growth of wasm memory, with names, contacts and the peak of loading.", [
    "scene",
    "objects",
    "bytes each",
    "target",
  ]);
  for (const [name, target] of [
    ["sparks", 275],
    ["pile", 4096],
  ]) {
    const [result] = await footprint(name, options, [STEPS]);
    const each = result.bytes / result.count;
    sizeRow(name, count(result.count), judged(figure(each), each <= target), count(target));
  }

  const marks = [Math.ceil(options.steps / 10), options.steps];
  const note = "Small copies of the scenes, run for long. Memory should not grow.";
  const flatRow = table("Memory over time", note, [
    "scene",
    "objects",
    ...marks.map((mark) => `KiB at step ${count(mark)}`),
  ]);
  for (const [name, share] of [
    ["sparks", 0.01],
    ["gas", 0.1],
    ["pile", 0.09],
  ]) {
    const results = await footprint(name, { ...options, scale: share * options.scale }, marks);
    const [early, late] = results.map(({ bytes }) => bytes / 1024);
    flatRow(name, count(results[0].count), count(early), judged(count(late), late === early));
  }
}
