// Scenes that several tests start from.

import { box } from "./cases/staging.js";
import { range } from "./math.js";

/** A 1 kg ball of radius 0.1 m named "p", resting on the floor. */
export const onFloor = (material, fields = {}) => ({
  material,
  planes: [{ name: "floor" }],
  particles: [{ name: "p", position: [0, 0, 0.1], radius: 0.1, ...fields }],
});

/** Bricks 1 m square and 0.3 m high, named "row-place". Ten rows make 55, which is too many for the exact tier. */
export const wall = (rows = 10) =>
  range(rows).flatMap((row) =>
    range(rows - row).map((place) => ({
      name: `${row}-${place}`,
      shape: box(1, 1, 0.3),
      position: [1.05 * (place + (row + 1 - rows) / 2), 0, 0.15 + 0.3 * row],
    })),
  );

/** Half-metre cubes named "b0" upward. */
export const tower = (count) =>
  range(count).map((i) => ({
    name: `b${i}`,
    shape: box(0.5, 0.5, 0.5),
    position: [0.02 * (i % 2), 0, 0.25 + 0.5 * i],
  }));

/** A square of 10 g knots 0.1 m apart, tilted so that it lands a row at a time. */
export function sheet(side) {
  const knot = (i) => ({
    name: `p${i}`,
    position: [0.1 * (i % side), 0.1 * Math.floor(i / side), 0.3 + 0.03 * (i % side)],
    mass: 0.01,
  });
  const thread = (i, j) => ({ a: `p${i}`, b: `p${j}`, stiffness: 100, damping: 0.05 });
  const springs = range(side * side).flatMap((i) => [
    ...(i % side < side - 1 ? [thread(i, i + 1)] : []),
    ...(i + side < side * side ? [thread(i, i + side)] : []),
  ]);
  return { particles: range(side * side).map(knot), springs };
}

/** The corners of a prism along z, with a regular polygon for its section. */
export const prism = (sides, radius, height) => ({
  type: "hull",
  points: range(2 * sides).map((i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [radius * Math.cos(angle), radius * Math.sin(angle), i < sides ? -height / 2 : height / 2];
  }),
});

/** Two balls, `2 arm` apart along x, on a weightless bar. */
export const dumbbell = (arm, radius = 0) => ({
  type: "points",
  points: [-arm, arm].map((x) => ({ position: [x, 0, 0], mass: 1, radius })),
});
