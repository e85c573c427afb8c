// Shapes and surfaces whose signed distance is a formula, as an oracle for queries. Each has `distance(p)` in its own
// frame, and `sample(next)`, a random point of its surface that favours its edges and corners.

import { add, distance, inverse, norm, range, rotate, scale, sub, unit } from "../physics/math.js";

const { abs, cos, hypot, max, min, PI, sin } = Math;

const clamp = (x, low, high) => min(high, max(low, x));

/** The signed distance to a box, from how far the point is outside each pair of sides. */
const outside = (...sides) => hypot(...sides.map((x) => max(x, 0))) + min(max(...sides), 0);

function toSegment([x, z], [ax, az], [bx, bz]) {
  const share = clamp(((x - ax) * (bx - ax) + (z - az) * (bz - az)) / ((bx - ax) ** 2 + (bz - az) ** 2), 0, 1);
  return hypot(x - ax - share * (bx - ax), z - az - share * (bz - az));
}

/** To the circle of this radius about the origin, between two angles from +z toward +x. */
function toArc([x, z], radius, from, to) {
  const ends = [from, to].map((angle) => hypot(x - radius * sin(angle), z - radius * cos(angle)));
  const past = (((Math.atan2(x, z) - from) % (2 * PI)) + 2 * PI) % (2 * PI);
  return past <= to - from ? abs(hypot(x, z) - radius) : min(...ends);
}

const meridian = ([x, y, z]) => [hypot(x, y), z];
const spun = (next, [r, z], angle = 2 * PI * next()) => [r * cos(angle), r * sin(angle), z];
export const anyDirection = (next) => unit(range(3).map(() => next() - 0.5));

/** From −1 to 1, and often at either end. */
const edgy = (next) => clamp(5 * (next() - 0.5), -1, 1);

function ring(shape, inner, outer, length) {
  const [middle, half] = [(inner + outer) / 2, (outer - inner) / 2];
  return {
    shape,
    distance: ([x, y, z]) => outside(abs(hypot(x, y) - middle) - half, abs(z) - length / 2),
    sample: (next) => spun(next, [middle + half * edgy(next), (length / 2) * edgy(next)]),
  };
}

function cuboid(shape, size) {
  return {
    shape,
    distance: (p) => outside(...p.map((x, i) => abs(x) - size[i] / 2)),
    sample: (next) => size.map((side) => (side / 2) * edgy(next)),
  };
}

function capsule(shape, radius, length) {
  return {
    shape,
    distance: ([x, y, z]) => hypot(x, y, max(abs(z) - length / 2, 0)) - radius,
    sample: (next) => add([0, 0, (length / 2) * edgy(next)], scale(anyDirection(next), radius)),
  };
}

/** Each makes a shape from three lengths. */
export const SHAPES = {
  sphere: (radius) => capsule({ type: "sphere", radius }, radius, 0),
  box: (...size) => cuboid({ type: "box", size }, size),
  capsule: (radius, length) => capsule({ type: "capsule", radius, length }, radius, length),
  rod: (length) => capsule({ type: "rod", length }, 0, length),
  cylinder: (radius, length) => ring({ type: "cylinder", radius, length }, -radius, radius, length),
  ring: (inner, length, wall) => {
    const radius = inner + wall / 4;
    return ring({ type: "ring", radius, innerRadius: inner, length }, inner, radius, length);
  },
  hoop: (radius, length) => ring({ type: "hoop", radius, length }, radius, radius, length),
  shell: (inner, wall) => ({
    shape: { type: "shell", radius: inner + wall / 4, innerRadius: inner },
    distance: (p) => abs(norm(p) - inner - wall / 8) - wall / 8,
    sample: (next) => scale(anyDirection(next), inner + (wall / 8) * (1 + edgy(next))),
  }),
  cone: (radius, height) => ({
    shape: { type: "cone", radius, height },
    distance(p) {
      const [r, z] = meridian(p);
      const nearest = min(toSegment([r, z], [0, 0], [radius, 0]), toSegment([r, z], [radius, 0], [0, height]));
      return z > 0 && r / radius + z / height < 1 ? -nearest : nearest;
    },
    sample: (next, up = (1 + edgy(next)) / 2) => spun(next, [radius * (1 - up), height * up]),
  }),
  hull(...size) {
    const shift = scale(size, 0.2);
    const points = range(8).map((i) => size.map((side, axis) => shift[axis] + side * (((i >> axis) & 1) - 0.5)));
    const box = cuboid({ type: "hull", points }, size);
    return { ...box, distance: (p) => box.distance(sub(p, shift)), sample: (next) => add(box.sample(next), shift) };
  },
  /** It has enough parts to have a tree of its own. */
  compound(a, b, c) {
    const parts = range(11).map((i) => ({
      ...SHAPES[i % 2 ? "box" : "sphere"](a / 5, b / 3, c / 3),
      position: [a * cos(i), b * sin(i), (c * i) / 11],
      orientation: unit([i, 1, 2, 3]),
    }));
    return {
      shape: {
        type: "compound",
        parts: parts.map(({ shape, position, orientation }) => ({ shape, position, orientation })),
      },
      distance: (p) => min(...parts.map((part) => placed(part, part).distance(p))),
      sample: (next, part = parts[Math.floor(next() * parts.length)]) => placed(part, part).sample(next),
    };
  },
};

