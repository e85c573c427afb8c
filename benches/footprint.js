// What one scene costs in time and memory. Wasm memory never shrinks, so each is measured in a worker of its own.

import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { memory, World } from "../tests/api/engine.js";
import { build, countOf } from "./scenes.js";
import { advance, timed } from "./timing.js";

/**
 * Builds a stress scene. Its `run(steps)` gives the scene's `count`, the `time` of those steps in milliseconds, and the
 * `bytes` by which wasm memory has grown. That is a high-water mark, so loading counts too.
 */
export function startScene(name, { scale, seed }) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { name, scale, seed } });
  return {
    async run(steps) {
      worker.postMessage(steps);
      return (await once(worker, "message"))[0];
    },
    close: () => worker.terminate(),
  };
}

/** What `run` gives at each of `marks`, in steps from the start. */
export async function footprint(name, options, marks) {
  const [scene, results] = [startScene(name, options), []];
  for (const [i, mark] of marks.entries()) results.push(await scene.run(mark - (marks[i - 1] ?? 0)));
  await scene.close();
  return results;
}

if (!isMainThread) {
  const scene = build(workerData.name, workerData);
  const empty = memory.buffer.byteLength;
  const world = new World(scene);
  parentPort.on("message", (steps) => {
    const time = timed(() => advance(world, steps));
    parentPort.postMessage({ count: countOf(scene), time, bytes: memory.buffer.byteLength - empty });
  });
}
