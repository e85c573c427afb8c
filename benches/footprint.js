// What one scene costs in time and memory. Wasm memory never shrinks, so each is measured in a worker of its own.

import { once } from "node:events";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { memory, World } from "../tests/api/engine.js";
import { build, countOf } from "./scenes.js";
import { advance, timed } from "./timing.js";

/** Steps that are left out of the time, while the code is still being optimised. */
const WARM_UP = 20;

/**
 * Runs a stress scene to each of `marks`, in steps. Gives its `count`, the milliseconds of a `step`, and the
 * `bytes` by which wasm memory had grown at each mark. That is a high-water mark, so loading counts too.
 */
export async function footprint(name, { scale, seed }, marks) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { name, scale, seed, marks } });
  const [result] = await once(worker, "message");
  return result;
}

function measure({ name, marks, ...options }) {
  const scene = build(name, options);
  const empty = memory.buffer.byteLength;
  const world = new World(scene);
  advance(world, WARM_UP);
  let time = 0;
  const bytes = marks.map((mark, i) => {
    time += timed(() => advance(world, mark - (marks[i - 1] ?? WARM_UP)));
    return memory.buffer.byteLength - empty;
  });
  return { count: countOf(scene), step: time / (marks.at(-1) - WARM_UP), bytes };
}

if (!isMainThread) parentPort.postMessage(measure(workerData));