const circle = (radius, from, to, x = 0) => ({
  path: [`${x} + ${radius} * sin(s)`, 0, `${radius} * cos(s)`],
  from,
  to,
});

/** Their distances have no sign. */
export const SURFACES = {
  dome: (radius) => ({
    surface: { sweep: "revolve", curve: circle(radius, 0, 2) },
    distance: (p) => toArc(meridian(p), radius, 0, 2),
  }),
  torus: (radius, hole) => ({
    surface: { sweep: "revolve", curve: circle(radius / 2, 0, 2 * PI, radius / 2 + hole) },
    distance: ([x, y, z]) => abs(hypot(hypot(x, y) - radius / 2 - hole, z) - radius / 2),
  }),
  funnel: (radius, height) => ({
    surface: { sweep: "revolve", curve: { path: [`${radius} * s`, 0, `${height} * s`], from: 0, to: 1 } },
    distance: (p) => toSegment(meridian(p), [0, 0], [radius, height]),
  }),
  trough: (radius, width) => ({
    surface: { sweep: "extrude", width, curve: circle(radius, 1, 5) },
    distance: ([x, y, z]) => hypot(toArc([x, z], radius, 1, 5), max(abs(y) - width / 2, 0)),
  }),
  gutter: (half, height) => ({
    surface: { sweep: "extrude", curve: { path: [`${half} * s`, 0, `${height} * abs(s)`], from: -1, to: 1 } },
    distance: ([x, , z]) => toSegment([abs(x), z], [0, 0], [half, height]),
  }),
};

/** Their distances have no sign either. */
export const MESHES = {
  crate(...size) {
    const { shape, distance: signed } = SHAPES.hull(...size);
    const faces = [
      [0, 1, 3, 2],
      [4, 5, 7, 6],
      [0, 1, 5, 4],
      [2, 3, 7, 6],
      [0, 2, 6, 4],
      [1, 3, 7, 5],
    ];
    const triangles = faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
    return { shape: { type: "mesh", points: shape.points, triangles }, distance: (p) => abs(signed(p)) };
  },
  valley(half, height, width) {
    const heights = range(4).map(() => range(5).map((column) => (height * abs(column - 2)) / 2));
    return {
      shape: { type: "heightfield", heights, size: [2 * half, width] },
      distance: ([x, y, z]) => hypot(toSegment([abs(x), z], [0, 0], [half, height]), max(abs(y) - width / 2, 0)),
    };
  },
};

/** The same in the world. */
export const placed = (form, { position, orientation }) => ({
  distance: (p) => form.distance(rotate(inverse(orientation), sub(p, position))),
  sample: (next) => add(position, rotate(orientation, form.sample(next))),
});

/**
 * How far a ball goes along a ray before it comes within `near` of a form, by sphere tracing: a step as long as the distance
 * passes nothing. It is infinite beyond `far`, and NaN for a graze that takes too many steps.
 */
export function trace(form, origin, direction, { radius = 0, near, far }) {
  for (let steps = 0, at = origin; steps < 3000; steps++) {
    const gap = abs(form.distance(at)) - radius;
    if (gap <= near) return distance(at, origin);
    at = add(at, scale(direction, gap));
    if (distance(at, origin) > far) return Infinity;
  }
  return Number.NaN;
}
