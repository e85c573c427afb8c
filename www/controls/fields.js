// The numbers of a scene that a slider can change, each named by a path such as `velocity.x` or `drag.linear`.

import { valueIn } from "../arrange/materials.js";
import { leaned, rampAngle, rampOf } from "../arrange/shapes.js";
import { length, scale } from "../core/vector.js";
import { t } from "../strings/index.js";

/** @import { World } from "../core/session.js" */
/** @import { Vec3 } from "../core/vector.js" */
/** @typedef {string | number | undefined} Owner A name or an id; none stands for the scene's own settings. */

const UNITS = {
  mass: "kg",
  momentOfInertia: "kg·m²",
  localCenterOfMass: "m",
  radius: "m",
  position: "m",
  velocity: "m/s",
  angularVelocity: "rad/s",
  force: "N",
  torque: "N·m",
  point: "m",
  normal: "",
  stiffness: "N/m",
  damping: "N·s/m",
  restLength: "m",
  length: "m",
  gravity: "m/s²",
  timestep: "s",
  "gravitation.G": "N·m²/kg²",
  "shape.radius": "m",
  "shape.innerRadius": "m",
  "shape.length": "m",
  "shape.height": "m",
  "shape.size": "m",
  "shape.slope": "°",
  "drag.linear": "N·s/m",
  "drag.quadratic": "kg/m",
  "angularDrag.linear": "N·m·s",
  "angularDrag.quadratic": "N·m·s²",
  "motor.speed": "rad/s",
  "material.restitution": "",
  "material.staticFriction": "",
  "material.kineticFriction": "",
  "material.tangentLoss": "",
  "material.rollingResistance": "",
};

const AXES = /** @type {const} */ (["x", "y", "z"]);

/** The parts of vectors that have more or fewer than the three components. */
const ARROW = /** @type {const} */ ([...AXES, "magnitude", "angle"]);
/** @type {Record<string, readonly (typeof ARROW[number] | "tilt")[]>} */
const PARTS = { velocity: ARROW, force: ARROW, gravity: ARROW, normal: ["tilt"] };

const DEGREE = Math.PI / 180;

/**
 * @param {World} world
 * @param {Owner} owner
 * @returns {Record<string, unknown>}
 */
export const stateOf = (world, owner) => ({ ...(owner === undefined ? world.settings() : world.get(owner)) });

/** @type {(world: World, id: number) => boolean} */
export function has(world, id) {
  try {
    return Boolean(world.get(id));
  } catch {
    return false;
  }
}

/**
 * @param {unknown} object
 * @param {string} key
 */
const member = (object, key) => /** @type {Record<string, unknown> | undefined} */ (object)?.[key];

/** The ramp that a thing is, if it is one. @param {Record<string, unknown>} state */
const rampIn = ({ shape }) =>
  shape ? rampOf(/** @type {import("../../pkg/kinelab.js").ShapeFields} */ (shape)) : undefined;

/**
 * Every field that a slider can change on one thing, or on the scene.
 * @param {World} world
 * @param {Owner} [owner]
 * @returns {{ field: string, label: string, unit: string }[]}
 */
export function fieldsOf(world, owner) {
  const state = stateOf(world, owner);
  return /** @type {(keyof typeof UNITS)[]} */ (Object.keys(UNITS)).flatMap((path) => {
    const value = path === "shape.slope" ? rampIn(state) : path.split(".").reduce(member, state);
    const isStated = value !== undefined || (path.startsWith("material.") && "material" in state);
    // A spring's length and a weld's force are readings, and a wire's material is at no contact that the page knows of.
    const isOwn = state.kind === "joint" ? !/^(force|material)/.test(path) : path !== "length";
    const isChosen = path === "motor.speed" && member(member(state, "motor"), "target") !== undefined;
    if (!isStated || !isOwn || isChosen) return [];
    const label = t(`slider.${path}`);
    const unit = path === "motor.speed" && state.type === "slider" ? "m/s" : UNITS[path];
    if (!Array.isArray(value)) return [{ field: path, label, unit }];
    return (PARTS[path] ?? AXES).map((part) => ({
      field: `${path}.${part}`,
      label: t(`part.${part}`, { name: label }),
      unit: part === "angle" || part === "tilt" ? "°" : unit,
    }));
  });
}

