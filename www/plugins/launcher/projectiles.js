// What the launcher can throw.

import { scale } from "../../core/vector.js";

/** @import { Vec3 } from "../../core/vector.js" */

/** @type {Vec3[]} Opposite points pair up, so the centre of mass is the origin. */
const ROCK = [
  [1.2, 0.1, 0.2],
  [0.5, 0.8, 0.5],
  [0.6, -0.7, 0.6],
  [-0.3, 0.1, 1],
  [0.6, 0.6, -0.7],
  [-0.2, 1, 0],
];

/** A quarter turn about x, which lays a shape's own z axis along the line of sight. */
export const ACROSS = /** @type {[number, number, number, number]} */ ([Math.SQRT1_2, 0, 0, Math.SQRT1_2]);

/**
 * Each body, about as large as a ball of radius `r` and with its centre of mass at its origin, where the arc starts.
 * @satisfies {Record<string, (r: number, mass: number) => Parameters<import("../../core/session.js").World["addBody"]>[0]>}
 */
export const BODIES = {
  sphere: (r, mass) => ({ mass, shape: { type: "sphere", radius: r } }),
  box: (r, mass) => ({ mass, shape: { type: "box", size: [1.8 * r, 1.8 * r, 1.8 * r] } }),
  capsule: (r, mass) => ({ mass, shape: { type: "capsule", radius: 0.65 * r, length: 1.7 * r } }),
  cylinder: (r, mass) => ({ mass, orientation: ACROSS, shape: { type: "cylinder", radius: r, length: 1.6 * r } }),
  hull: (r, mass) => ({ mass, shape: { type: "hull", points: ROCK.flatMap((p) => [scale(p, r), scale(p, -r)]) } }),
  // The head has three times the handle's volume, and is a third as far from the origin.
  compound: (r, mass) => ({
    mass,
    shape: {
      type: "compound",
      parts: [
        { shape: { type: "box", size: [1.8 * r, 0.8 * r, 0.8 * r] }, position: [0, 0, 0.4 * r] },
        { shape: { type: "box", size: [0.4 * r, 0.4 * r, 2.4 * r] }, position: [0, 0, -1.2 * r] },
      ],
    },
  }),
  points: (r, mass) => ({
    shape: {
      type: "points",
      points: [-r, r].map((z) => ({ position: [0, 0, z], mass: mass / 2, radius: 0.6 * r })),
    },
  }),
};

/** @typedef {(typeof import("../../document/stage.js").PROJECTILES)[number]} Kind */

/** @type {Partial<Record<Kind, number>>} How far below its centre of mass each starts, in radii, if not 1. */
const DEPTHS = { box: 0.9, capsule: 1.5, compound: 2.4, points: 1.6 };

/**
 * How far below its centre of mass a projectile reaches, which is where it meets a floor.
 * @param {Kind} kind
 * @param {number} radius
 */
export const depthOf = (kind, radius) => radius * (DEPTHS[kind] ?? 1);

/**
 * Adds a projectile, and returns its id.
 * @param {import("../../core/session.js").World} world
 * @param {Kind} kind
 * @param {{ position: Vec3, velocity: Vec3, radius: number, mass: number }} state
 */
export function addProjectile(world, kind, { position, velocity, radius, mass }) {
  if (kind === "particle") return world.addParticle({ position, velocity, radius, mass });
  return world.addBody({ ...BODIES[kind](radius, mass), position, velocity });
}
