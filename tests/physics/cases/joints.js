// Pendulums, ropes and chains.

import { add, distance, dot, moments, norm, range, rotate, scale, turn, X, Y, Z, ZERO } from "../math.js";
import { g, run, worst } from "./staging.js";

/** Returns a function that gives, call by call, the angle at each 1/60 s of θ'' = −(g / length) sin θ. */
function pendulum(length, amplitude) {
  let [angle, rate] = [amplitude, 0];
  const h = 1 / 60 / 1000;
  return () => {
    for (let i = 0; i < 1000; i++) {
      angle += (rate * h) / 2;
      rate -= (g / length) * Math.sin(angle) * h;
      angle += (rate * h) / 2;
    }
    return angle;
  };
}

const hanging = (length, angle) => [length * Math.sin(angle), 0, -length * Math.cos(angle)];

const bead = { type: "sphere", radius: 0.05 };

export default {
  "wide-pendulum": {
    fact: "a wide pendulum follows θ″ = −(g / l) sin θ",
    other: { length: 1.7, amplitude: 2.1 },
    limit: 1e-6,
    error(start, { length = 1, amplitude = Math.PI / 2 }) {
      const world = start({
        particles: [{ name: "p", position: hanging(length, amplitude) }],
        joints: [{ type: "rod", a: "p", anchorB: ZERO }],
      });
      const next = pendulum(length, amplitude);
      return worst(world, 10, () => distance(world.get("p").position, hanging(length, next()))) / length;
    },
  },

  // A bar hinged at its end swings like a bob at I / (m d).
  "hinged-bar": {
    fact: "a hinged bar swings like a bob at I / (m d)",
    other: { length: 2, amplitude: 0.7 },
    limit: 1e-6,
    error(start, { length = 1.5, amplitude = 1.2 }) {
      const shape = { type: "box", size: [0.1, 0.1, length] };
      const d = length / 2;
      const world = start({
        bodies: [{ name: "b", shape, position: hanging(d, amplitude), orientation: turn(Y, -amplitude) }],
        joints: [{ type: "hinge", a: "b", pivot: ZERO, axis: Y }],
      });
      const next = pendulum((moments(shape, 1)[1] + d * d) / d, amplitude);
      return worst(world, 10, () => distance(world.get("b").position, hanging(d, next()))) / d;
    },
  },

  "pendulum-hits-a-wall": {
    fact: "a pendulum keeps its energy through elastic impacts",
    other: { length: 1.4 },
    limit: 1e-5,
    error(start, { length = 1 }) {
      const world = start({
        material: { restitution: 1 },
        planes: [{ point: [-0.6 * length, 0, 0], normal: X }],
        particles: [{ name: "p", position: [length, 0, 0], radius: 0.1 }],
        joints: [{ type: "rod", a: "p", anchorB: ZERO }],
      });
      return worst(world, 10, () => {
        const { position, velocity } = world.get("p");
        return position[0] < -0.6 * length ? 1 : (dot(velocity, velocity) / 2 + g * position[2]) / (g * length);
      });
    },
  },

  "double-pendulum-energy": {
    fact: "a double pendulum keeps its energy",
    other: { length: 1.5 },
    limit: 1e-5,
    error(start, { length = 1 }) {
      const world = start({
        particles: [1, 2].map((i) => ({ name: `p${i}`, position: [i * length, 0, 0] })),
        joints: [
          { type: "rod", a: "p1", anchorB: ZERO },
          { type: "rod", a: "p2", b: "p1" },
        ],
      });
      const energy = (p) => dot(p.velocity, p.velocity) / 2 + g * p.position[2];
      return worst(world, 20, () => energy(world.get("p1")) + energy(world.get("p2"))) / (3 * g * length);
    },
  },

  // A wheel with a level axle circles its pivot at m g d / (I₃ ω) and does not sink.
  gyroscope: {
    fact: "a gyroscope precesses at m g d / (I ω)",
    other: { spin: 24, d: 0.4 },
    limit: 1e-5,
    error(start, { spin = 30, d = 0.3 }) {
      const shape = { type: "cylinder", radius: 0.5, length: 0.1 };
      const precession = (g * d) / (moments(shape, 1)[2] * spin);
      const world = start({
        bodies: [
          {
            name: "b",
            shape,
            position: [d, 0, 0],
            orientation: turn(Y, Math.PI / 2),
            velocity: [0, precession * d, 0],
            angularVelocity: add(scale(X, spin), scale(Z, precession)),
          },
        ],
        joints: [{ type: "ball", a: "b", pivot: ZERO }],
      });
      return worst(world, 5, (t) => distance(world.get("b").position, rotate(turn(Z, precession * t), [d, 0, 0]))) / d;
    },
  },

  // Free fall while slack, then it hangs at full length.
  "rope-goes-taut": {
    fact: "a rope goes taut without a bounce",
    other: { length: 1.3 },
    limit: 1e-6,
    error(start, { length = 2 }) {
      const world = start({
        particles: [{ name: "p", position: [0, 0, -0.5] }],
        joints: [{ type: "rope", a: "p", anchorB: ZERO, length }],
      });
      return worst(world, 2, (t) => world.get("p").position[2] + Math.min(length, 0.5 + (g * t * t) / 2)) / length;
    },
  },

  // The nudge matters: a perfectly straight chain hides an unstable solver.
  "heavy-load-on-a-chain": {
    fact: "a light chain carries a heavy load without stretching",
    other: { ratio: 300, links: 7 },
    limit: 1e-4,
    error(start, { ratio = 1000, links = 10 }) {
      const world = start({
        sleep: false,
        bodies: range(links).map((i) => ({
          name: `b${i}`,
          shape: bead,
          mass: i < links - 1 ? 1 : ratio,
          position: [0, 0, -0.1 - 0.2 * i],
        })),
        joints: range(links).map((i) => ({
          type: "ball",
          a: `b${i}`,
          ...(i && { b: `b${i - 1}` }),
          pivot: [0, 0, -0.2 * i],
        })),
      });
      world.applyImpulse("b3", [0.01, 0, 0], [0, 0, -0.7]);
      return Math.abs(norm(run(world, 5).get(`b${links - 1}`).position) / (0.2 * links - 0.1) - 1);
    },
  },
};
