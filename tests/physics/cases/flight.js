// Particles in flight: gravity, drag and gravitation.

import { add, distance, norm, scale, sub } from "../math.js";
import { g, run, WEIGHTLESS, worst } from "./staging.js";

export default {
  projectile: {
    fact: "a projectile follows x₀ + v₀ t + ½ g t²",
    other: { velocity: [-3, 7, 20] },
    limit: 1e-12,
    error(start, { velocity = [8, 3, 12] }) {
      const world = start({ particles: [{ name: "p", position: [1, 2, 3], velocity }] });
      const exact = (t) => add([1, 2, 3], scale(velocity, t), [0, 0, (-g * t * t) / 2]);
      return worst(world, 2, (t) => distance(world.get("p").position, exact(t))) / (2 * norm(velocity));
    },
  },

  // Friction this high stops it dead, so it rests where it landed: range = 2 vx vz / g.
  "landing-point": {
    fact: "a projectile lands 2 vₓ v_z / g away",
    other: { velocity: [-4, 6, 7] },
    limit: 1e-9,
    error(start, { velocity = [8, 0, 11] }) {
      const world = start({ material: { kineticFriction: 100 }, planes: [{}], particles: [{ name: "p", velocity }] });
      const exact = scale([velocity[0], velocity[1], 0], (2 * velocity[2]) / g);
      return distance(run(world, 4).get("p").position, exact) / norm(exact);
    },
  },

  "linear-drag": {
    fact: "linear drag relaxes the velocity exponentially",
    other: { linear: 0.4, mass: 1.5, velocity: [-5, 12, 8] },
    limit: 1e-9,
    error(start, { linear = 1, mass = 2, velocity = [20, 0, 20] }) {
      const world = start({ particles: [{ name: "p", velocity, mass, drag: { linear } }] });
      const tau = mass / linear;
      const terminal = [0, 0, -g * tau];
      const exact = (t) => add(scale(terminal, t), scale(sub(velocity, terminal), tau * (1 - Math.exp(-t / tau))));
      return worst(world, 4, (t) => distance(world.get("p").position, exact(t))) / norm(exact(4));
    },
  },

  "terminal-speed": {
    fact: "a fall with quadratic drag nears terminal speed as tanh",
    other: { quadratic: 0.02, mass: 1.3 },
    limit: 1e-9,
    error(start, { quadratic = 0.05, mass = 2 }) {
      const world = start({ particles: [{ name: "p", mass, drag: { quadratic } }] });
      const terminal = Math.sqrt((mass * g) / quadratic);
      return worst(world, 6, (t) => world.get("p").velocity[2] / terminal + Math.tanh((g * t) / terminal));
    },
  },

  // Back at periapsis after three periods of 10 s.
  "kepler-orbit": {
    fact: "an orbit closes after Kepler's period",
    other: { eccentricity: 0.4, a: 8 },
    limit: 1e-6,
    error(start, { eccentricity = 0.6, a = 5 }) {
      const gm = (a ** 3 * (2 * Math.PI) ** 2) / 100;
      const near = a * (1 - eccentricity);
      const velocity = [0, Math.sqrt((gm * (1 + eccentricity)) / near), 0];
      const world = start({
        ...WEIGHTLESS,
        gravitation: { G: gm / 1000 },
        particles: [
          { name: "sun", mass: 1000, fixed: true },
          { name: "p", position: [near, 0, 0], velocity },
        ],
      });
      return distance(run(world, 30).get("p").position, [near, 0, 0]) / a;
    },
  },

  // Real masses and distances, the default G, one hour a step.
  "earth-and-moon": {
    fact: "two masses circle their common centre",
    other: { earth: 6.417e23, moon: 1.5e22, r: 2.5e8 },
    limit: 1e-9,
    error(start, { earth = 5.972e24, moon = 7.342e22, r = 3.844e8 }) {
      const omega = Math.sqrt((6.6743e-11 * (earth + moon)) / r ** 3);
      const orbiter = (name, mass, x) => ({ name, mass, position: [x, 0, 0], velocity: [0, omega * x, 0] });
      const share = earth / (earth + moon);
      const world = start({
        ...WEIGHTLESS,
        gravitation: {},
        timestep: 3600,
        particles: [orbiter("earth", earth, r * (share - 1)), orbiter("moon", moon, r * share)],
      });
      for (let hour = 0; hour < 600; hour++) world.step();
      const angle = omega * 600 * 3600;
      return distance(world.get("moon").position, scale([Math.cos(angle), Math.sin(angle), 0], r * share)) / r;
    },
  },
};
