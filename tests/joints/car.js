// A car with sprung, steered and driven wheels, which faces along x.

import { box } from "../physics/cases/staging.js";
import { turn, X, Y, Z } from "../physics/math.js";

export const CAR = { radius: 0.35, wheelbase: 2.6, track: 1.6 };
export const CORNERS = ["frontLeft", "frontRight", "rearLeft", "rearRight"];

/** The bodies, springs and joints of a car whose wheels stand at a height. */
export function car(height, tyre = { type: "cylinder", radius: CAR.radius, length: 0.2 }) {
  const axle = height + CAR.radius;
  const bodies = [{ name: "chassis", shape: box(3.6, 1.2, 0.4), mass: 1000, position: [0, 0, axle + 0.25] }];
  const [springs, joints] = [[], []];
  for (const name of CORNERS) {
    const [isFront, isLeft] = [name.startsWith("front"), name.endsWith("Left")];
    const [x, y] = [(isFront ? 0.5 : -0.5) * CAR.wheelbase, (isLeft ? 0.5 : -0.5) * CAR.track];
    const hub = { shape: { type: "sphere", radius: 0.05 }, mass: 10, momentOfInertia: 0.2, position: [x, y, axle] };
    const [strut, knuckle] = [`${name}Strut`, isFront ? `${name}Knuckle` : `${name}Strut`];
    bodies.push(
      { ...hub, name: strut },
      { name, shape: tyre, mass: 20, position: hub.position, orientation: turn(X, Math.PI / 2) },
    );
    springs.push({ a: strut, b: "chassis", anchorB: [x, y, 0.25], stiffness: 30000, damping: 3000, restLength: 0.58 });
    joints.push(
      { type: "slider", a: strut, b: "chassis", axis: Z, limits: [-0.12, 0.15] },
      { name: `${name}Drive`, type: "hinge", a: name, b: knuckle, axis: Y, motor: { speed: 0, maxEffort: 0 } },
    );
    if (!isFront) continue;
    bodies.push({ ...hub, name: knuckle });
    joints.push({
      name: `${name}Steering`,
      type: "hinge",
      a: knuckle,
      b: strut,
      axis: Z,
      motor: { target: 0, maxEffort: 2000 },
    });
  }
  return { bodies: bodies.map((body) => ({ ...body, groups: ["car"], ignores: ["car"] })), springs, joints };
}

/** Sets the wheels' speed and torque, and steers by Ackermann's rule for a path of this curvature. */
export function drive(world, { speed, torque, curvature, driven = CORNERS }) {
  for (const name of driven) world.set(`${name}Drive`, { motor: { speed: speed / CAR.radius, maxEffort: torque } });
  for (const [name, side] of [
    ["frontLeft", 0.5],
    ["frontRight", -0.5],
  ]) {
    const target = Math.atan((CAR.wheelbase * curvature) / (1 - side * CAR.track * curvature));
    world.set(`${name}Steering`, { motor: { target, maxSpeed: 2, maxEffort: 2000 } });
  }
}
