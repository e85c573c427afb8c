// Putting things exactly on planes and on the tops of bodies, so that a problem starts in contact and not with a bump.

import { add, dot, scale, subtract } from "../core/vector.js";
import { hull, lumpsOf } from "../instruments/marks/outline.js";
import { reach } from "./shapes.js";
import { bars, isMover } from "./things.js";
import { product, slopeOf, tiltBy, tiltOf, toWorld } from "./turns.js";

/** @import { Vec3 } from "../core/vector.js" */
/** @import { Layout, Mover, Thing } from "./things.js" */

/**
 * A flat face that the side view sees edge-on. It goes from `point` for `length` metres to the right, between two
 * values of y; a plane has neither limit.
 * @typedef {{ owner: Thing, point: Vec3, normal: Vec3, length?: number, lane?: [number, number] }} Surface
 */

/** A gap below this share of the sizes involved is rounding. */
export const TOUCHING = 1e-9;

/** The least upward part of a face's normal. Nothing is put on a steeper one. */
export const LEAST_UPWARD = 0.05;

/** With more bodies than this, only planes are surfaces, which keeps dragging smooth. */
export const MOST_BODIES = 300;

/** The direction to the right along a surface. @type {(surface: Surface) => Vec3} */
export const alongOf = ({ normal }) => [normal[2], 0, -normal[0]];

/**
 * @param {Thing} owner
 * @returns {Surface[]}
 */
export function surfacesOf(owner) {
  if ("normal" in owner) return Math.abs(owner.normal[1]) < TOUCHING ? [{ ...owner, owner }] : [];
  if (!("shape" in owner) || (owner.shape.type !== "box" && owner.shape.type !== "hull")) return [];
  const corners = lumpsOf(owner.shape)[0].points.map((point) => toWorld(owner, point));
  const ys = corners.map(([, y]) => y);
  const outline = hull(corners.map(([x, , z]) => [x, z]));
  // The outline runs anticlockwise, and so from right to left along the top.
  return outline.slice(1).flatMap(([x, z], index) => {
    const [run, rise] = [outline[index][0] - x, outline[index][1] - z];
    const length = Math.hypot(run, rise);
    if (!(run > LEAST_UPWARD * length && length > TOUCHING * Math.hypot(x, z))) return [];
    const [point, normal] = /** @type {Vec3[]} */ ([
      [x, owner.position[1], z],
      [-rise / length, 0, run / length],
    ]);
    return [{ owner, point, normal, length, lane: [Math.min(...ys), Math.max(...ys)] }];
  });
}

/** @type {(mover: Mover, surface: Surface) => number} */
export const gapOf = (mover, { point, normal }) =>
  dot(subtract(mover.position, point), normal) - reach(mover, scale(normal, -1));

/** @type {(mover: Mover, surface: Surface) => boolean} */
export function isOver(mover, surface) {
  const { owner, point, length, lane } = surface;
  if (!bars(owner, mover)) return false;
  if (length === undefined || !lane) return true;
  const along = dot(subtract(mover.position, point), alongOf(surface));
  const [, y] = mover.position;
  const isBearable = !mover.fixed || ("fixed" in owner && Boolean(owner.fixed));
  return owner.id !== mover.id && isBearable && along >= 0 && along <= length && y >= lane[0] && y <= lane[1];
}

/** @type {(mover: Mover, surface: Surface) => boolean} */
export function restsOn(mover, surface) {
  const size = Math.hypot(...mover.position, ...surface.point, reach(mover, surface.normal));
  return (
    surface.normal[2] > LEAST_UPWARD && isOver(mover, surface) && Math.abs(gapOf(mover, surface)) <= TOUCHING * size
  );
}

/** @type {(scene: Layout, mover: Mover) => Surface[]} */
export const surfacesUnder = (scene, mover) =>
  [...scene.planes, ...(scene.bodies.length <= MOST_BODIES ? scene.bodies : [])]
    .flatMap(surfacesOf)
    .filter((surface) => isOver(mover, surface));

/** @type {(scene: Layout, mover: Mover) => Surface | undefined} */
export const supportOf = (scene, mover) => surfacesUnder(scene, mover).find((surface) => restsOn(mover, surface));

/**
 * Moves a thing straight up or down until it touches, so that its x stays as it was typed; or out from a wall.
 * @param {Mover} mover
 * @param {Surface} surface
 */
export function drop(mover, surface) {
  const direction = /** @type {Vec3} */ (surface.normal[2] > 0.5 ? [0, 0, 1] : surface.normal);
  mover.position = add(mover.position, direction, -gapOf(mover, surface) / dot(direction, surface.normal));
}

/**
 * A copy with its nearest side parallel to a surface.
 * @param {Mover} mover
 * @param {{ normal: Vec3 }} surface
 * @returns {Mover}
 */
export function aligned(mover, { normal }) {
  if (!("shape" in mover) || mover.shape.type === "sphere" || mover.shape.type === "shell") return { ...mover };
  const off = slopeOf(normal) - tiltOf(mover);
  const angle = off - (Math.round(off / (Math.PI / 2)) * Math.PI) / 2;
  return {
    ...mover,
    orientation: Math.abs(angle) < 1e-14 ? mover.orientation : product(tiltBy(angle), mover.orientation),
  };
}

/**
 * Lays a thing flat on the highest surface that it is near, or sunk in.
 * @param {Layout} scene
 * @param {Mover} mover
 * @param {number} near In metres.
 * @param {Set<number>} ignored The ids of what is moving with it.
 */
export function settle(scene, mover, near, ignored = new Set()) {
  const options = surfacesUnder(scene, mover).flatMap((surface) => {
    const laid = aligned(mover, surface);
    const gap = gapOf(laid, surface);
    // Everything behind a plane is solid, but there may be room under a body.
    const depth = isMover(surface.owner) ? thicknessOf(surface.owner, surface) : Number.POSITIVE_INFINITY;
    const sunk = dot(subtract(surface.point, mover.position), surface.normal);
    // What hangs beside the tall end of a ramp is behind its slope, and yet not under it.
    const across = surface.length ? (mover.position[0] - surface.point[0]) / (surface.length * surface.normal[2]) : 0;
    const isClose = gap < near && sunk < depth && (sunk <= 0 || (across >= 0 && across <= 1));
    return isClose && !ignored.has(surface.owner.id) ? [{ surface, laid, gap }] : [];
  });
  const [best] = options.sort((a, b) => a.gap - b.gap);
  if (best) drop(Object.assign(mover, best.laid), best.surface);
}

/** @type {(owner: Mover, surface: Surface) => number} */
const thicknessOf = (owner, { normal }) => reach(owner, normal) + reach(owner, scale(normal, -1));
