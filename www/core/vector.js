// The little vector arithmetic that pointing and drawing need.

/** @typedef {[number, number, number]} Vec3 */
/** @typedef {[number, number]} Vec2 */

/** @type {(a: Vec3, b: Vec3, times?: number) => Vec3} */
export const add = (a, b, times = 1) => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const subtract = (a, b) => add(a, b, -1);

/** @type {(a: Vec3, factor: number) => Vec3} */
export const scale = (a, factor) => [a[0] * factor, a[1] * factor, a[2] * factor];

/** @type {(a: Vec3, b: Vec3) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec3, b: Vec3) => Vec3} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec3) => number} */
export const length = (a) => Math.hypot(...a);

/** @type {(a: Vec3, b: Vec3, share: number) => Vec3} */
export const mix = (a, b, share) => add(a, subtract(b, a), share);

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/**
 * A world vector in the axes of a body with this orientation.
 * @param {Vec3} vector
 * @param {ArrayLike<number>} orientation A unit quaternion.
 */
export function inBodyAxes(vector, orientation) {
  const axis = /** @type {Vec3} */ ([-orientation[0], -orientation[1], -orientation[2]]);
  const twice = scale(cross(axis, vector), 2);
  return add(add(vector, twice, orientation[3]), cross(axis, twice));
}
