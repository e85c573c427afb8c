// Ground whose heights are given on a grid. Its tool makes some hills.

import { bodyKind } from "./parts/body.js";

/** The heights along each side of the hills. */
const COUNT = 25;

/** Its tool's hills span a drag, or else this many of the stroke's units. */
const UNITS = 24;

/** Two ridges with a valley between them, for x and y from −1 to 1. @type {(x: number, y: number) => number} */
const hills = (x, y) => Math.sin(Math.PI * x) ** 2 * (1 + 0.3 * Math.sin(Math.PI * y));

export const heightfield = bodyKind({
  type: "heightfield",
  icon: "M3 18.5l4.5-9 4 5.5 4-8.5 5.5 12z",
  tool: { shelf: "ground" },
  make({ from, to, unit }) {
    const side = (to && 2 * Math.abs(to.point[0] - from.point[0])) || UNITS * unit;
    const places = Array.from({ length: COUNT }, (_, index) => (2 * index) / (COUNT - 1) - 1);
    const heights = places.map((y) => places.map((x) => Number(((side / 12) * hills(x, y)).toFixed(4))));
    return { shape: { type: "heightfield", heights, size: [side, side] }, fixed: true };
  },
  sizeRows: () => [],
});
