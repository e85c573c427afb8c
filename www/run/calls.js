// What each of `World`'s methods does to a run, and a `World` that reports the calls which change it.

/** @import { World } from "../../pkg/kinelab.js" */

/**
 * The type makes this fail to compile when `World` gains a method, so no new kind of edit can go unlogged.
 * A `read` changes nothing, an `edit` changes the world between two steps, and a `drive` moves its clock.
 * @satisfies {Record<Exclude<keyof World, "time" | "ended" | symbol>, "read" | "edit" | "drive" | "other">}
 */
const ROLES = /** @type {const} */ ({
  find: "read",
  get: "read",
  settings: "read",
  raycast: "read",
  shapecast: "read",
  overlaps: "read",
  velocityAt: "read",
  forces: "read",
  totals: "read",
  counts: "read",
  approximations: "read",
  stats: "read",
  ids: "read",
  positions: "read",
  velocities: "read",
  orientations: "read",
  toScene: "read",
  stateHash: "read",
  measure: "read",
  evaluate: "read",
  readings: "read",
  addPlane: "edit",
  addParticle: "edit",
  addBody: "edit",
  addSurface: "edit",
  addSpring: "edit",
  addJoint: "edit",
  addForce: "edit",
  remove: "edit",
  set: "edit",
  configure: "edit",
  setForce: "edit",
  applyImpulse: "edit",
  moveTo: "edit",
  moveAt: "edit",
  resume: "edit",
  follow: "edit",
  step: "drive",
  run: "drive",
  advance: "drive",
  restore: "drive",
  snapshot: "other",
  takeEvents: "other",
  free: "other",
});

/** @typedef {keyof typeof ROLES} Method */

/** @param {(typeof ROLES)[Method]} role */
export const methodsThat = (role) =>
  /** @type {Method[]} */ (Object.keys(ROLES)).filter((name) => ROLES[name] === role);

/** @typedef {(world: World, method: Method, args: unknown[]) => unknown} Route */

/**
 * A kind of `World` whose edits and drives all go through one function, which is how the direct calls of a plug-in or
 * a host reach the log.
 * @param {import("../engine.js").Engine} engine
 * @param {Route} route
 */
export function routedWorld(engine, route) {
  class RoutedWorld extends engine.World {}
  for (const method of [...methodsThat("edit"), ...methodsThat("drive")]) {
    /** @type {(this: World, ...args: unknown[]) => unknown} */
    const value = function (...args) {
      return route(this, method, args);
    };
    Object.defineProperty(RoutedWorld.prototype, method, { value, configurable: true, writable: true });
  }
  return RoutedWorld;
}
