// The moments of a run at which something is measured.

/** @import { World, WorldEvents } from "../../core/session.js" */

/**
 * One of these. All but `holds` are found inside the step in which they happen.
 * @typedef {object} Moment
 * @property {number} [time] Seconds from the start, or from the moment that `after` names.
 * @property {string} [after]
 * @property {(world: World) => number} [falls] When this goes from above zero to zero or below.
 * @property {(event: WorldEvents[number]) => boolean} [event]
 * @property {(world: World) => boolean} [holds] The end of the first step after which this is true.
 * @property {number} [nth] Which step with such a fall or event; the first by default.
 */

/** Halvings of a step, which leave about 10⁻¹¹ of it. */
const HALVINGS = 36;

/** @type {Moment} */
export const firstImpact = { event: ({ type }) => type === "impact" };

/** Whether nothing is moving, about to move, or held in the hand. @param {World} world */
export const isSettled = (world) =>
  world.velocities().every((part) => Math.abs(part) < 1e-4) &&
  !world.toScene().springs.some(({ name }) => name?.startsWith("kinelab:")) &&
  [...world.ids()].every((id) => {
    const thing = world.get(id);
    return "acceleration" in thing && Math.hypot(...thing.acceleration) < 1e-3;
  });

/**
 * How far into a step a fall or an event has just happened.
 * @param {Moment} moment
 * @param {(dt: number) => World} replay Gives the world so far into the step.
 * @param {number} duration
 */
export function locate({ falls, event }, replay, duration) {
  let [low, high] = [0, duration];
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (low + high) / 2;
    const world = replay(middle);
    if (falls ? falls(world) <= 0 : event && world.takeEvents().some(event)) high = middle;
    else low = middle;
  }
  return high;
}
