// What a plot's `x` and each of its `y` may be, and how each becomes a number.

import { add } from "../../core/vector.js";
import { t } from "../../strings/index.js";
import { must } from "../kit/options.js";
import { centerOf, moverOf, NAMES, scalarOf } from "../record/quantities.js";

/** @import { World } from "../../core/session.js" */
/** @import { Mover } from "../record/quantities.js" */

/**
 * A scene's `view` can hold the first five. The functions are for lessons.
 * @typedef {object} Custom
 * @property {string} [quantity] A name such as `velocity.z`.
 * @property {string | number} [of]
 * @property {string} [label]
 * @property {string} [unit]
 * @property {string} [color]
 * @property {(world: World) => number} [read] It may be given a world of the past, so it should use no other.
 * @property {(x: number) => number | undefined} [predicted] The formula's curve. It has a gap where this is undefined.
 * @property {() => [x: number, y: number][]} [points] Data that does not come from the run.
 */

/** @typedef {string | Custom} Stated */

/** @param {unknown} stated */
function isSeries(stated) {
  if (typeof stated === "string") return scalarOf(stated) !== undefined;
  const { quantity, of, label, unit, color, read, predicted, points } = /** @type {Custom} */ (stated ?? {});
  const functions = [read, predicted, points].filter((member) => member !== undefined);
  return (
    [quantity, label, unit, color].every((member) => member === undefined || typeof member === "string") &&
    (of === undefined || typeof of === "string" || Number.isInteger(of)) &&
    functions.every((member) => typeof member === "function") &&
    (quantity === undefined ? functions.length > 0 : scalarOf(quantity) !== undefined)
  );
}

export const series = must(isSeries, () => t("expected.quantity", { list: NAMES.join(", ") }));

/** The quantities that follow from a position and a velocity alone. */
const KINEMATIC = /^(position|velocity|acceleration|momentum)\b/;

/**
 * A thing as it would be if its acceleration stayed as it was: x₀ + v₀t + ½at², and v₀ + at.
 * @param {Mover} start
 * @param {number} seconds
 * @returns {Mover}
 */
function coasted(start, seconds) {
  const { velocity, acceleration } = start;
  const center = add(add(centerOf(start), velocity, seconds), acceleration, seconds ** 2 / 2);
  const moved = { ...start, position: center, velocity: add(velocity, acceleration, seconds) };
  return moved.kind === "body" ? { ...moved, centerOfMass: center } : moved;
}

/**
 * @param {Stated} stated
 * @param {() => string | number | undefined} subject What it is of, unless it says.
 */
export function seriesOf(stated, subject) {
  /** @type {Custom} */
  const custom = typeof stated === "string" ? { quantity: stated } : stated;
  const { quantity = "", points, predicted } = custom;
  const known = scalarOf(quantity);
  const owner = () => (known?.isOfThing ? (custom.of ?? subject()) : undefined);
  return {
    points,
    predicted,
    owner,
    isTime: quantity === "time",
    isMeasured: Boolean(known ?? custom.read),
    hasOwnName: custom.of !== undefined && custom.label === undefined,
    label: custom.label ?? known?.label ?? "",
    unit: custom.unit ?? known?.unit ?? "",
    color: custom.color ?? known?.color ?? "accent",
    hasOwnColor: custom.color !== undefined,
    /** @param {World} world */
    read: (world) => custom.read?.(world) ?? known?.read(world, moverOf(world, owner())) ?? Number.NaN,
    /** @type {((start: Mover, seconds: number) => number) | undefined} By the constant-acceleration formulas. */
    coast:
      known && KINEMATIC.test(quantity) ? (start, seconds) => kinematic(quantity, coasted(start, seconds)) : undefined,
  };
}

/**
 * @param {string} quantity
 * @param {Mover} thing
 */
function kinematic(quantity, thing) {
  const [name, axis] = quantity.split(".");
  const vector = name === "position" ? centerOf(thing) : name === "acceleration" ? thing.acceleration : thing.velocity;
  return (axis ? vector["xyz".indexOf(axis)] : Math.hypot(...vector)) * (name === "momentum" ? thing.mass : 1);
}

/** @typedef {ReturnType<typeof seriesOf>} Series */
