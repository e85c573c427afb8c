// What runs off the edge of a table starts to fall at that instant, and not at the end of the substep.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { World } from "../api/engine.js";
import { box, g, hull, run, sphere } from "./cases/staging.js";
import { EXACT, near, SMOOTH } from "./expect.js";
import { FRAMES } from "./frames.js";
import { compose, moments, range, scale, turn, X, Y, Z } from "./math.js";
import { solve } from "./ode.js";

/** Each has its top at z = 0, and its edge at x = 1. */
const TABLES = [box(2, 2, 1), hull(2, 2, 1), { type: "cylinder", radius: 1, length: 1 }];

/** All are over √(g r), so a ball leaves the edge without turning about it. None reaches it on a substep. */
const SPEEDS = [1.37, 2.9, 7.3];
const radius = 0.1;

/** Where something is at time `t` that passed x = 1, at height `z` and a level `speed`, at time `left`. */
const thrown = (z, speed, left, t) => [1 + speed * (t - left), 0, z - 0.5 * g * (t - left) ** 2];

for (const [frame, open] of Object.entries(FRAMES)) {
  for (const shape of TABLES) {
    const table = { shape, position: [0, 0, -0.5], fixed: true };
    const end = (scene) => run(open(scene), 1).get("p").position;

    describe(`off a ${shape.type} table, ${frame}`, () => {
      test("a point or a ball that slides falls ½ g t²", () => {
        for (const speed of SPEEDS) {
          for (const z of [0, radius]) {
            const particles = [{ name: "p", position: [0, 0, z], velocity: [speed, 0, 0], radius: z }];
            near(end({ bodies: [table], particles }), thrown(z, speed, 1 / speed, 1), EXACT);
          }
        }
      });

      test("so does a ball or a wheel that rolls", () => {
        const wheel = { shape: { type: "cylinder", radius, length: 0.05 }, orientation: turn(X, Math.PI / 2) };
        for (const roller of [{ shape: sphere(radius) }, wheel]) {
          for (const speed of SPEEDS) {
            const motion = { velocity: [speed, 0, 0], angularVelocity: [0, speed / radius, 0] };
            const bodies = [table, { name: "p", ...roller, position: [0, 0, radius], ...motion }];
            near(end({ material: { kineticFriction: 0.5 }, bodies }), thrown(radius, speed, 1 / speed, 1), SMOOTH);
          }
        }
      });

      test("friction stops acting at the edge", () => {
        for (const speed of [2.9, 7.3]) {
          const particles = [{ name: "p", velocity: [speed, 0, 0] }];
          const slowed = Math.sqrt(speed ** 2 - 2 * 0.2 * g);
          const expected = thrown(0, slowed, (speed - slowed) / (0.2 * g), 1);
          near(end({ material: { kineticFriction: 0.2 }, bodies: [table], particles }), expected, EXACT);
        }
      });
    });
  }
}

/**
 * The spin of a smooth bar, of unit mass and moment `inertia`, once it has slid lengthwise over an edge. The edge pushes
 * along the bar's normal, at a distance s behind the centre, from s = 0 to the bar's end.
 */
function spinOfBar(speed, length, halfThickness, inertia) {
  const rate = ([s, vx, vz, tilt, spin]) => {
    const [sin, cos] = [Math.sin(tilt), Math.cos(tilt)];
    const along = vx * cos - vz * sin;
    const push = Math.max(0, g * cos - 2 * spin * along + spin ** 2 * halfThickness) / (1 + s ** 2 / inertia);
    const sliding = along - spin * halfThickness;
    return scale([sliding, push * sin, push * cos - g, spin, (push * s) / inertia], 1 / sliding);
  };
  return solve(rate, [0, speed, 0, 0, 0], length / 2, 400)[4];
}

const lying = (shape, speed, yaw = 0) => ({
  name: "p",
  shape,
  position: [-0.237, 0, 0.05],
  orientation: compose(turn(Z, yaw), turn(Y, Math.PI / 2)),
  velocity: [speed, 0, 0],
});

for (const solid of [box, hull]) {
  const table = { shape: solid(4, 4, 1), position: [-2, 0, -0.5], fixed: true };

  for (const [frame, open] of Object.entries(FRAMES)) {
    for (const bar of [box(0.1, 0.1, 0.2), { type: "cylinder", radius: 0.05, length: 0.2 }]) {
      test(`a ${bar.type} tips off a ${table.shape.type} table with the spin that the edge gives it, ${frame}`, () => {
        for (const speed of range(16).map((n) => 1.2 + 0.1 * n)) {
          const spin = spinOfBar(speed, 0.2, 0.05, moments(bar, 1)[1]);
          // The torque grows steadily for a time T. If it starts within a substep h, the trapezium rule is off by up
          // to h² / 4 T² of the total.
          const limit = (spin * (speed / 240 / 0.1) ** 2) / 4;
          near(run(open({ bodies: [table, lying(bar, speed)] }), 0.5).get("p").angularVelocity, [0, spin, 0], limit);
        }
      });
    }
  }

  test(`a brick that slides askew off a ${table.shape.type} table is not struck on the way`, () => {
    for (const yaw of range(12).map((n) => 0.2 + n / 4)) {
      const world = run(new World({ bodies: [table, lying(solid(0.1, 0.1, 0.35), 2.04, yaw)] }), 0.5);
      // Its whole weight gives 0.04 N s in a substep.
      const blows = world.takeEvents().filter(({ impulse }) => Math.hypot(...impulse) > 0.004);
      assert.deepEqual(blows, [], `at a yaw of ${yaw}`);
    }
  });
}
