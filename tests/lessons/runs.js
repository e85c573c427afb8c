// Runs a lesson's part with no page.

import { definitions } from "../../www/lessons/index.js";
import { rowsOf, sceneOf } from "../../www/lessons/model/lesson.js";
import { Run } from "../../www/lessons/model/run.js";
import { World } from "../api/engine.js";

export const lessons = Object.fromEntries(
  await Promise.all(Object.entries(definitions).map(async ([id, load]) => [id, (await load()).lesson])),
);

export const parts = Object.entries(lessons).flatMap(([id, lesson]) =>
  Object.entries(lesson.parts).map(([partId, part]) => ({ id, partId, part })),
);

const MOST_STEPS = 6000;

/** Steps to the part's end, or if it has none until all is measured, and gives both sets of numbers there. */
export function runPart(part, p) {
  const world = new World(sceneOf(part, p));
  const run = new Run(World, part, p, world);
  const wanted = part.moments?.(p).end ? ["end"] : rowsOf(part, p).map(([, { at = "start" }]) => at);
  const isDone = () => wanted.every((name) => run.hasReached(name, world.time));
  for (let steps = 0; steps < MOST_STEPS && !isDone(); steps++) {
    run.beforeStep(world);
    world.step();
    run.afterStep(world, world.takeEvents());
  }
  const { time } = world;
  const result = { isDone: isDone(), time, measured: run.measured(world), predicted: run.predicted(time) };
  world.free();
  return result;
}
