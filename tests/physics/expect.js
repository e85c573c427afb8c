// Assertions on numbers and vectors, and the tolerances that the tests share.

import assert from "node:assert/strict";
import { distance } from "./math.js";

/** Arithmetic that only rounding may change, relative to the scale of the problem. */
export const ROUNDING = 1e-12;
/** Motion that is polynomial in time between events, so that the step adds no error. */
export const EXACT = 1e-9;
/** Smooth motion under RK4, and rigid contact solved to convergence. */
export const SMOOTH = 1e-6;
/** Second-order parts of a step, such as friction that turns: h² is 1.7e-5 s² at the default substep. */
export const SECOND_ORDER = 2e-5;
/** The crowd tier, whose contacts are soft and whose impacts wait for a substep. */
export const CROWD = 0.02;

/** Two numbers, or two vectors, are at most `tolerance` apart. */
export function near(actual, expected, tolerance, what = "value") {
  const miss = typeof expected === "number" ? Math.abs(actual - expected) : distance(expected, actual);
  assert.ok(miss <= tolerance, `${what}: ${actual} is ${miss} from ${expected}; the limit is ${tolerance}`);
}

export function atMost(actual, limit, what = "value") {
  assert.ok(actual <= limit, `${what}: ${actual} is over ${limit}`);
}

export function atLeast(actual, limit, what = "value") {
  assert.ok(actual >= limit, `${what}: ${actual} is under ${limit}`);
}

/** Makes a check that some events are of these two types in turn, at the given times. */
export const alternating =
  (...types) =>
  (events, times, tolerance = EXACT) => {
    const seen = JSON.stringify(events.map(({ type, time }) => [type, time]));
    assert.equal(events.length, times.length, `${seen} against ${times}`);
    for (const [i, event] of events.entries()) {
      assert.equal(event.type, types[i % 2], seen);
      near(event.time, times[i], tolerance, `event ${i}`);
    }
  };
