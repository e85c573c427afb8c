// Any fixed triangles. Its tool makes a trough.

import { bodyKind } from "./parts/body.js";

/** Its tool's trough reaches to the end of a drag, or else this many of the stroke's units to each side. */
const UNITS = 8;

export const mesh = bodyKind({
  type: "mesh",
  icon: "M3 7l6 11h6l6-11M9 18l2-8M15 18l-2-8",
  tool: { shelf: "ground" },
  make({ from, to, unit }) {
    const half = (to && Math.abs(to.point[0] - from.point[0])) || UNITS * unit;
    const points = [-1, -0.5, 0.5, 1].flatMap((x) => [-0.5, 0.5].map((y) => [x, y, Math.abs(x) - 0.5]));
    const triangles = [0, 2, 4].flatMap((at) => [at, at + 2, at + 3, at, at + 3, at + 1]);
    return {
      shape: { type: "mesh", points: points.map((point) => point.map((x) => x * half)), triangles },
      fixed: true,
    };
  },
  sizeRows: () => [],
});
