// A car that is driven from code.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { near } from "../physics/expect.js";
import { norm, range, rotate, Z } from "../physics/math.js";
import { CAR, CORNERS, car, drive } from "./car.js";

const material = { staticFriction: 1, kineticFriction: 0.8 };

function driven(world, steps, controls) {
  for (const _ of range(steps)) {
    drive(world, controls);
    world.step();
  }
  return world.get("chassis");
}

test("a car speeds up at the torque over its mass and its wheels' inertia, and turns on Ackermann's circle", () => {
  const world = new World({ ...car(0), planes: [{}], material });
  const controls = { speed: 5, torque: 400, curvature: 0 };
  const [early, late] = [30, 30].map((steps) => driven(world, steps, controls).velocity[0]);
  // Each wheel is a disc, and adds half its mass again.
  const acceleration = (4 * 400) / CAR.radius / (1000 + 6 * 10 + 4 * 20 * 1.5);
  near((late - early) / 0.5, acceleration, 0.01 * acceleration, "acceleration");

  const { angularVelocity } = driven(world, 60, { ...controls, torque: 20, curvature: 0.1 });
  const [left, right] = ["rearLeft", "rearRight"].map((name) => norm(world.get(name).velocity));
  near(angularVelocity[2] / (0.5 * (left + right)), 0.1, 0.003, "curvature");
});

test("a car that spins its wheels over hills stays upright, on its wheels and above the ground, and stops", () => {
  const heightAt = (x, y) => 0.5 * Math.sin(x / 6) * Math.sin(y / 7);
  const heights = range(33).map((row) => range(33).map((column) => heightAt(2 * column - 32, 2 * row - 32)));
  const scene = car(0.05);
  scene.bodies.push({ fixed: true, shape: { type: "heightfield", heights, size: [64, 64] } });
  const world = new World({ ...scene, material });
  for (const speed of [8, 8, 8, 8, 0, 0, 0]) {
    const { orientation } = driven(world, 30, { speed, torque: 3000, curvature: 0.08 });
    assert.ok(rotate(orientation, Z)[2] > 0.97);
    // The grid's flat triangles are up to 1.2 cm from the smooth hills.
    for (const [x, y, z] of CORNERS.map((name) => world.get(name).position)) {
      near(z - heightAt(x, y), CAR.radius, 0.04, "a wheel's height");
    }
  }
  const { position, velocity } = world.get("chassis");
  assert.ok(norm(position) > 10 && norm(velocity) < 0.1, `it is at ${position}, moving at ${velocity}`);
});
