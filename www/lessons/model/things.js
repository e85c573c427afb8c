// Reading things from a world.

import { add } from "../../core/vector.js";

/** @import { World } from "../../core/session.js" */
/** @import { Vec3 } from "../../core/vector.js" */

/** @typedef {import("../../../pkg/kinelab.js").BodyState} Thing A particle has the linear half of these fields. */

/** @type {(world: World, name: string | number) => Thing} */
export const thing = (world, name) => /** @type {Thing} */ (world.get(name));

/**
 * The sum of the forces on a thing that are of some kinds.
 * @type {(world: World, name: string | number, ...kinds: string[]) => Vec3}
 */
export const forceOn = (world, name, ...kinds) =>
  world
    .forces(name)
    .filter(({ kind }) => kinds.includes(kind))
    .reduce((sum, { force }) => add(sum, force), /** @type {Vec3} */ ([0, 0, 0]));

/** @type {(world: World, name: string) => Vec3} */
export const frictionOn = (world, name) => forceOn(world, name, "staticFriction", "kineticFriction");

/** @param {World} world */
export const clock = (world) => world.time;
