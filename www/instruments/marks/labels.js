// Labels on the stage that keep out of each other's way.

import { clamp } from "../../core/vector.js";
import { FONT, TEXT } from "../../ui/tokens.js";

/** @import { Pen } from "../../core/pen.js" */
/** @import { Vec2 } from "../../core/vector.js" */

const LINE = 15;

/** The corner that the view's buttons cover, in pixels from the top right. A narrow stage has fewer. */
const BUTTONS = { width: 52, bottom: 215, narrowBottom: 130 };

/** Lines up or down to try, in order. */
const TRIES = [0, 1, -1, 2, -2, 3, -3, 4];

/** @type {WeakMap<Pen, { left: number, right: number, y: number }[]>} A pen lasts for one frame. */
const placed = new WeakMap();

/**
 * Writes beside a point, on the side that a direction points to.
 * @param {Pen} pen
 * @param {string} text
 * @param {Vec2} at
 * @param {Vec2} away A direction on the screen. One longer than 1 stands the words further off.
 * @param {string} color
 */
export function placeLabel(pen, text, [x, y], [dx, dy], color) {
  const { width: right, height: bottom } = pen.camera;
  if (!(x > -40 && x < right + 40 && y > -40 && y < bottom + 40)) return;
  const taken = placed.get(pen) ?? [];
  pen.context.font = `600 ${TEXT.small}px ${FONT}`;
  const { width } = pen.context.measureText(text);
  const side = Math.abs(dx) < 0.3 ? 0 : Math.sign(dx);
  const wanted = x + 6 * side * Math.max(1, Math.abs(dx)) + ((side - 1) * width) / 2;
  const level = y + 11 * dy;
  const isBesideButtons = level < (right > 520 ? BUTTONS.bottom : BUTTONS.narrowBottom);
  const left = clamp(wanted, 6, right - width - (isBesideButtons ? BUTTONS.width : 6));
  // Words that an edge has pushed back over their own arrow go above it.
  const lift = Math.abs(left - wanted) > 8 && Math.abs(dy) < 0.7 ? LINE : 0;
  const boxes = TRIES.map((lines) => ({
    left,
    right: left + width,
    y: clamp(level - lift, 10, bottom - 10) + lines * LINE * (dy < 0 ? -1 : 1),
  }));
  /** @param {typeof boxes[number]} box */
  const isClear = (box) =>
    box.y > 6 &&
    box.y < bottom - 6 &&
    taken.every(
      (other) => other.right + 4 < left || box.right + 4 < other.left || Math.abs(other.y - box.y) > LINE - 1,
    );
  const box = boxes.find(isClear) ?? boxes[0];
  placed.set(pen, [...taken, box]);
  pen.label(text, [left, box.y], { color, align: "left", weight: 600 });
}
