// For each kind of force on a thing, and for all of them together: the force, its torque, its power and its work.

import { add, length, scale } from "../../core/vector.js";
import { t } from "../../strings/index.js";
import { motionOf } from "./frames.js";
import { pivotOf } from "./rotation.js";
import { centerOf, energyScale, speedScale, termFor } from "./things.js";

/** @import { ForceEntry, ForceKind } from "../../../pkg/kinelab.js" */
/** @import { World } from "../../core/session.js" */
/** @import { Vec3 } from "../../core/vector.js" */
/** @import { Measured, Quantity } from "./quantities.js" */
/** @import { Mover, Reference } from "./things.js" */

/** The kinds that have a force. */
export const FORCE_KINDS = /** @type {const} */ ([
  "gravity",
  "gravitation",
  "normal",
  "staticFriction",
  "kineticFriction",
  "spring",
  "damper",
  "drag",
  "joint",
  "torsionSpring",
  "string",
  "gear",
  "wire",
  "planar",
  "lock",
  "applied",
  "drive",
]);

/** With those that have only a couple. @satisfies {readonly ForceKind[]} */
export const KINDS = /** @type {const} */ ([...FORCE_KINDS, "rollingResistance", "angularDrag"]);

/** @typedef {Omit<ForceEntry, "kind"> & { kind: ForceKind | "inertial" }} Entry */

/** @type {Vec3} */
const ZERO = [0, 0, 0];

/**
 * The forces on a thing. Seen from a frame that has an acceleration A, they include the inertial force −m A.
 * @param {World} world
 * @param {Mover} thing
 * @param {Reference} [frame]
 * @returns {Entry[]}
 */
export function forcesOn(world, thing, frame) {
  const motion = motionOf(world, frame);
  const real = world.forces(thing.id);
  if (!motion) return real;
  const force = scale(motion.acceleration, -thing.mass);
  return [...real, { kind: "inertial", force, torque: ZERO, point: centerOf(thing), source: null }];
}

/** @type {(entries: Entry[], key: "force" | "torque") => number} */
export const sizeOf = (entries, key) => entries.reduce((sum, entry) => sum + length(entry[key]), 0);

/** @type {(kind: ForceKind | "net", from?: number | null) => string} What a formula calls some forces. */
const sourceFor = (kind, from) => (kind === "net" ? "all" : `kind(${kind}${from ? `, ${termFor(from)}` : ""})`);

/**
 * The torque of one kind of force, from any source or from one.
 * @param {World} world
 * @param {Mover} thing
 * @param {{ kind: ForceKind | "net", source?: number | null }} which
 * @param {import("./rotation.js").Pivot} [about]
 * @returns {Measured | undefined}
 */
export function torqueOn(world, thing, { kind, source }, about) {
  const pivot = pivotOf(world, thing, about);
  if (!pivot) return undefined;
  const all = world.forces(thing.id);
  const torque = world.measure(`torque(${termFor(thing.id)}, ${sourceFor(kind, source)}, [${pivot.point}])`);
  return [/** @type {Vec3} */ (torque), sizeOf(all, "torque") + sizeOf(all, "force") * pivot.reach];
}

/** @type {(thing: Mover, world: World) => number} */
function powerScale(thing, world) {
  const all = world.forces(thing.id);
  const spin = thing.kind === "body" ? length(thing.angularVelocity) : 0;
  return sizeOf(all, "force") * speedScale(thing, world) + sizeOf(all, "torque") * spin;
}

/** @type {(effect: "torque" | "power" | "work", kind: ForceKind | "net") => () => string} */
const labelFor = (effect, kind) => () =>
  kind === "net" ? t(`quantity.${effect}.net`) : t(`quantity.${effect}.of`, { force: t(`quantity.force.${kind}`) });

/** @type {(kind: Entry["kind"] | "net") => Quantity} */
const force = (kind) => ({
  unit: "N",
  color: kind === "inertial" ? "muted" : kind,
  isVector: true,
  isRelative: kind === "net" || kind === "inertial",
  ofThing(thing, world, { frame }) {
    const all = forcesOn(world, thing, frame);
    const chosen = all.filter((entry) => kind === "net" || entry.kind === kind);
    return [chosen.reduce((sum, { force }) => add(sum, force), ZERO), sizeOf(all, "force")];
  },
});

/** @type {(kind: ForceKind | "net") => Quantity} */
const torque = (kind) => ({
  unit: "N·m",
  color: kind === "net" ? "torque" : kind,
  isVector: true,
  hasPivot: true,
  label: kind === "rollingResistance" || kind === "angularDrag" ? undefined : labelFor("torque", kind),
  ofThing: (thing, world, { about }) => torqueOn(world, thing, { kind }, about),
});

/** @type {(kind: ForceKind | "net") => Quantity} */
const power = (kind) => ({
  unit: "W",
  isAbsolute: true,
  color: kind,
  label: labelFor("power", kind),
  ofThing: (thing, world) => [
    Number(world.measure(`power(${termFor(thing.id)}, ${sourceFor(kind)})`)),
    powerScale(thing, world),
  ],
});

/** @type {(kind: ForceKind | "net") => Quantity} */
function work(kind) {
  /** @param {Reference} of */
  const formula = (of) => `work(${termFor(of)}, ${sourceFor(kind)})`;
  return {
    unit: "J",
    isAbsolute: true,
    color: kind,
    label: labelFor("work", kind),
    follows: (of) => [formula(of)],
    ofThing: (thing, world, { of = thing.id }) => [
      Number(world.measure(formula(of))),
      powerScale(thing, world) * world.time + energyScale(world),
    ],
  };
}

/**
 * @template {string} Effect
 * @template {string} Kind
 * @param {Effect} effect
 * @param {readonly Kind[]} kinds
 * @param {(kind: Kind) => Quantity} make
 */
const forEach = (effect, kinds, make) =>
  /** @type {Record<`${Effect}.${Kind}`, Quantity>} */ (
    Object.fromEntries(kinds.map((kind) => [`${effect}.${kind}`, make(kind)]))
  );

const ALL = /** @type {const} */ (["net", ...KINDS]);

export const OF_FORCES = {
  ...forEach("force", /** @type {const} */ (["net", ...FORCE_KINDS, "inertial"]), force),
  ...forEach("torque", ALL, torque),
  ...forEach("work", ALL, work),
  ...forEach("power", ALL, power),
};
