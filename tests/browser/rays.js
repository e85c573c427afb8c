// Which body a ray meets first, by marching along distances. It shares nothing with the painter.

import { add, distance, dot, inverse, norm, rotate, scale, sub, unit } from "../physics/math.js";

const outside = (excesses) => norm(excesses.map((excess) => Math.max(excess, 0)));

/** The distance to each shape from a point in its own frame. */
const DISTANCES = {
  sphere: ({ radius }, point) => norm(point) - radius,
  capsule: ({ radius, length }, [x, y, z]) => outside([Math.hypot(x, y), Math.abs(z) - length / 2]) - radius,
  cylinder: ({ radius, length }, [x, y, z]) => outside([Math.hypot(x, y) - radius, Math.abs(z) - length / 2]),
  box: ({ size }, point) => outside(point.map((x, axis) => Math.abs(x) - size[axis] / 2)),
};

/** The first body on the line from `start` through `next`. Each lies within `reach` of its position. */
export function firstHit(bodies, reach, start, next) {
  const direction = unit(sub(next, start));
  let [first, least] = [undefined, Number.POSITIVE_INFINITY];
  for (const body of bodies) {
    const middle = dot(sub(body.position, start), direction);
    if (distance(add(start, scale(direction, middle)), body.position) > reach) continue;
    const [from, along] = [sub(start, body.position), direction].map((v) => rotate(inverse(body.orientation), v));
    for (let gone = middle - reach; gone < Math.min(least, middle + reach); ) {
      const gap = DISTANCES[body.shape.type](body.shape, add(from, scale(along, gone)));
      if (gap < 1e-3) [first, least] = [body, gone];
      gone += Math.max(gap, 1e-3);
    }
  }
  return first;
}
