// Races of jointed bodies. Each rival takes as many shorter steps as it needs to be right.

import { box, g } from "../tests/physics/cases/staging.js";
import {
  add,
  applyInertia,
  distance,
  dot,
  moments,
  random,
  range,
  rotate,
  scale,
  turn,
  X,
  Y,
  Z,
} from "../tests/physics/math.js";
import { mean } from "./timing.js";

/** Joins each body to the one before, and the first to the world. */
const inSeries = (count, joint) =>
  range(count).map((i) => ({ a: `b${i}`, ...(i > 0 && { b: `b${i - 1}` }), ...joint(i) }));

/** Bars on hinges whose axes alternate, which swing in space because gravity is aslant. */
function arm(count, seed) {
  const links = Math.max(1, Math.round(count));
  return {
    gravity: [2 + 0.1 * random(seed)(), 1, -g],
    bodies: range(links).map((i) => ({ name: `b${i}`, shape: box(0.1, 0.1, 0.3), position: [0, 0, -0.5 * i - 0.25] })),
    joints: inSeries(links, (i) => ({ type: "hinge", pivot: [0, 0, -0.5 * i], axis: i % 2 ? X : Y })),
  };
}

/** A link's length between its hinges in metres, its shape, and its mass in kilograms. */
const LINK = { length: 0.1, shape: box(0.02, 0.02, 0.08), mass: 0.1 };

/** A chain that is let go straight, about half a radian from the vertical. */
function chain(count, seed) {
  const [links, orientation] = [Math.max(1, Math.round(count)), turn(Y, 0.5 + 0.02 * random(seed)())];
  const along = (lengths) => rotate(orientation, scale(Z, -LINK.length * lengths));
  const { shape, mass } = LINK;
  return {
    bodies: range(links).map((i) => ({ name: `b${i}`, shape, mass, orientation, position: along(i + 0.5) })),
    joints: inSeries(links, (i) => ({ type: "hinge", pivot: along(i), axis: Y })),
  };
}

/** The race is at equal accuracy: kinelab is within this by default. To be within 1e-5 m, MuJoCo needs only one step. */
const ARM_ERROR = 1e-8;

function armFault(world, { bodies }, reference) {
  const gap = mean(bodies.map(({ name }) => distance(world.get(name).position, reference.get(name).position)));
  return !(gap <= ARM_ERROR) && `on average ${gap.toPrecision(2)} m from the reference`;
}

/** The links stay within 1% of their length of each other, and the swing keeps its energy to 1%. */
function chainFault(world, { bodies }) {
  const links = bodies.map(({ name }) => world.get(name));
  const end = ({ position, orientation }, side) =>
    add(position, rotate(orientation, scale(Z, (side * LINK.length) / 2)));
  const gap = Math.max(...links.map((link, i) => distance(end(link, 1), i > 0 ? end(links[i - 1], -1) : [0, 0, 0])));
  if (!(gap <= 0.01 * LINK.length))
    return Number.isFinite(gap) ? `a joint opened by ${gap.toPrecision(2)} m` : "it blew up";
  const inertia = moments(LINK.shape, LINK.mass);
  const lifted = ({ position }, i) => LINK.mass * g * (position[2] + LINK.length * (i + 0.5));
  const moving = ({ velocity, angularVelocity, orientation }) =>
    (LINK.mass * dot(velocity, velocity) + dot(angularVelocity, applyInertia(inertia, orientation, angularVelocity))) /
    2;
  const change = (mean(links.map(lifted)) + mean(links.map(moving))) / mean(bodies.map(lifted)) - 1;
  return !(Math.abs(change) <= 0.01) && `the swing's energy changed by ${(100 * change).toPrecision(2)}%`;
}

export const LINKAGES = { arm: { count: 12, build: arm }, chain: { count: 200, build: chain } };

/** A `reference` is the engine and the number of steps for each of ours whose outcome `fault` takes as true. */
export const LINKAGE_RACES = {
  arm: { rivals: ["mujoco"], target: 1, refines: true, reference: ["mujoco", 32], fault: armFault },
  chain: { rivals: ["rapier", "jolt", "havok", "mujoco"], target: 1, refines: true, fault: chainFault },
};
