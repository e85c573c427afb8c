// Orientations, and points in a thing's own frame. A tilt is an angle in the side view, anticlockwise.

import { add, clamp, cross, dot, inBodyAxes, scale, subtract } from "../core/vector.js";

/** @import { Quaternion } from "../../pkg/kinelab.js" */
/** @import { Vec3 } from "../core/vector.js" */
/** @typedef {{ position: Vec3, orientation?: Quaternion }} Pose */

export const DEGREE = Math.PI / 180;

/** @type {Quaternion} */
const UPRIGHT = [0, 0, 0, 1];

/** @type {(vector: Vec3, q?: Quaternion) => Vec3} */
export const turned = (vector, q = UPRIGHT) => inBodyAxes(vector, [-q[0], -q[1], -q[2], q[3]]);

/** @type {(pose: Pose, local: Vec3) => Vec3} */
export const toWorld = ({ position, orientation }, local) => add(position, turned(local, orientation));

/** @type {(pose: Pose, point: Vec3) => Vec3} */
export const toLocal = ({ position, orientation = UPRIGHT }, point) =>
  inBodyAxes(subtract(point, position), orientation);

/** The second turn, and then the first. @type {(p: Quaternion, q: Quaternion) => Quaternion} */
export function product(p, q) {
  const [u, v] = [p, q].map(([x, y, z]) => /** @type {Vec3} */ ([x, y, z]));
  return [...add(add(cross(u, v), v, p[3]), u, q[3]), p[3] * q[3] - dot(u, v)];
}

/** @type {(axis: Vec3, angle: number) => Quaternion} */
const about = (axis, angle) => [...scale(axis, Math.sin(angle / 2)), Math.cos(angle / 2)];

/** @param {number} angle */
export const tiltBy = (angle) => about([0, -1, 0], angle);

/** A roll about x, then a turn about z, then a tilt. @type {(angles: Vec3) => Quaternion} */
export const fromAngles = ([roll, tilt, turn]) =>
  product(tiltBy(tilt), product(about([0, 0, 1], turn), about([1, 0, 0], roll)));

/** The inverse of `fromAngles`. @type {(q: Quaternion) => Vec3} */
export function anglesOf(q) {
  const [x, y, z] = [turned([1, 0, 0], q), turned([0, 1, 0], q), turned([0, 0, 1], q)];
  const turn = Math.asin(clamp(x[1], -1, 1));
  // After a quarter turn, a roll and a tilt are the same thing.
  if (Math.hypot(x[0], x[2]) < 1e-9) return [Math.atan2(y[2], z[2]), 0, turn];
  return [Math.atan2(-z[1], y[1]), Math.atan2(x[2], x[0]), turn];
}

/** The tilt of a surface with this normal. @param {Vec3} normal */
export const slopeOf = (normal) => Math.atan2(-normal[0], normal[2]);

/** @type {(thing: { normal: Vec3 } | Pose) => number} */
export const tiltOf = (thing) =>
  "normal" in thing ? slopeOf(thing.normal) : anglesOf(thing.orientation ?? UPRIGHT)[1];
