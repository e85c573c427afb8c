// From the screen to the world, on the grid.

/** @import { Camera } from "../../core/camera.js" */
/** @import { Vec2, Vec3 } from "../../core/vector.js" */

/** Pixels within which a thing is drawn onto a surface. */
export const SURFACE_PULL = 14;

/** Without the rounding that sums of round numbers pick up. @type {(point: Vec3) => Vec3} */
export const tidy = (point) => /** @type {Vec3} */ (point.map((value) => Number(value.toPrecision(13)) + 0));

/** Metres between the places that things snap to: a quarter or a fifth of a square. @param {Camera} camera */
export const snapStep = ({ gridStep }) => gridStep / (gridStep.toExponential().startsWith("5") ? 5 : 4);

/** @type {(value: number, step: number) => number} */
export const roundTo = (value, step) => Number((Math.round(value / step) * step).toPrecision(13)) + 0;

/** The axis that a drag leaves alone: y, unless the 3D view sees that plane edge-on. @param {Camera} camera */
export const depthAxis = ({ forward }) => [1, 2].find((axis) => Math.abs(forward[axis]) > 0.3) ?? 0;

/**
 * The world point under a screen point, at the depth of another.
 * @param {Camera} camera
 * @param {Vec2} at
 * @param {Vec3} through
 */
export function pointAt(camera, at, through = [0, 0, 0]) {
  const axis = depthAxis(camera);
  const point = camera.unproject(at, through, /** @type {Vec3} */ ([0, 0, 0].with(axis, 1)));
  return /** @type {Vec3} */ (point.with(axis, through[axis]));
}

/**
 * A point on the grid; or with snapping off, one with no more digits than a pointer can mean.
 * @param {Camera} camera
 * @param {Vec3} point
 * @param {boolean} snaps
 */
export function snapped(camera, point, snaps) {
  const step = snaps ? snapStep(camera) : 10 ** Math.floor(Math.log10(1 / camera.zoom));
  return /** @type {Vec3} */ (point.map((value, axis) => (axis === depthAxis(camera) ? value : roundTo(value, step))));
}
