// Vectors drawn to scale.

import { add, dot, length, scale } from "../../core/vector.js";
import { placeLabel } from "./labels.js";

/** @import { Pen } from "../../core/pen.js" */
/** @import { Vec2, Vec3 } from "../../core/vector.js" */

/** An arrow whose picture is less than this share of its length points along the line of sight. */
const END_ON = 0.08;

/** Pixels between two arrows that would lie on each other. */
const SIDE_BY_SIDE = 8;

/** One scale for a set of arrows. It holds still while they are a useful size, so that their changes can be seen. */
export class ArrowScale {
  /** The value that a full-length arrow stands for. */
  #full = 0;
  #mayGrow = true;
  #stated;

  /** @param {number | undefined} stated Metres for each unit, if the scale is not to be fitted. */
  constructor(stated) {
    this.#stated = stated;
  }

  /** Lets arrows that have become small be magnified again. During a run they only ever shrink to fit. */
  loosen() {
    this.#mayGrow = true;
  }

  /**
   * Metres for each unit.
   * @param {import("../../core/camera.js").Camera} camera
   * @param {number} largest
   */
  fit({ width, height, zoom }, largest) {
    if (this.#stated) return this.#stated;
    if (largest > 1.6 * this.#full) this.#full = this.#mayGrow ? largest : largest / 1.6;
    else if (this.#mayGrow && largest > 0 && largest < 0.3 * this.#full) this.#full = largest;
    this.#mayGrow &&= largest === 0;
    return this.#full > 0 ? Math.min(96, 0.21 * Math.min(width, height)) / zoom / this.#full : 0;
  }
}

/** @type {WeakMap<Pen, { from: Vec2, along: Vec2 }[]>} A pen lasts for one frame. */
const drawn = new WeakMap();

/**
 * @param {Pen} pen
 * @param {object} arrow
 * @param {Vec3} arrow.from
 * @param {Vec3} arrow.offset In metres.
 * @param {string} arrow.color
 * @param {string} arrow.label
 * @param {Vec3[]} [arrow.axes] Unit vectors along which to show components.
 * @param {boolean} [arrow.isSum] Draws it hollow, since it is not one more of the others.
 */
export function drawVector(pen, { from, offset, color, label, axes = [], isSum = false }) {
  const { camera } = pen;
  const [tail, tip] = [pen.project(from), pen.project(add(from, offset))];
  const pixels = Math.hypot(tip[0] - tail[0], tip[1] - tail[1]);
  if (length(offset) === 0 || !Number.isFinite(pixels)) return;
  const others = drawn.get(pen) ?? [];
  const here = others.filter((other) => Math.hypot(other.from[0] - tail[0], other.from[1] - tail[1]) < 3);

  if (pixels < END_ON * length(offset) * camera.zoomAt(from)) {
    // The textbook's marks: a dot is the arrow's point coming at you, and a cross is its feathers going away.
    const [x, y] = [tail[0] - 26, tail[1] - 24 - 20 * here.filter(({ along }) => !along[0] && !along[1]).length];
    pen.circle([x, y], 7.5, { color: "sky" });
    pen.circle([x, y], 7.5, { color, width: 1.8 });
    if (dot(offset, camera.forward) < 0) pen.circle([x, y], 2.2, { color });
    else
      for (const slope of [4, -4])
        pen.line(
          [
            [x - 4, y - slope],
            [x + 4, y + slope],
          ],
          { color, width: 1.8 },
        );
    drawn.set(pen, [...others, { from: tail, along: [0, 0] }]);
    return placeLabel(pen, label, [x - 6, y], [-1, 0], color);
  }

  const along = /** @type {Vec2} */ ([(tip[0] - tail[0]) / pixels, (tip[1] - tail[1]) / pixels]);
  const crowd = here.filter((other) => other.along[0] * along[0] + other.along[1] * along[1] > 0.995).length;
  const aside = SIDE_BY_SIDE * Math.ceil(crowd / 2) * (crowd % 2 ? -1 : 1);
  const [start, end] = [tail, tip].map(([x, y]) => /** @type {Vec2} */ ([x - aside * along[1], y + aside * along[0]]));
  drawn.set(pen, [...others, { from: tail, along }]);

  for (const axis of axes) {
    const part = dot(offset, axis);
    const share = Math.abs(part) / length(offset);
    if (share < 0.02 || share > 0.9998) continue;
    const corner = pen.project(add(from, scale(axis, part)));
    pen.arrow(tail, corner, { color, width: 1.3, dash: [5, 4] });
    pen.line([corner, tip], { color, width: 1, dash: [1, 4], alpha: 0.8 });
  }
  pen.line([start, [end[0] - 6 * along[0], end[1] - 6 * along[1]]], { color: "sky", width: 5, alpha: 0.6 });
  pen.arrow(start, end, { color, width: isSum ? 4 : 2.5 });
  if (isSum && pixels > 16) {
    pen.line([start, [end[0] - 15 * along[0], end[1] - 15 * along[1]]], { color: "sky", width: 1.6 });
  }
  const reach = Math.max(0, 16 - pixels);
  placeLabel(pen, label, [end[0] + reach * along[0], end[1] + reach * along[1]], along, color);
}

/** @type {Vec3[]} */
export const WORLD_AXES = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];