/**
 * The coefficient that a field is, if it is one of a material's.
 * @param {string} field
 */
export const coefficientOf = (field) =>
  /** @type {import("../arrange/materials.js").Coefficient | undefined} */ (/^material\.(\w+)$/.exec(field)?.[1]);

/**
 * A material's value is the one that the thing states, or else the scene's.
 * @param {World} world
 * @param {Owner} owner
 * @param {string} field One of `fieldsOf`.
 */
export function readField(world, owner, field) {
  const [state, key] = [stateOf(world, owner), coefficientOf(field)];
  if (!key) return fieldIn(state, field);
  return valueIn(/** @type {object} */ (state.material), key) ?? valueIn(world.settings().material, key) ?? 0;
}

/**
 * @param {Record<string, unknown>} state A thing, or the settings.
 * @param {string} field One of `fieldsOf`.
 */
export function fieldIn(state, field) {
  const ramp = field === "shape.slope" && rampIn(state);
  if (ramp) return rampAngle(ramp) / DEGREE;
  const keys = field.split(".");
  const part = String(keys.pop());
  const parent = keys.reduce(member, state);
  if (!Array.isArray(parent)) return Number(member(parent, part) ?? 0);
  const [x, y, z] = parent;
  if (part === "magnitude") return Math.hypot(x, y, z);
  if (part === "angle") return Math.atan2(z, Math.hypot(x, y) * (x < 0 ? -1 : 1)) / DEGREE;
  if (part === "tilt") return Math.atan2(-x, z) / DEGREE + 0;
  return Number(parent["xyz".indexOf(part)]);
}

/**
 * A vector with one part changed.
 * @param {Vec3} vector
 * @param {string} part
 * @param {number} value
 * @returns {Vec3}
 */
export function withPart(vector, part, value) {
  const size = length(vector);
  const [cos, sin] = [Math.cos(value * DEGREE), Math.sin(value * DEGREE)];
  if (part === "magnitude") return size ? scale(vector, value / size) : [value, 0, 0];
  if (part === "tilt") return [-sin, 0, cos];
  if (part !== "angle") return /** @type {Vec3} */ (vector.with("xyz".indexOf(part), value));
  const [x, y] = vector;
  const heading = x === 0 && y === 0 ? 0 : Math.atan(y / x);
  return scale([cos * Math.cos(heading), cos * Math.sin(heading), sin], size);
}

/**
 * Changes one number. The engine checks it, and throws if it is not allowed.
 * @param {World} world
 * @param {Owner} owner
 * @param {string} field One of `fieldsOf`.
 * @param {number} value
 */
export function writeField(world, owner, field, value) {
  /** @type {(parent: unknown, keys: string[]) => unknown} */
  const changed = (parent, [key, ...rest]) => {
    if (key === undefined) return value;
    if (Array.isArray(parent)) return withPart(/** @type {Vec3} */ (parent), key, value);
    return { .../** @type {object} */ (parent), [key]: changed(member(parent, key), rest) };
  };
  const [key, ...rest] = field.split(".");
  const state = stateOf(world, owner);
  const ramp = field === "shape.slope" && rampIn(state);
  const change = { [key]: ramp ? leaned(ramp, value * DEGREE) : changed(state[key], rest) };
  writeState(world, owner, change);
}

/**
 * @param {World} world
 * @param {Owner} owner
 * @param {Record<string, unknown>} change
 */
export function writeState(world, owner, change) {
  if (owner === undefined) world.configure(change);
  else world.set(owner, change);
}
