// The sizes of meshes and heightfields, whose lists of numbers may be very long.

/** @import { HeightfieldShapeFields, MeshShapeFields } from "../../pkg/kinelab.js" */

/** @typedef {number[] | number[][]} Numbers Flat, or in rows. */

/** @type {WeakMap<Numbers, number[][]>} Handles ask at every frame. */
const known = new WeakMap();

/** The least and the greatest of every `stride`th number, from each start. @type {(list: Numbers, stride: number) => number[][]} */
function rangesOf(list, stride) {
  let ranges = known.get(list);
  if (ranges) return ranges;
  ranges = Array.from({ length: stride }, () => [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY]);
  const numbers = list.flat();
  for (let index = 0; index < numbers.length; index++) {
    const range = ranges[index % stride];
    range[0] = Math.min(range[0], numbers[index]);
    range[1] = Math.max(range[1], numbers[index]);
  }
  known.set(list, ranges);
  return ranges;
}

/** How far the box around one reaches from its origin along a unit vector. @type {(shape: MeshShapeFields | HeightfieldShapeFields, direction: number[]) => number} */
export function terrainExtent(shape, direction) {
  const ranges =
    shape.type === "mesh"
      ? rangesOf(shape.points, 3)
      : [...shape.size.map((side) => [-side / 2, side / 2]), ...rangesOf(shape.heights, 1)];
  return ranges.reduce((sum, [low, high], axis) => sum + Math.max(low * direction[axis], high * direction[axis]), 0);
}

/** @type {(list: Numbers, factor: number) => Numbers} */
export const scaledNumbers = (list, factor) =>
  /** @type {Numbers} */ (list.map((item) => (Array.isArray(item) ? item.map((x) => x * factor) : item * factor)));
