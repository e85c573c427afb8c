// Particles with drag are advanced in batches. Each must get its own answer, whatever is listed beside it.

import { test } from "node:test";
import { World } from "../api/engine.js";
import { g, run } from "./cases/staging.js";
import { EXACT, near } from "./expect.js";
import { add, random, range, scale, sub } from "./math.js";

const GRAVITY = [0, 0, -g];

/** Where a particle is after a second, under a drag of −b v. */
function afterASecond({ position, velocity, mass, drag, fixed }) {
  if (fixed) return position;
  if (drag.linear === 0) return add(position, velocity, scale(GRAVITY, 0.5));
  const time = mass / drag.linear;
  const terminal = scale(GRAVITY, time);
  return add(position, terminal, scale(sub(velocity, terminal), -time * Math.expm1(-1 / time)));
}

for (const share of [0, 0.01, 0.2, 0.45]) {
  test(`particles with drag follow the formula, with ${share} of their list fixed and as many without drag`, () => {
    const next = random(7);
    const particles = range(777).map((n) => {
      const kind = next();
      const fixed = kind < share;
      const drag = { linear: kind > 1 - share ? 0 : 0.2 + next() };
      const velocity = range(3).map(() => (fixed ? 0 : 10 * next() - 5));
      return { name: `p${n}`, position: [n, 0, 0], velocity, mass: 1 + next(), drag, fixed };
    });
    const world = run(new World({ planes: [{ point: [0, 0, -100] }], particles }), 1);
    for (const particle of particles)
      near(world.get(particle.name).position, afterASecond(particle), EXACT, particle.name);
  });
}
