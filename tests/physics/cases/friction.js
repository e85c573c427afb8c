// Particles on rough planes.

import { add, distance, range, scale, X, ZERO } from "../math.js";
import { g, run, slope } from "./staging.js";

const onSlope = (angle, material, mass = 1) => ({
  material,
  planes: [{ normal: slope(angle).normal }],
  particles: [{ name: "p", position: scale(slope(angle).normal, 0.1), radius: 0.1, mass }],
});

export default {
  "normal-force": {
    fact: "on a slope N = m g cos θ, and static friction is m g sin θ",
    other: { angle: 0.9, mass: 0.2 },
    limit: 1e-9,
    error(start, { angle = 0.4, mass = 3 }) {
      const world = run(start(onSlope(angle, { staticFriction: 2, kineticFriction: 1 }, mass)), 5);
      const total = (kind) =>
        add(
          ZERO,
          ...world
            .forces("p")
            .filter((f) => f.kind === kind)
            .map((f) => f.force),
        );
      const { normal, downhill } = slope(angle);
      return (
        distance(scale(total("normal"), 1 / (mass * g)), scale(normal, Math.cos(angle))) +
        distance(scale(total("staticFriction"), 1 / (mass * g)), scale(downhill, -Math.sin(angle)))
      );
    },
  },

  "incline-holds": {
    fact: "a particle holds on a slope while tan θ < μs",
    other: { staticFriction: 0.9, kineticFriction: 0.5 },
    limit: 1e-9,
    error(start, { staticFriction = 0.6, kineticFriction = 0.4 }) {
      const scene = onSlope(Math.atan(0.99 * staticFriction), { staticFriction, kineticFriction });
      return distance(run(start(scene), 10).get("p").position, scene.particles[0].position);
    },
  },

  "incline-slides": {
    fact: "past tan θ = μs a particle slides at g (sin θ − μk cos θ)",
    other: { staticFriction: 0.35, kineticFriction: 0.2 },
    limit: 1e-9,
    error(start, { staticFriction = 0.6, kineticFriction = 0.4 }) {
      const angle = Math.atan(1.01 * staticFriction);
      const scene = onSlope(angle, { staticFriction, kineticFriction });
      const travel = (g * (Math.sin(angle) - kineticFriction * Math.cos(angle)) * 3 ** 2) / 2;
      const exact = add(scene.particles[0].position, scale(slope(angle).downhill, travel));
      return distance(run(start(scene), 3).get("p").position, exact) / travel;
    },
  },

  // Sent uphill, it stops; then static friction holds it, or it comes back.
  "up-the-slope": {
    fact: "a particle sent uphill stops, then holds or comes back",
    other: { staticFriction: 0.7, kineticFriction: 0.45 },
    limit: 1e-8,
    error(start, { staticFriction = 0.6, kineticFriction = 0.3 }) {
      const miss = (share, speed) => {
        const angle = Math.atan(share * staticFriction);
        const scene = onSlope(angle, { staticFriction, kineticFriction });
        scene.particles[0].velocity = scale(slope(angle).downhill, -speed);
        const [up, down] = [1, -1].map((s) => g * (Math.sin(angle) + s * kineticFriction * Math.cos(angle)));
        const travel = (share > 1 ? (down * (2 - speed / up) ** 2) / 2 : 0) - speed ** 2 / (2 * up);
        return distance(
          run(start(scene), 2).get("p").position,
          add(scene.particles[0].position, scale(slope(angle).downhill, travel)),
        );
      };
      return Math.max(...range(8).flatMap((i) => [miss(0.92, 2 + 0.137 * i), miss(1.3, 2 + 0.137 * i)]));
    },
  },

  // v² / 2μg, whatever the heading.
  "stopping-distance": {
    fact: "a slide stops after v² / 2μg",
    other: { speed: 7, kineticFriction: 0.5, heading: 2.2 },
    limit: 1e-9,
    error(start, { speed = 5, kineticFriction = 0.3, heading = 0.5 }) {
      const direction = [Math.cos(heading), Math.sin(heading), 0];
      const scene = onSlope(0, { kineticFriction });
      scene.particles[0].velocity = scale(direction, speed);
      const travel = speed ** 2 / (2 * kineticFriction * g);
      return distance(run(start(scene), 4).get("p").position, add([0, 0, 0.1], scale(direction, travel))) / travel;
    },
  },

  // 99% of the static limit moves nothing; 101% moves it against kinetic friction.
  "push-until-it-slips": {
    fact: "a push moves nothing until it passes μs m g",
    other: { staticFriction: 0.8, kineticFriction: 0.45, mass: 1.5 },
    limit: 1e-9,
    error(start, { staticFriction = 0.5, kineticFriction = 0.3, mass = 4 }) {
      const world = run(start(onSlope(0, { staticFriction, kineticFriction }, mass)), 1);
      const push = (share) => world.setForce("p", scale(X, share * staticFriction * mass * g));
      push(0.99);
      run(world, 2);
      push(1.01);
      const travel = (g * (1.01 * staticFriction - kineticFriction) * 2 ** 2) / 2;
      return distance(run(world, 2).get("p").position, [travel, 0, 0.1]) / travel;
    },
  },

  // Each half swing loses 2 μk m g / k of amplitude, until static friction holds it.
  "spring-with-friction": {
    fact: "friction takes 2 μk m g / k from each half swing",
    other: { stiffness: 30, staticFriction: 0.25, kineticFriction: 0.1, stretch: 0.7 },
    limit: 1e-6,
    error(start, { stiffness = 40, staticFriction = 0.2, kineticFriction = 0.15, stretch = 0.5 }) {
      const world = start({
        material: { staticFriction, kineticFriction },
        planes: [{}],
        particles: [{ name: "p", position: [2 + stretch, 0, 0.1], radius: 0.1 }],
        springs: [{ a: "p", anchorB: [0, 0, 0.1], stiffness, restLength: 2 }],
      });
      let x = stretch;
      while (stiffness * Math.abs(x) > staticFriction * g) x = (2 * Math.sign(x) * kineticFriction * g) / stiffness - x;
      return distance(run(world, 10).get("p").position, [2 + x, 0, 0.1]) / stretch;
    },
  },
};
