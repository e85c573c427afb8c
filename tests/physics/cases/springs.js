// Springs, dampers and the integrators.

import { cross, dot, norm, ZERO } from "../math.js";
import { WEIGHTLESS, worst } from "./staging.js";

const oscillator = ({ stiffness = 40, damping = 0, mass = 1, stretch = 0.5 }) => ({
  ...WEIGHTLESS,
  particles: [{ name: "p", position: [2 + stretch, 0, 0], mass }],
  springs: [{ a: "p", anchorB: ZERO, stiffness, damping, restLength: 2 }],
});

/** x(t) / x(0) of a damped oscillator released from rest; `decay` is c / 2m. */
function released(omega, decay, t) {
  const w = Math.sqrt(Math.abs(omega ** 2 - decay ** 2));
  if (w < 1e-6) return Math.exp(-decay * t) * (1 + decay * t);
  const [even, odd] = decay < omega ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
  return Math.exp(-decay * t) * (even(w * t) + (decay / w) * odd(w * t));
}

export default {
  // Halving the step divides the error by 2^order.
  "integrator-orders": {
    fact: "each integrator converges at its order",
    other: { stiffness: 4 },
    limit: 0.1,
    error(start, { stiffness = 5 }) {
      const omega = Math.sqrt(stiffness);
      const miss = (integrator, substeps) => {
        const world = start({ ...oscillator({ stiffness }), integrator, substeps });
        return worst(world, 2, (t) => world.get("p").position[0] - 2 - 0.5 * Math.cos(omega * t));
      };
      const orders = Object.entries({ euler: 1, "semi-implicit": 1, verlet: 2, midpoint: 2, rk4: 4 });
      return Math.max(...orders.map(([name, order]) => Math.abs(Math.log2(miss(name, 1) / miss(name, 2)) - order)));
    },
  },

  // A student's own arithmetic, x += v h and v += a h, gives the same digits.
  "euler-by-hand": {
    fact: "Euler's method gives the digits of hand arithmetic",
    other: { stiffness: 17 },
    limit: 1e-12,
    error(start, { stiffness = 40 }) {
      const world = start({ ...oscillator({ stiffness }), integrator: "euler", substeps: 1 });
      let [x, v] = [0.5, 0];
      return worst(world, 1, () => {
        [x, v] = [x + v / 60, v - (stiffness * x) / 60];
        return world.get("p").position[0] - 2 - x;
      });
    },
  },

  // Under-, critically and over-damped.
  "damped-spring": {
    fact: "a damped spring follows its closed form",
    other: { stiffness: 50, mass: 2 },
    limit: 1e-6,
    error(start, { stiffness = 36, mass = 1 }) {
      const omega = Math.sqrt(stiffness / mass);
      const miss = (ratio) => {
        const world = start(oscillator({ stiffness, mass, damping: 2 * ratio * omega * mass }));
        return worst(world, 4, (t) => (world.get("p").position[0] - 2) / 0.5 - released(omega, ratio * omega, t));
      };
      return Math.max(...[0.1, 1, 2].map(miss));
    },
  },

  "spring-energy": {
    fact: "an undamped spring keeps its energy",
    other: { stiffness: 25 },
    limit: 1e-6,
    error(start, { stiffness = 40 }) {
      const world = start(oscillator({ stiffness }));
      return worst(world, 60, () => {
        const { position, velocity } = world.get("p");
        return (dot(velocity, velocity) + stiffness * (norm(position) - 2) ** 2) / (stiffness * 0.25) - 1;
      });
    },
  },

  // An axial damper cannot slow a spin.
  "spinning-pair": {
    fact: "an axial damper keeps angular momentum",
    other: { speed: 1.3 },
    limit: 1e-7,
    error(start, { speed = 2 }) {
      const world = start({
        ...WEIGHTLESS,
        particles: [1, -1].map((s, i) => ({ name: `p${i}`, position: [s, 0, 0], velocity: [0, s * speed, 0] })),
        springs: [{ a: "p0", b: "p1", stiffness: 20, damping: 1 }],
      });
      const spin = (p) => cross(p.position, p.velocity)[2];
      return worst(world, 10, () => (spin(world.get("p0")) + spin(world.get("p1"))) / (2 * speed) - 1);
    },
  },

  // F = −k_d (v1 − v0) also damps motion across the spring.
  "full-damper": {
    fact: "a full damper brakes motion across the spring",
    other: { damping: 0.8 },
    limit: 1e-8,
    error(start, { damping = 0.5 }) {
      const world = start({
        ...WEIGHTLESS,
        particles: [{ name: "a" }, { name: "b", position: [2, 0, 0], velocity: [0, 1, 0] }],
        springs: [{ a: "a", b: "b", stiffness: 0, damping, dampingMode: "full" }],
      });
      return worst(
        world,
        3,
        (t) => world.get("b").velocity[1] - world.get("a").velocity[1] - Math.exp(-2 * damping * t),
      );
    },
  },
};
