// How time and memory grow with the size of a scene, and with the length of a run.

import { footprint } from "./footprint.js";
import { chosenScenes } from "./scenes.js";
import { count, figure, judged, table } from "./table.js";

/** Long enough for the pile to land. */
const STEPS = 200;

/** The most that the cost of one object may grow in a scene ten times the size. */
const GROWTH = 1.5;

export async function growth(options) {
  const note = `Cost of one object at the usual size and at ten times it. The target is ${GROWTH}; exact gravitation is quadratic, so it has none for time.`;
  const row = table("Growth", note, ["scene", "objects", "µs a step", "growth", "bytes", "growth"]);
  for (const name of chosenScenes(options)) {
    const quadratic = name === "cluster";
    const marks = [quadratic ? 30 : STEPS];
    const sizes = [
      await footprint(name, options, marks),
      await footprint(name, { ...options, scale: 10 * options.scale }, marks),
    ];
    const times = sizes.map((size) => (1000 * size.step) / size.count);
    const bytes = sizes.map((size) => size.bytes[0] / size.count);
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
    ["sparks", 250],
    ["pile", 4096],
  ]) {
    const result = await footprint(name, options, [STEPS]);
    const each = result.bytes[0] / result.count;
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
    const result = await footprint(name, { ...options, scale: share * options.scale }, marks);
    const [early, late] = result.bytes.map((bytes) => bytes / 1024);
    flatRow(name, count(result.count), count(early), judged(count(late), late === early));
  }
}
