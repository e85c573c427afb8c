// Bodies that touch nothing.

import {
  add,
  applyInertia,
  cross,
  distance,
  dot,
  moments,
  norm,
  rotate,
  scale,
  solveInertia,
  sub,
  times,
  turn,
  X,
  Y,
  Z,
} from "../math.js";
import { BRICK, box, WEIGHTLESS, worst } from "./staging.js";

export default {
  // CM = Σ m s / M, I = Σ m (|r|² 1 − r rᵀ), with r in world axes.
  "inertia-from-points": {
    fact: "point masses have I = Σ m (r² 1 − r rᵀ)",
    other: { orientation: turn([-2, 1, 0.5], 2.1) },
    limit: 1e-12,
    error(start, { orientation = turn([1, 2, 3], 0.7) }) {
      const points = [
        [1, 0, 0, 1],
        [0, 2, 0, 2],
        [0, 0, 1, 3],
        [-1, -1, 2, 0.5],
      ].map((p) => ({ position: p.slice(0, 3), mass: p[3] }));
      const body = start({
        bodies: [{ name: "b", shape: { type: "points", points }, position: [3, 0, 1], orientation }],
      }).get("b");
      const places = points.map((p) => add([3, 0, 1], rotate(orientation, p.position)));
      const centre = scale(add(...places.map((s, i) => scale(s, points[i].mass))), 1 / 6.5);
      const row = (axis) =>
        add(
          ...places.map((s, i) => {
            const r = sub(s, centre);
            return scale(sub(scale(axis, dot(r, r)), scale(r, dot(r, axis))), points[i].mass);
          }),
        );
      return Math.max(
        distance(body.centerOfMass, centre),
        ...[X, Y, Z].map((axis, i) => distance(body.worldInertia[i], row(axis))),
      );
    },
  },

  // v = J / m in full, and ω = R I₀⁻¹ Rᵀ (r × J).
  "off-centre-impulse": {
    fact: "an off-centre impulse gives v = J / m and ω = I⁻¹ (r × J)",
    other: { orientation: turn([3, -1, 1], 1.9), impulse: [-2, 0.5, 1], point: [-0.2, 0.25, 0.05] },
    limit: 1e-12,
    error(start, { orientation = turn([1, 2, 3], 0.7), impulse = [0.3, -1, 2], point = [0.4, 0.1, 0.1] }) {
      const world = start({ ...WEIGHTLESS, bodies: [{ name: "b", shape: BRICK, mass: 2, orientation }] });
      world.applyImpulse("b", impulse, point);
      const omega = solveInertia(moments(BRICK, 2), orientation, cross(point, impulse));
      const { velocity, angularVelocity } = world.get("b");
      return distance(scale(velocity, 2), impulse) / norm(impulse) + distance(angularVelocity, omega) / norm(omega);
    },
  },

  "constant-torque": {
    fact: "a steady torque turns a body by ½ α t²",
    other: { torque: -0.25 },
    limit: 1e-7,
    error(start, { torque = 0.4 }) {
      const world = start({ ...WEIGHTLESS, bodies: [{ name: "b", shape: BRICK, mass: 2, torque: [0, 0, torque] }] });
      const alpha = torque / moments(BRICK, 2)[2];
      return worst(world, 3, (t) =>
        distance(rotate(world.get("b").orientation, X), rotate(turn(Z, (alpha * t * t) / 2), X)),
      );
    },
  },

  // The axis of a symmetric body circles L at |L| / I₁.
  "free-precession": {
    fact: "a symmetric body precesses at |L| / I₁",
    other: { angularVelocity: [1, -1.5, 4] },
    limit: 1e-6,
    error(start, { angularVelocity = [2, 0, 5] }) {
      const shape = box(1, 1, 0.3);
      const world = start({ ...WEIGHTLESS, bodies: [{ name: "b", shape, angularVelocity }] });
      const inertia = moments(shape, 1);
      const L = times(inertia, angularVelocity);
      return worst(world, 5, (t) =>
        distance(rotate(world.get("b").orientation, Z), rotate(turn(L, (norm(L) / inertia[0]) * t), Z)),
      );
    },
  },

  // It tumbles, and keeps its angular momentum and energy.
  "intermediate-axis": {
    fact: "a spin about the middle axis tumbles and keeps L and energy",
    other: { angularVelocity: [0.02, 5, 0.03] },
    limit: 1e-6,
    error(start, { angularVelocity = [0.05, 6, 0] }) {
      const world = start({ ...WEIGHTLESS, bodies: [{ name: "b", shape: BRICK, angularVelocity }] });
      const inertia = moments(BRICK, 1);
      const L0 = times(inertia, angularVelocity);
      let flipped = false;
      const drift = worst(world, 30, () => {
        const b = world.get("b");
        const L = applyInertia(inertia, b.orientation, b.angularVelocity);
        flipped ||= rotate(b.orientation, Y)[1] < -0.9;
        return distance(L, L0) / norm(L0) + Math.abs(dot(L, b.angularVelocity) / dot(L0, angularVelocity) - 1);
      });
      return flipped ? drift : 1;
    },
  },
};
