// Angles in degrees, as the lessons' fields take them, and rotations.

import { inBodyAxes, length } from "../../core/vector.js";

/** @import { Vec3 } from "../../core/vector.js" */

/** @type {(degrees: number) => number} */
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** @type {(radians: number) => number} */
export const degrees = (radians) => (radians * 180) / Math.PI;

/** @type {(degrees: number) => number} */
export const sin = (degrees) => Math.sin(radians(degrees));

/** @type {(degrees: number) => number} */
export const cos = (degrees) => Math.cos(radians(degrees));

/** A vector in the x-z plane, so many degrees above +x. @type {(size: number, degrees: number) => Vec3} */
export const polar = (size, degrees) => [size * cos(degrees), 0, size * sin(degrees)];

/** The degrees above +x of a vector in the x-z plane. @type {(vector: Vec3) => number} */
export const elevation = ([x, , z]) => degrees(Math.atan2(z, x));

/** The quaternion for a turn about an axis. @type {(axis: Vec3, degrees: number) => number[]} */
export const turn = (axis, degrees) => [
  ...axis.map((part) => (part / length(axis)) * sin(degrees / 2)),
  cos(degrees / 2),
];

/** A body's own vector in world axes. @type {(vector: Vec3, orientation: ArrayLike<number>) => Vec3} */
export const rotated = (vector, q) => inBodyAxes(vector, [-q[0], -q[1], -q[2], q[3]]);
