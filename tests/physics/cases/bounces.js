// Particles that strike planes and each other.

import { distance, dot, norm, range, scale, sub, unit, X, ZERO } from "../math.js";
import { bouncingHeight, g, run, slope, WEIGHTLESS, worst } from "./staging.js";

const dropped = (height, material) => ({
  material,
  planes: [{}],
  particles: [{ name: "p", position: [0, 0, height + 0.1], radius: 0.1 }],
});

const ball = (name, position, velocity, mass = 1) => ({ name, position, velocity, mass, radius: 0.25 });

export default {
  bounces: {
    fact: "each bounce leaves at e times the landing speed",
    other: { height: 3.1, restitution: 0.65 },
    limit: 1e-9,
    error(start, { height = 2, restitution = 0.8 }) {
      const world = start(dropped(height, { restitution }));
      return worst(world, 3, (t) => world.get("p").position[2] - 0.1 - bouncingHeight(height, restitution, t)) / height;
    },
  },

  "elastic-bounce-energy": {
    fact: "an elastic ball keeps its energy for a minute",
    other: { height: 0.7 },
    limit: 1e-9,
    error(start, { height = 2 }) {
      const world = start(dropped(height, { restitution: 1 }));
      return worst(world, 60, () => {
        const { position, velocity } = world.get("p");
        return (position[2] - 0.1 + dot(velocity, velocity) / (2 * g)) / height - 1;
      });
    },
  },

  // Infinitely many bounces end in finite time, and then it lies still.
  "comes-to-rest": {
    fact: "bouncing ends in finite time",
    other: { height: 1.7, restitution: 0.5 },
    limit: 1e-9,
    error(start, { height = 1, restitution = 0.7 }) {
      const end = (Math.sqrt((2 * height) / g) * (1 + restitution)) / (1 - restitution);
      const world = run(start(dropped(height, { restitution })), end + 0.1);
      return worst(world, 2, () => Math.abs(world.get("p").position[2] - 0.1) + norm(world.get("p").velocity));
    },
  },

  // v' = (1 − k_f) v_t − k_r v_n
  "bounce-rule": {
    fact: "a bounce follows v′ = (1 − k_f) v_t − k_r v_n",
    other: { tangentLoss: 0.55, restitution: 0.9, velocity: [-1, 3, -4] },
    limit: 1e-12,
    error(start, { tangentLoss = 0.3, restitution = 0.6, velocity = [2, 1, -5] }) {
      const normal = unit([0.2, -0.1, 1]);
      const world = start({
        ...WEIGHTLESS,
        planes: [{ normal, material: { tangentLoss, restitution } }],
        particles: [{ name: "p", position: normal, velocity }],
      });
      const vn = scale(normal, dot(velocity, normal));
      const exact = sub(scale(sub(velocity, vn), 1 - tangentLoss), scale(vn, restitution));
      return distance(run(world, 1).get("p").velocity, exact) / norm(velocity);
    },
  },

  "slow-and-fast-impacts": {
    fact: "very slow and very fast impacts both bounce on time",
    other: { speeds: [0.005, 340] },
    limit: 1e-9,
    error(start, { speeds = [0.02, 900] }) {
      const miss = (speed) => {
        const height = 0.31 * speed;
        const world = start({
          ...WEIGHTLESS,
          material: { restitution: 1 },
          planes: [{}],
          particles: [{ name: "p", position: [0, 0, 0.1 + height], velocity: [0, 0, -speed], radius: 0.1 }],
        });
        return Math.abs(run(world, 1).get("p").position[2] - 0.1 - (speed - height)) / speed;
      };
      return Math.max(...speeds.map(miss));
    },
  },

  "head-on-collision": {
    fact: "a head-on collision exchanges (1 + e) μ Δv",
    other: { m1: 2.5, m2: 0.4, v1: 3, v2: -2, restitution: 0.85 },
    limit: 1e-9,
    error(start, { m1 = 1, m2 = 3, v1 = 4, v2 = -1, restitution = 0.5 }) {
      const particles = [ball("a", ZERO, [v1, 0, 0], m1), ball("b", [1.63, 0, 0], [v2, 0, 0], m2)];
      const world = run(start({ ...WEIGHTLESS, material: { restitution }, particles }), 1);
      const hit = 1.13 / (v1 - v2);
      const impulse = ((1 + restitution) * (v1 - v2) * m1 * m2) / (m1 + m2);
      return (
        Math.max(
          distance(world.get("a").position, [v1 - (impulse / m1) * (1 - hit), 0, 0]),
          distance(world.get("b").position, [1.63 + v2 + (impulse / m2) * (1 - hit), 0, 0]),
        ) /
        (v1 - v2)
      );
    },
  },

  // Equal masses part at a right angle, the struck one along the line of centres.
  "billiard-shot": {
    fact: "equal elastic balls part at a right angle",
    other: { offset: -0.17, speed: 5 },
    limit: 1e-9,
    error(start, { offset = 0.3, speed = 3 }) {
      const particles = [ball("a", ZERO, [speed, 0, 0]), ball("b", [1.23, offset, 0], ZERO)];
      const world = run(start({ ...WEIGHTLESS, material: { restitution: 1 }, particles }), 2);
      const line = [Math.sqrt(1 - (offset / 0.5) ** 2), offset / 0.5, 0];
      const struck = scale(line, speed * line[0]);
      return (
        (distance(world.get("b").velocity, struck) + distance(world.get("a").velocity, sub([speed, 0, 0], struck))) /
        speed
      );
    },
  },

  "newtons-cradle": {
    fact: "a cradle passes the blow to its last ball",
    other: { count: 8, speed: 3.5 },
    limit: 1e-9,
    error(start, { count = 5, speed = 2 }) {
      const particles = range(count).map((i) => ball(`p${i}`, [i ? i * 0.5 : -0.43, 0, 0], [i ? 0 : speed, 0, 0]));
      const world = run(start({ ...WEIGHTLESS, material: { restitution: 1 }, particles }), 1);
      return (
        Math.max(...range(count).map((i) => distance(world.get(`p${i}`).velocity, [i < count - 1 ? 0 : speed, 0, 0]))) /
        speed
      );
    },
  },

  // A mass ratio of 10⁴ makes 314 collisions (Galperin), most within a tenth of a second.
  // With some other ratios the last collision comes after the 20 s that this waits.
  "colliding-blocks-pi": {
    fact: "two blocks and a wall count the digits of π",
    other: { ratio: 100 },
    // Any rounding off the line of the blocks is amplified, so no rotated frame can hold it.
    onAxis: true,
    limit: 1e-6,
    error(start, { ratio = 1e4 }) {
      const world = start({
        ...WEIGHTLESS,
        material: { restitution: 1 },
        planes: [{ normal: X }],
        particles: [ball("light", [1.25, 0, 0], ZERO), ball("heavy", [2.21, 0, 0], [-1, 0, 0], ratio)],
      });
      let [v, V] = [0, -1];
      while (v < 0 || v > V) {
        const centre = (v + ratio * V) / (1 + ratio);
        [v, V] = v > V ? [2 * centre - v, 2 * centre - V] : [-v, V];
      }
      run(world, 20);
      return Math.max(Math.abs(world.get("light").velocity[0] - v), Math.abs(world.get("heavy").velocity[0] - V));
    },
  },

  // What rests on the floor passes the blow on, however light it is.
  "bounce-on-a-resting-ball": {
    fact: "a resting ball passes a blow on to the floor",
    other: { ratio: 50, restitution: 0.4 },
    limit: 1e-6,
    error(start, { ratio = 1000, restitution = 0.5 }) {
      const particles = [ball("light", [0, 0, 0.25], ZERO), ball("heavy", [0, 0, 1.25], ZERO, ratio)];
      const world = start({ material: { restitution }, planes: [{}], particles });
      return (
        worst(world, 0.6, (t) => world.get("heavy").position[2] - 0.75 - bouncingHeight(0.5, restitution, t)) / 0.5
      );
    },
  },

  "rests-in-a-groove": {
    fact: "a ball settles at the bottom of a groove",
    other: { angle: 0.8 },
    limit: 1e-9,
    error(start, { angle = 1.1 }) {
      const world = start({
        material: { restitution: 0.3 },
        planes: [{ normal: slope(angle).normal }, { normal: slope(-angle).normal }],
        particles: [{ name: "p", position: [0.2, 0, 2], radius: 0.1 }],
      });
      const { position, velocity } = run(world, 10).get("p");
      return distance(position, [0, 0, 0.1 / Math.cos(angle)]) + norm(velocity);
    },
  },
};
