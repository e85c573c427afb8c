// A thing's silhouette, for drawing it where it is not.

import { widthOf } from "../../arrange/shapes.js";
import { add, inBodyAxes, subtract } from "../../core/vector.js";

/** @import { ShapeFields } from "../../../pkg/kinelab.js" */
/** @import { Vec2, Vec3 } from "../../core/vector.js" */

/** @typedef {{ points: Vec3[], radius: number }} Lump A convex piece: the hull of some points, grown by a radius. */

/** Points on a circle. */
const CIRCLE = Array.from({ length: 24 }, (_, i) => [Math.cos((i * Math.PI) / 12), Math.sin((i * Math.PI) / 12)]);

/** @type {(radius: number, z: number) => number[][]} */
const rim = (radius, z) => CIRCLE.map(([x, y]) => [x * radius, y * radius, z]);

/** The smallest radius that is drawn for something round, in pixels. */
const SMALLEST = 4;

/** @type {(vector: Vec3, orientation: ArrayLike<number>) => Vec3} */
const turned = (vector, q) => inBodyAxes(vector, [-q[0], -q[1], -q[2], q[3]]);

/**
 * @param {ShapeFields} shape
 * @returns {Lump[]}
 */
export function lumpsOf(shape) {
  /** @type {(points: number[][], radius?: number) => Lump[]} */
  const lump = (points, radius = 0) => [{ points: /** @type {Vec3[]} */ (points), radius }];
  const ends = "length" in shape ? [-shape.length / 2, shape.length / 2] : [];
  switch (shape.type) {
    case "sphere":
    case "shell":
      return lump([[0, 0, 0]], shape.radius);
    case "box":
      return lump(
        [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => shape.size.map((size, i) => size * (((bits >> i) & 1) - 0.5))),
      );
    case "capsule":
      return lump(
        ends.map((z) => [0, 0, z]),
        shape.radius,
      );
    case "cylinder":
      return lump(ends.flatMap((z) => rim(shape.radius, z)));
    case "hoop":
    case "ring":
      return lump([-0.5, 0.5].flatMap((side) => rim(shape.radius, side * widthOf(shape))));
    case "cone":
      return lump([[0, 0, shape.height], ...rim(shape.radius, 0)]);
    case "rod":
      return lump(ends.map((z) => [0, 0, z]));
    case "hull":
      return lump(shape.points);
    case "mesh":
    case "heightfield":
      return [];
    case "points":
      return shape.points.flatMap(({ position, radius }) => lump([position], radius));
    case "compound":
      return shape.parts.flatMap(({ shape, position, orientation }) =>
        lumpsOf(shape).flatMap(({ points, radius }) =>
          lump(
            points.map((p) => add(position, turned(p, orientation))),
            radius,
          ),
        ),
      );
  }
}

/**
 * A thing's pieces, about its centre of mass and in its own axes.
 * @param {import("../record/things.js").Mover} thing
 */
export function outlineOf(thing) {
  if (thing.kind === "particle") return lumpsOf({ type: "sphere", radius: thing.radius });
  const origin = inBodyAxes(subtract(thing.position, thing.centerOfMass), thing.orientation);
  return lumpsOf(thing.shape).map(({ points, radius }) => ({ points: points.map((p) => add(p, origin)), radius }));
}

/**
 * The convex hull of screen points, by Andrew's monotone chain.
 * @param {Vec2[]} points
 */
export function hull(points) {
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [sorted, sorted.toReversed()].flatMap((run) => {
    /** @type {Vec2[]} */
    const chain = [];
    for (const c of run) {
      for (; chain.length > 1; chain.pop()) {
        const [a, b] = chain.slice(-2);
        if ((b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])) break;
      }
      chain.push(c);
    }
    return chain;
  });
}

/**
 * @param {import("../../core/pen.js").Pen} pen
 * @param {Lump[]} lumps
 * @param {import("../record/paths.js").Pose} pose
 * @param {import("../../core/pen.js").Ink} ink
 */
export function drawOutline(pen, lumps, { center, orientation }, ink) {
  for (const { points, radius } of lumps) {
    const pixels = Math.max(radius * pen.camera.zoomAt(center), SMALLEST);
    const screen = points.map((point) => pen.project(add(center, turned(point, orientation))));
    /** @type {(point: Vec2) => Vec2[]} */
    const grown = ([x, y]) => CIRCLE.map(([dx, dy]) => [x + dx * pixels, y + dy * pixels]);
    if (screen.length === 1) pen.circle(screen[0], pixels, { width: 1.5, ...ink });
    else pen.line(hull(radius > 0 ? screen.flatMap(grown) : screen), ink);
    pen.context.globalAlpha *= 0.2;
    pen.context.fill();
  }
}
