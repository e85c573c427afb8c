// Bodies that rest, slide and roll.

import { add, compose, distance, IDENTITY, range, scale, turn, X, Y, Z } from "../math.js";
import { BRICK, box, g, run, slope, sphere, worst } from "./staging.js";

/** A body on a slope, its centre `height` above it, turned by `pose` before the slope's tilt. */
const onSlope = (angle, material, shape, height, pose = IDENTITY) => ({
  material,
  planes: [{ normal: slope(angle).normal }],
  bodies: [
    { name: "b", shape, position: scale(slope(angle).normal, height), orientation: compose(turn(Y, angle), pose) },
  ],
});

/** How far it is after 2 s from where a constant downhill `acceleration` puts it. */
function missOnSlope(start, scene, angle, acceleration) {
  const travel = 2 * acceleration;
  const exact = add(scene.bodies[0].position, scale(slope(angle).downhill, travel));
  return distance(run(start(scene), 2).get("b").position, exact) / travel;
}

const stack = (masses) => ({
  material: { kineticFriction: 0.5 },
  sleep: false,
  planes: [{}],
  bodies: masses.map((mass, i) => ({
    name: `b${i}`,
    shape: box(0.5, 0.5, 0.5),
    mass,
    position: [0.02 * (i % 2), 0, 0.25 + 0.5 * i],
  })),
});

function topDrift(start, scene) {
  const top = scene.bodies.at(-1);
  const world = start(scene);
  return worst(world, 10, () => distance(world.get(top.name).position, top.position));
}

export default {
  "rolling-sphere": {
    fact: "a sphere rolls downhill at 5/7 g sin θ",
    other: { angle: 0.4, radius: 0.5 },
    limit: 1e-6,
    error: (start, { angle = 0.3, radius = 0.4 }) =>
      missOnSlope(
        start,
        onSlope(angle, { kineticFriction: 0.8 }, sphere(radius), radius),
        angle,
        (5 / 7) * g * Math.sin(angle),
      ),
  },

  "rolling-cylinder": {
    fact: "a cylinder rolls downhill at 2/3 g sin θ",
    other: { angle: 0.2, radius: 0.3 },
    limit: 1e-6,
    error(start, { angle = 0.3, radius = 0.4 }) {
      const scene = onSlope(
        angle,
        { kineticFriction: 0.8 },
        { type: "cylinder", radius, length: 0.8 },
        radius,
        turn(X, Math.PI / 2),
      );
      return missOnSlope(start, scene, angle, (2 / 3) * g * Math.sin(angle));
    },
  },

  // A bowling ball slides for 2v / 7μg, then rolls at 5/7 of its speed.
  "slide-then-roll": {
    fact: "a sliding ball ends up rolling at 5/7 of its speed",
    other: { speed: 4, kineticFriction: 0.35 },
    limit: 1e-6,
    error(start, { speed = 6, kineticFriction = 0.2 }) {
      const scene = onSlope(0, { kineticFriction }, sphere(0.3), 0.3);
      scene.bodies[0].velocity = [speed, 0, 0];
      const travel = (5 / 7) * speed * 3 + (2 * speed ** 2) / (49 * kineticFriction * g);
      return distance(run(start(scene), 3).get("b").position, [travel, 0, 0.3]) / travel;
    },
  },

  "box-holds": {
    fact: "a box holds on a slope while tan θ < μs",
    other: { staticFriction: 0.45 },
    limit: 1e-6,
    error(start, { staticFriction = 0.6 }) {
      const scene = { ...onSlope(Math.atan(0.99 * staticFriction), { staticFriction }, BRICK, 0.15), sleep: false };
      return distance(run(start(scene), 10).get("b").position, scene.bodies[0].position);
    },
  },

  "box-slides": {
    fact: "past tan θ = μs a box slides at g (sin θ − μk cos θ)",
    other: { staticFriction: 0.5, kineticFriction: 0.25, yaw: 1.1 },
    limit: 1e-6,
    error(start, { staticFriction = 0.6, kineticFriction = 0.4, yaw = 0.4 }) {
      const angle = Math.atan(1.01 * staticFriction);
      const scene = onSlope(angle, { staticFriction, kineticFriction }, BRICK, 0.15, turn(Z, yaw));
      return missOnSlope(start, scene, angle, g * (Math.sin(angle) - kineticFriction * Math.cos(angle)));
    },
  },

  // It stands while tan θ < width / height, and falls beyond.
  "box-tips": {
    fact: "a box tips once tan θ passes width / height",
    other: { width: 0.55 },
    limit: 1e-6,
    error(start, { width = 0.4 }) {
      const drift = (share) => {
        const scene = onSlope(Math.atan(share * width), { kineticFriction: 1 }, box(width, width, 1), 0.5);
        return distance(run(start(scene), 5).get("b").position, scene.bodies[0].position);
      };
      return drift(1.02) > 0.3 ? drift(0.98) : 1;
    },
  },

  "slides-over-seams": {
    fact: "a box slides over seams without tripping",
    other: { speed: 2.2 },
    limit: 1e-6,
    error(start, { speed = 3 }) {
      const tiles = range(12).map((i) => ({ shape: box(1, 4, 0.5), position: [i, 0, -0.25], fixed: true }));
      const world = start({
        bodies: [...tiles, { name: "b", shape: box(0.5, 0.5, 0.5), position: [0, 0, 0.25], velocity: [speed, 0, 0] }],
      });
      return worst(world, 3, (t) => distance(world.get("b").position, [speed * t, 0, 0.25])) / (3 * speed);
    },
  },

  "stack-of-ten": {
    fact: "a stack of boxes stands still",
    other: { count: 6 },
    limit: 1e-5,
    error: (start, { count = 10 }) => topDrift(start, stack(range(count).map(() => 1))),
  },

  "heavy-on-light": {
    fact: "a light box carries a far heavier one",
    other: { ratio: 250 },
    limit: 1e-5,
    error: (start, { ratio = 1000 }) => topDrift(start, stack([1, ratio])),
  },
};
