// What the lessons draw on the stage, in world coordinates.

import { add } from "../../core/vector.js";
import { placeLabel } from "../../instruments/marks/labels.js";
import { drawVector } from "../../instruments/marks/vectors.js";
import { polar } from "../maths/angles.js";

/** @import { Ink, Pen } from "../../core/pen.js" */
/** @import { Vec2, Vec3 } from "../../core/vector.js" */

/** How a formula's path is drawn. @type {Ink} */
export const FORMULA = { color: "ink", width: 2.2, dash: [0, 7], alpha: 0.65 };

/** A line of construction. @type {Ink} */
export const GUIDE = { color: "muted", width: 1, dash: [4, 4] };

/** @type {(pen: Pen, points: Vec3[], ink: Ink) => void} */
export const line = (pen, points, ink) =>
  pen.line(
    points.map((point) => pen.project(point)),
    ink,
  );

/** @type {(pen: Pen, points: Vec3[], ink: Ink) => void} */
export function fill(pen, points, ink) {
  const context = pen.dip(ink);
  for (const point of points) context.lineTo(...pen.project(point));
  context.fill();
}

/** Points along a curve, for shares from 0 to 1. @type {(at: (share: number) => Vec3, pieces?: number) => Vec3[]} */
export const curve = (at, pieces = 80) => Array.from({ length: pieces + 1 }, (_, index) => at(index / pieces));

/** Words beside a point, toward a direction on the screen. @type {(pen: Pen, at: Vec3, text: string, color?: string, away?: Vec2) => void} */
export const label = (pen, at, text, color = "ink", away = [0, -1]) =>
  placeLabel(pen, text, pen.project(at), away, color);

/** @type {(pen: Pen, from: Vec3, offset: Vec3, color: string, label?: string) => void} */
export function arrow(pen, from, offset, color, label = "") {
  // An arrow that is only rounding has no direction to show.
  if (Math.hypot(...offset) * pen.camera.zoom > 0.01) drawVector(pen, { from, offset, color, label });
}

/** An arrow whose label stands clear of the ring at its tip. @type {typeof arrow} */
export function draggedArrow(pen, from, offset, color, text = "") {
  const [[x, y], [column, row]] = [pen.project(from), pen.project(add(from, offset))];
  const reach = 2.4 / (Math.hypot(column - x, row - y) || 1);
  arrow(pen, from, offset, color);
  label(pen, add(from, offset), text, color, [(column - x) * reach, (row - y) * reach]);
}

/** An angle in the x-z plane, between two directions in degrees. @type {(pen: Pen, at: Vec3, from: number, to: number, text: string) => void} */
export function angleMark(pen, at, from, to, text) {
  const radius = 40 / pen.camera.zoom;
  const arc = curve((share) => add(at, polar(radius, from + share * (to - from))), 24);
  const [x, , z] = polar(1, (from + to) / 2);
  fill(pen, [at, ...arc], { color: "muted", alpha: 0.12 });
  line(pen, arc, { color: "muted", width: 1 });
  line(pen, [at, add(at, polar(1.5 * radius, from))], GUIDE);
  label(pen, arc[12], text, "muted", [x, -z]);
}

/** A flag on the ground. @type {(pen: Pen, at: Vec3, text: string) => void} */
export function flag(pen, at, text) {
  const [x, y] = pen.project(at);
  const ink = { color: "kineticFriction", width: 2 };
  pen.dip(ink).stroke(new Path2D(`M${x} ${y}v-34`));
  pen.context.fill(new Path2D(`M${x} ${y - 34}l18 6l-18 6z`));
  placeLabel(pen, text, [x, y - 36], [0, -1], ink.color);
}

/** A ceiling, to hang things from. @type {(pen: Pen, left: number, right: number, z: number) => void} */
export function beam(pen, left, right, z) {
  const ends = [left, right].map((x) => /** @type {Vec3} */ ([x, 0, z + 4 / pen.camera.zoom]));
  line(pen, ends, { color: "fixed", width: 8 });
}

/** A level guide with a name at its right end. @type {(pen: Pen, left: number, right: number, z: number, text: string) => void} */
export function level(pen, left, right, z, text) {
  const ends = [left, right].map((x) => /** @type {Vec3} */ ([x, 0, z]));
  line(pen, ends, GUIDE);
  label(pen, ends[1], text, "muted", [1, 0]);
}

/** Writes their letters on the things called A and B, whose colours are light in both themes. @type {import("./lesson.js").Drawing} */
export function nameBoth(pen, { pose }) {
  for (const name of "AB") {
    pen.label(name, pen.project(pose(name).center), {
      size: "normal",
      weight: 700,
      color: "#1d2430",
      halo: "transparent",
    });
  }
}
