// What the editor needs to know of shapes: how far they reach, how to scale them, and which are ramps.

import { dot, inBodyAxes, scale } from "../core/vector.js";
import { t } from "../strings/index.js";
import { scaledNumbers, terrainExtent } from "./terrain.js";

/** @import { HullShapeFields, ShapeFields } from "../../pkg/kinelab.js" */
/** @import { Vec3 } from "../core/vector.js" */

/**
 * How wide a hoop or a ring is for collisions. The rule is the engine's, in `src/geometry/shape.rs`.
 * @param {{ radius: number, length: number }} shape
 */
export const widthOf = ({ radius, length }) => length || radius / 10;

/** Whether a body's mass is the sum of its pieces' own. @type {(shape: ShapeFields) => boolean} */
export const isWeighed = (shape) =>
  shape.type === "points" ||
  (shape.type === "compound" && shape.parts.some((part) => part.mass !== undefined || isWeighed(part.shape)));

/**
 * How far a shape reaches from its origin along a unit vector.
 * @param {ShapeFields} shape
 * @param {Vec3} direction In the shape's axes.
 * @returns {number}
 */
function extent(shape, direction) {
  const [x, y, z] = direction.map(Math.abs);
  switch (shape.type) {
    case "sphere":
    case "shell":
      return shape.radius;
    case "box":
      return dot(shape.size, [x, y, z]) / 2;
    case "capsule":
      return (z * shape.length) / 2 + shape.radius;
    case "cylinder":
      return (z * shape.length) / 2 + Math.hypot(x, y) * shape.radius;
    case "hoop":
    case "ring":
      return (z * widthOf(shape)) / 2 + Math.hypot(x, y) * shape.radius;
    case "cone":
      return Math.max(direction[2] * shape.height, Math.hypot(x, y) * shape.radius);
    case "rod":
      return (z * shape.length) / 2;
    case "hull":
      return Math.max(...shape.points.map((point) => dot(point, direction)));
    case "mesh":
    case "heightfield":
      return terrainExtent(shape, direction);
    case "points":
      return Math.max(...shape.points.map(({ position, radius }) => dot(position, direction) + radius));
    case "compound":
      return Math.max(
        ...shape.parts.map((p) => dot(p.position, direction) + extent(p.shape, inBodyAxes(direction, p.orientation))),
      );
  }
}

/**
 * How far a particle or a body reaches from its `position` along a unit vector of the world.
 * @param {import("./things.js").Mover} mover
 * @param {Vec3} direction
 */
export const reach = (mover, direction) =>
  "shape" in mover ? extent(mover.shape, inBodyAxes(direction, mover.orientation)) : mover.radius;

/** The longest side of the box around a shape. @param {ShapeFields} shape */
export function sizeOf(shape) {
  const axes = [0, 1, 2].map((axis) => /** @type {Vec3} */ ([0, 0, 0].with(axis, 1)));
  return Math.max(...axes.map((axis) => extent(shape, axis) + extent(shape, scale(axis, -1))));
}

/**
 * @param {ShapeFields} shape
 * @param {number} factor
 * @returns {ShapeFields}
 */
export function scaled(shape, factor) {
  switch (shape.type) {
    case "box":
      return { ...shape, size: scale(shape.size, factor) };
    case "hull":
      return { ...shape, points: shape.points.map((point) => scale(point, factor)) };
    case "mesh":
      return { ...shape, points: scaledNumbers(shape.points, factor) };
    case "heightfield":
      return {
        ...shape,
        heights: scaledNumbers(shape.heights, factor),
        size: [shape.size[0] * factor, shape.size[1] * factor],
      };
    case "points":
      return {
        ...shape,
        points: shape.points.map((p) => ({ ...p, position: scale(p.position, factor), radius: p.radius * factor })),
      };
    case "compound":
      return {
        ...shape,
        parts: shape.parts.map((p) => ({ ...p, position: scale(p.position, factor), shape: scaled(p.shape, factor) })),
      };
    default: {
      const sizes = Object.entries(shape).flatMap(([key, size]) =>
        typeof size === "number" ? [[key, size * factor]] : [],
      );
      return { ...shape, ...Object.fromEntries(sizes) };
    }
  }
}

/** @typedef {{ run: number, rise: number, width: number }} Ramp A negative `run` rises toward −x. */

/**
 * A wedge with its origin at the foot of its slope.
 * @param {Ramp} ramp
 * @returns {HullShapeFields}
 */
export function rampShape({ run, rise, width }) {
  /** @type {(y: number) => Vec3[]} */
  const side = (y) => [
    [0, y, 0],
    [run, y, 0],
    [run, y, rise],
  ];
  return { type: "hull", points: [...side(-width / 2), ...side(width / 2)] };
}

/** A ramp's angle above the level, in radians. @param {Ramp} ramp */
export const rampAngle = ({ run, rise }) => Math.atan2(rise, Math.abs(run));

/**
 * A ramp at another angle, with a slope of the same length.
 * @param {Ramp} ramp
 * @param {number} angle
 */
export function leaned(ramp, angle) {
  if (!(angle > 0 && angle < Math.PI / 2)) throw new Error(t("editor.acute"));
  const slope = Math.hypot(ramp.run, ramp.rise);
  return rampShape({ ...ramp, run: Math.sign(ramp.run) * slope * Math.cos(angle), rise: slope * Math.sin(angle) });
}

/**
 * @param {ShapeFields} shape
 * @returns {Ramp | undefined}
 */
export function rampOf(shape) {
  if (shape.type !== "hull" || shape.points.length !== 6) return undefined;
  const [run, y, rise] = shape.points[5];
  const ramp = { run, rise, width: 2 * y };
  return rise > 0 && y > 0 && String(rampShape(ramp).points) === String(shape.points) ? ramp : undefined;
}
