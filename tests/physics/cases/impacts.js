// Bodies that strike things.

import {
  add,
  applyInertia,
  cross,
  distance,
  dot,
  moments,
  norm,
  random,
  range,
  rotate,
  scale,
  solveInertia,
  turn,
  X,
  Y,
  Z,
  ZERO,
} from "../math.js";
import { BRICK, bouncingHeight, box, run, sphere, WEIGHTLESS, worst } from "./staging.js";

/** A tilted brick hits a frictionless floor at `arm` from its centre: j = (1 + e) v / (1/m + (r×n)·I⁻¹(r×n)). */
function missAfterLanding(start, orientation, arm, restitution) {
  const r = rotate(orientation, arm);
  const world = start({
    ...WEIGHTLESS,
    material: { restitution },
    planes: [{}],
    bodies: [{ name: "b", shape: BRICK, mass: 2, orientation, position: [0, 0, 0.19 - r[2]], velocity: [0, 0, -2] }],
  });
  const inertia = moments(BRICK, 2);
  const lever = cross(r, Z);
  const j = ((1 + restitution) * 2) / (1 / 2 + dot(lever, solveInertia(inertia, orientation, lever)));
  const after = run(world, 0.1).get("b");
  const spin = applyInertia(inertia, after.orientation, after.angularVelocity);
  return distance(after.velocity, [0, 0, j / 2 - 2]) / 2 + distance(spin, scale(lever, j)) / (j * norm(lever));
}

export default {
  // Four corners land at once, and it rises without spin.
  "face-hits-plane": {
    fact: "a box that lands flat rises without spin",
    other: { height: 0.9, restitution: 0.75 },
    limit: 1e-6,
    error(start, { height = 1.5, restitution = 0.6 }) {
      const world = start({
        material: { restitution },
        planes: [{}],
        bodies: [{ name: "b", shape: BRICK, position: [0, 0, 0.15 + height] }],
      });
      return worst(world, 1.5, (t) => {
        const b = world.get("b");
        return (
          distance(b.position, [0, 0, 0.15 + bouncingHeight(height, restitution, t)]) / height + norm(b.angularVelocity)
        );
      });
    },
  },

  "edge-hits-plane": {
    fact: "a box that lands on an edge gets the rigid-body impulse",
    other: { tilt: 0.8, restitution: 0.3 },
    limit: 1e-6,
    error: (start, { tilt = 0.5, restitution = 0.5 }) =>
      missAfterLanding(start, turn(Y, tilt), [0.5, 0, -0.15], restitution),
  },

  "corner-hits-plane": {
    fact: "a box that lands on a corner gets the rigid-body impulse",
    other: { tilt: 0.8, restitution: 0.7 },
    limit: 1e-6,
    error: (start, { tilt = 0.6, restitution = 0.5 }) =>
      missAfterLanding(start, turn([-1, 1, 0], tilt), [0.5, 0.3, -0.15], restitution),
  },

  "rough-impact-adds-no-energy": {
    fact: "a rough elastic impact adds no energy",
    other: { seed: 977, kineticFriction: 0.9 },
    limit: 1e-6,
    error(start, { seed = 4242, kineticFriction = 0.5 }) {
      const next = random(seed);
      const any = () => range(3).map(() => 2 * next() - 1);
      const energy = (b) =>
        dot(b.velocity, b.velocity) +
        dot(b.angularVelocity, applyInertia(moments(BRICK, 1), b.orientation, b.angularVelocity));
      const gain = () => {
        const body = {
          name: "b",
          shape: BRICK,
          position: [0, 0, 0.62],
          orientation: turn(any(), 3 * next()),
          angularVelocity: any(),
        };
        body.velocity = add(scale(any(), 2), [0, 0, -4]);
        const after = run(
          start({ ...WEIGHTLESS, material: { restitution: 1, kineticFriction }, planes: [{}], bodies: [body] }),
          0.4,
        ).get("b");
        return after.position[2] > 0.14 ? energy(after) / energy(body) - 1 : 1;
      };
      return Math.max(0, ...range(40).map(gain));
    },
  },

  "ball-hits-free-box": {
    fact: "a ball sets a free box moving and turning",
    other: { arm: -0.2, restitution: 0.6 },
    limit: 1e-6,
    error(start, { arm = 0.35, restitution = 1 }) {
      const world = start({
        ...WEIGHTLESS,
        material: { restitution },
        bodies: [
          { name: "box", shape: BRICK, mass: 3 },
          { name: "ball", shape: sphere(0.1), position: [arm, -0.77, 0], velocity: [0, 4, 0] },
        ],
      });
      const inertia = moments(BRICK, 3)[2];
      const j = ((1 + restitution) * 4) / (1 + 1 / 3 + arm ** 2 / inertia);
      run(world, 0.15);
      return (
        (distance(world.get("ball").velocity, [0, 4 - j, 0]) +
          distance(world.get("box").velocity, [0, j / 3, 0]) +
          distance(world.get("box").angularVelocity, [0, 0, (j * arm) / inertia])) /
        4
      );
    },
  },

  // Two cubes meet edge across edge, and exchange velocities.
  "edge-hits-edge": {
    fact: "cubes that meet edge across edge exchange velocities",
    other: { speed: 4.5 },
    limit: 1e-6,
    error(start, { speed = 3 }) {
      const cube = (name, axis, z, velocity) => ({
        name,
        shape: box(1, 1, 1),
        orientation: turn(axis, Math.PI / 4),
        position: [0, 0, z],
        velocity,
      });
      const world = start({
        ...WEIGHTLESS,
        material: { restitution: 1 },
        bodies: [cube("a", X, 0, [0, 0, speed]), cube("b", Y, 2, ZERO)],
      });
      const gap = 2 - Math.SQRT2;
      run(world, 1);
      return (
        (distance(world.get("a").position, [0, 0, gap]) + distance(world.get("b").position, [0, 0, 2 + speed - gap])) /
        speed
      );
    },
  },

  "bullet-and-thin-wall": {
    fact: "a bullet bounces off a thin wall",
    other: { speed: 420 },
    limit: 1e-6,
    error(start, { speed = 170 }) {
      const world = start({
        ...WEIGHTLESS,
        material: { restitution: 1 },
        bodies: [
          { name: "wall", shape: box(0.01, 4, 4), fixed: true },
          { name: "b", shape: sphere(0.025), position: [-10.03, 0, 0], velocity: [speed, 0, 0] },
        ],
      });
      return distance(run(world, 0.5).get("b").position, [9.97 - speed * 0.5, 0, 0]) / (speed * 0.5);
    },
  },
};
