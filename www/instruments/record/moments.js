// Finding the moment of an apex or an impact: first the step that holds it, then by bisection the time in that step.

import { denoise } from "../../controls/reading.js";
import { dot, length, scale } from "../../core/vector.js";
import { moverOf } from "./quantities.js";

/** @import { Session, World } from "../../core/session.js" */
/** @import { History } from "./history.js" */

/**
 * Takes a step, and counts the moments of one kind in it.
 * @typedef {(world: World, dt: number | undefined) => number} Counter
 */

/** Halvings of a step. They leave about 10⁻¹² of it, well below what a readout calls rounding. */
const HALVINGS = 40;

/** A moment within this share of a step of the present is the present. */
const SAME_MOMENT = 1e-6;

/** How far a search goes past the end of the run, in steps, and how long any search may take, in milliseconds. */
const SEARCH = { steps: 7200, time: 2500 };

/** @satisfies {Record<string, (id: number) => Counter>} */
export const MOMENTS = {
  /** Rising turns to falling. Up is against gravity, or along z where there is none. */
  apex: (id) => (world, dt) => {
    const { gravity, timestep } = world.settings();
    const velocity = () => moverOf(world, id)?.velocity ?? [0, 0, 0];
    const up = length(gravity) > 0 ? scale(gravity, -1 / length(gravity)) : /** @type {typeof gravity} */ ([0, 0, 1]);
    const before = velocity();
    world.step(dt);
    const wasRising = denoise(dot(before, up), length(before) + length(gravity) * timestep) > 0;
    return Number(wasRising && dot(velocity(), up) <= 0);
  },
  impact: (id) => (world, dt) => {
    world.takeEvents();
    world.step(dt);
    const impacts = world.takeEvents().filter(({ type, a, b }) => type === "impact" && (a === id || b === id));
    return new Set(impacts.map(({ time }) => time)).size;
  },
};

/**
 * The last time in a step at which fewer than `ordinal` moments have happened.
 * @param {History} history
 * @param {Counter} count
 * @param {[start: number, end: number]} step
 * @param {number} ordinal
 */
function bisect(history, count, [start, end], ordinal) {
  const snapshot = /** @type {World} */ (history.at(start)).snapshot();
  let [low, high] = [start, end];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    if (count(history.spare(snapshot), middle - start) >= ordinal) high = middle;
    else low = middle;
  }
  return low;
}

/**
 * The nearest recorded moment after a time, or with a direction of −1 before it.
 * @param {History} history
 * @param {Counter} count
 * @param {number} now
 * @param {1 | -1} direction
 * @param {number} deadline
 */
function findRecorded(history, count, now, direction, deadline) {
  /** @type {<Item>(list: Item[]) => Item[]} */
  const inOrder = (list) => (direction > 0 ? list : list.toReversed());
  /** @param {number[]} times */
  const isAhead = (times) => direction * (Number(times.at(direction > 0 ? -1 : 0)) - now) > 0;
  for (const { snapshot, steps, times } of inOrder(history.stretches.filter(({ times }) => isAhead(times)))) {
    if (performance.now() > deadline) break;
    const world = history.spare(snapshot);
    const found = steps.flatMap((dt, index) => {
      const step = /** @type {[number, number]} */ (times.slice(index, index + 2));
      return Array.from({ length: count(world, dt) }, (_, before) => ({ step, ordinal: before + 1 }));
    });
    for (const { step, ordinal } of inOrder(found.filter(({ step }) => isAhead(step)))) {
      const time = bisect(history, count, step, ordinal);
      if (direction * (time - now) > SAME_MOMENT * (step[1] - step[0])) return time;
      if (performance.now() > deadline) break;
    }
  }
  return undefined;
}

/**
 * Takes the world to the next or the previous moment of a kind, running on past the end of the record if need be.
 * At an impact it is the instant before, so the velocity is that of arrival.
 * @param {Session} session
 * @param {History} history
 * @param {Counter} count
 * @param {1 | -1} direction
 * @returns {boolean} Whether there was one. If not, the world is where it was.
 */
export function jump(session, history, count, direction) {
  session.pause();
  const now = session.world.time;
  const deadline = performance.now() + SEARCH.time;
  let time = findRecorded(history, count, now, direction, deadline);
  while (time === undefined && direction > 0) {
    const { end } = history;
    // A look ahead in the second world comes first, so that a search in vain leaves the run alone.
    const tip = session.world.time < end ? history.at(end) : undefined;
    const world = tip ?? history.spare(session.world.snapshot());
    let steps = 1;
    for (; count(world, undefined) === 0; steps++) {
      if (steps < SEARCH.steps && performance.now() < deadline) continue;
      if (session.world.time !== now) history.seek(now);
      return false;
    }
    if (session.world.time < end) history.seek(end);
    while (steps-- > 0) session.step();
    time = findRecorded(history, count, Math.max(now, history.stepFrom(end, -1)), 1, Number.POSITIVE_INFINITY);
    if (performance.now() > deadline) break;
  }
  if (time !== undefined || session.world.time !== now) history.seek(time ?? now);
  return time !== undefined;
}
