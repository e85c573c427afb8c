// What scenes with known answers are set up and run with.

import { range, ZERO } from "../math.js";

export const g = 9.8;
export const WEIGHTLESS = { gravity: ZERO };

export const box = (...size) => ({ type: "box", size });
/** The same box as a hull. */
export const hull = (...size) => ({
  type: "hull",
  points: range(8).map((corner) => size.map((side, axis) => side * (((corner >> axis) & 1) - 0.5))),
});
export const sphere = (radius) => ({ type: "sphere", radius });
export const BRICK = box(1, 0.6, 0.3);

/** Steps at 60 Hz for `seconds`. */
export function run(world, seconds) {
  for (let i = Math.round(seconds * 60); i > 0; i--) world.step();
  return world;
}

/** The largest `errorAt(t)` over the steps of `seconds`. */
export function worst(world, seconds, errorAt) {
  let largest = 0;
  for (let i = 1; i <= Math.round(seconds * 60); i++) {
    world.step();
    largest = Math.max(largest, Math.abs(errorAt(i / 60)));
  }
  return largest;
}

/** A slope through the origin that falls toward +x. */
export const slope = (angle) => ({
  normal: [Math.sin(angle), 0, Math.cos(angle)],
  downhill: [Math.cos(angle), 0, -Math.sin(angle)],
});

/** Height at time `t` of something dropped from `height` onto a floor with restitution `e`. */
export function bouncingHeight(height, e, t) {
  let speed = Math.sqrt(2 * g * height);
  let since = t + speed / g;
  while (since > (2 * speed) / g) {
    since -= (2 * speed) / g;
    speed *= e;
    if (speed < 1e-12) return 0;
  }
  return speed * since - (g * since * since) / 2;
}
