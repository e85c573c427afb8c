// Facts with closed-form answers, shared by the tests and the benchmark's accuracy table.
//
// A case is { fact, limit, other, error(start, params) }. `start(scene)` replaces the world; `error` runs it and
// returns how far the outcome is from the answer, relative to the scale of the problem. `other` is a second set of
// `params`. Errors come from positions and velocities, never from an engine's own bookkeeping.

import bounces from "./bounces.js";
import flight from "./flight.js";
import friction from "./friction.js";
import impacts from "./impacts.js";
import joints from "./joints.js";
import rotation from "./rotation.js";
import springs from "./springs.js";
import support from "./support.js";

export const GROUPS = { flight, springs, bounces, friction, rotation, support, impacts, joints };

export const CASES = Object.assign({}, ...Object.values(GROUPS));

/** A case's error, where `open(scene)` makes a world. */
export function errorOf(open, testCase, params = {}) {
  let world;
  const start = (scene) => {
    world?.free();
    world = undefined;
    world = open(scene);
    return world;
  };
  try {
    return testCase.error(start, params);
  } finally {
    world?.free();
  }
}
