// Meshes for tests and benchmarks, and what can be worked out about them without the engine.

import { add, random, range, rotate } from "./math.js";

/** A heightfield of `count` by `count` heights, `side` metres across, that follows `height(x, y)`. */
export function heightfield(count, side, height) {
  const at = (index) => (index / (count - 1) - 0.5) * side;
  const heights = Float64Array.from({ length: count * count }, (_, i) =>
    height(at(i % count), at(Math.floor(i / count))),
  );
  return { type: "heightfield", heights, size: [side, side] };
}

/** The height of such a field's triangles at a place. */
export function heightOn({ heights, size }, [x, y]) {
  const count = Math.sqrt(heights.length);
  const [u, v] = [x, y].map((along) => (along / size[0] + 0.5) * (count - 1));
  const [column, row] = [u, v].map((along) => Math.min(Math.max(Math.floor(along), 0), count - 2));
  const [low, right, left, high] = [0, 1, count, count + 1].map((offset) => heights[row * count + column + offset]);
  const [s, t] = [u - column, v - row];
  return s > t ? low + s * (right - low) + t * (high - right) : low + t * (left - low) + s * (high - left);
}

/** The mesh of a list of triangles, each with points of its own. */
export const soup = (triangles) => ({ type: "mesh", points: triangles.flat() });

/** A strip `width` wide along y, through points `[x, z]`. */
export const strip = (profile, width = 4) =>
  soup(
    profile.slice(1).flatMap((to, i) => {
      const [a, b, c, d] = [profile[i], to].flatMap(([x, z]) => [-width / 2, width / 2].map((y) => [x, y, z]));
      return [
        [a, c, d],
        [a, d, b],
      ];
    }),
  );

/**
 * The triangles of a level square, `side` metres across, cut irregularly and wound either way. With `junctions`, some are
 * cut again, so that corners lie on their neighbours' edges.
 */
export function irregular(side, seed, junctions = false) {
  const [next, count] = [random(seed), 24];
  const place = (i) => ((i + 0.4 * (next() - 0.5)) / count - 0.5) * side;
  const grid = range(count + 1).map((i) => range(count + 1).map((j) => [place(i), place(j), 0]));
  const cells = range(count).flatMap((i) =>
    range(count).map((j) => [grid[i][j], grid[i + 1][j], grid[i + 1][j + 1], grid[i][j + 1]]),
  );
  const halves = ([a, b, c, d]) =>
    next() < 0.5
      ? [
          [a, b, c],
          [a, c, d],
        ]
      : [
          [a, b, d],
          [b, c, d],
        ];
  const split = ([a, b, c]) => {
    const middle = a.map((x, axis) => x + 0.37 * (b[axis] - x));
    return junctions && next() < 0.3
      ? [
          [a, middle, c],
          [middle, b, c],
        ]
      : [[a, b, c]];
  };
  return cells
    .flatMap(halves)
    .flatMap(split)
    .map((corners) => (next() < 0.5 ? corners : corners.toReversed()));
}

/** The corners of a box as a world describes it. */
export const cornersOf = ({ position, orientation }, size) =>
  range(8).map((bits) =>
    add(
      position,
      rotate(
        orientation,
        size.map((side, axis) => side * (((bits >> axis) & 1) - 0.5)),
      ),
    ),
  );
