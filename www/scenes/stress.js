// Large scenes, for the benchmark and the stress-test gallery. Each is built for about `count` moving things, and
// a `seed` varies it without changing its difficulty.

/** @import { BodyDef, PlaneDef, Scene, ShapeDef } from "../../pkg/kinelab.js" */

/**
 * @typedef {object} StressScene
 * @property {number} count The usual number of particles or bodies.
 * @property {(count: number, seed: number) => Scene} build Lattices round `count` to the nearest that fits.
 */

/**
 * A repeatable stream of numbers between −1 and 1 (Park and Miller's generator).
 * @param {number} seed A whole number from 1.
 */
function noise(seed) {
  let state = seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return 2 * (state / 2147483647) - 1;
  };
}

/** @type {(nx: number, ny?: number, nz?: number) => number[][]} */
const grid = (nx, ny = 1, nz = 1) =>
  Array.from({ length: nx * ny * nz }, (_, n) => [n % nx, Math.floor(n / nx) % ny, Math.floor(n / (nx * ny))]);

/** @type {(size: number) => number} */
const whole = (size) => Math.max(2, Math.round(size));

/**
 * Pairs of planes that face each other across the origin.
 * @param {number} half Half the distance between them.
 * @param {number[]} axes 0 for x, 1 for y, 2 for z.
 * @returns {PlaneDef[]}
 */
function walls(half, axes) {
  /** @type {(axis: number, length: number) => number[]} */
  const along = (axis, length) => [0, 1, 2].map((i) => (i === axis ? length : 0));
  return axes.flatMap((axis) =>
    [1, -1].map((side) => ({ point: along(axis, -side * half), normal: along(axis, side) })),
  );
}

/**
 * Each cell of a square lattice, paired with those of its neighbours that exist.
 * @param {number} side
 * @param {number[][]} offsets
 */
function neighbours(side, offsets) {
  return grid(side, side).flatMap(([i, j]) =>
    offsets.map(([di, dj]) => [i, j, i + di, j + dj]).filter(([, , u, v]) => u >= 0 && u < side && v < side),
  );
}

/** The method of the JavaScript loops that the first three scenes race, so that both sides do the same sums. */
const AS_RACED = /** @type {const} */ ({ integrator: "rk4" });

/** @type {StressScene} Particles with air drag, bouncing on a floor. */
const sparks = {
  count: 100000,
  build(count, seed) {
    const next = noise(seed);
    const particles = grid(whole(count)).map(([i]) => ({
      name: `p${i}`,
      position: [0, 0, 5],
      velocity: [5 * next(), 5 * next(), 8 * next()],
      drag: { quadratic: 0.02 },
    }));
    return { ...AS_RACED, material: { restitution: 0.9 }, planes: [{}], particles };
  },
};

/** @type {StressScene} A hanging square of particles on damped springs. */
const cloth = {
  count: 10000,
  build(count, seed) {
    const [next, side] = [noise(seed), whole(Math.sqrt(count))];
    const particles = grid(side, side).map(([i, j], n) => ({
      name: `p${n}`,
      position: [0.1 * i, 0, -0.1 * j],
      velocity: [0, j ? 0.1 * next() : 0, 0],
      mass: 0.01,
      fixed: j === 0,
    }));
    const springs = neighbours(side, [
      [1, 0],
      [0, 1],
      [1, 1],
      [-1, 1],
    ]).map(([i, j, u, v]) => ({
      a: `p${i + side * j}`,
      b: `p${u + side * v}`,
      stiffness: 300,
      damping: 0.1,
    }));
    return { ...AS_RACED, particles, springs };
  },
};

/** @type {StressScene} Masses that all attract each other, as dense at any count. */
const cluster = {
  count: 1000,
  build(count, seed) {
    const [next, reach] = [noise(seed), Math.cbrt(count)];
    const particles = grid(whole(count)).map(([i]) => ({
      name: `p${i}`,
      position: [reach * next(), reach * next(), reach * next()],
      velocity: [next(), next(), next()],
    }));
    return { ...AS_RACED, gravity: [0, 0, 0], gravitation: { G: 0.05, softening: 0.3 }, substeps: 1, particles };
  },
};

/** @type {StressScene} Elastic balls in a box. */
const gas = {
  count: 2197,
  build(count, seed) {
    const [next, side] = [noise(seed), whole(Math.cbrt(count))];
    const particles = grid(side, side, side).map((cell, i) => ({
      name: `p${i}`,
      position: cell.map((n) => n - (side - 1) / 2),
      velocity: [3 * next(), 3 * next(), 3 * next()],
      radius: 0.25,
    }));
    return { gravity: [0, 0, 0], material: { restitution: 1 }, planes: walls(side / 2, [0, 1, 2]), particles };
  },
};

/** The most rows in one pyramid. More boxes make more pyramids, so that the load on the lowest row stays the same. */
const PYRAMID_ROWS = 40;

/** @type {StressScene} Stacked boxes, kept awake. */
const pyramid = {
  count: 820,
  build(count, seed) {
    const next = noise(seed);
    const copies = Math.max(1, Math.ceil(count / ((PYRAMID_ROWS * (PYRAMID_ROWS + 1)) / 2)));
    const rows = whole((Math.sqrt((8 * count) / copies + 1) - 1) / 2);
    /** @type {BodyDef[]} */
    const bodies = grid(rows, rows, copies)
      .filter(([i, level]) => i + level < rows)
      .map(([i, level, copy], n) => ({
        name: `b${n}`,
        shape: { type: "box", size: [1, 1, 1] },
        position: [1.05 * (i + level / 2 - rows / 2) + 0.01 * next(), 4 * copy, level + 0.5],
      }));
    return { sleep: false, material: { kineticFriction: 0.6 }, planes: [{}], bodies };
  },
};

/** More bodies make the pit wider, not deeper. */
const PILE_LAYERS = 15;

/** @type {ShapeDef[]} */
const PILE_SHAPES = [
  { type: "sphere", radius: 0.4 },
  { type: "box", size: [0.7, 0.6, 0.5] },
  { type: "capsule", radius: 0.25, length: 0.5 },
];

/**
 * Spheres, boxes and capsules falling into a square pit.
 * @param {number} count
 * @param {number} seed
 * @param {number} [layers]
 * @returns {Scene}
 */
export function pit(count, seed, layers = PILE_LAYERS) {
  const [next, side] = [noise(seed), whole(Math.sqrt(count / layers))];
  const anyTurn = () => {
    const [axis, half] = [[next(), next(), next()], 1.5 * next()];
    return [...axis.map((x) => (x / Math.hypot(...axis)) * Math.sin(half)), Math.cos(half)];
  };
  const bodies = grid(side, side, layers).map(([i, j, k], n) => ({
    name: `b${n}`,
    shape: PILE_SHAPES[(i + j + k) % 3],
    position: [...[i, j].map((cell) => 1.2 * (cell - (side - 1) / 2) + 0.05 * next()), 0.7 + 1.1 * k],
    orientation: anyTurn(),
  }));
  return {
    sleep: false,
    material: { kineticFriction: 0.5 },
    planes: [{}, ...walls(0.6 * side + 0.2, [0, 1])],
    bodies,
  };
}

/** @type {StressScene} */
const pile = { count: 1500, build: pit };

/** @type {StressScene} A square of spheres on ball joints, swinging from its top row. */
const net = {
  count: 1600,
  build(count, seed) {
    const [next, side] = [noise(seed), whole(Math.sqrt(count))];
    return {
      sleep: false,
      bodies: grid(side, side).map(([i, j], n) => ({
        name: `b${n}`,
        shape: { type: "sphere", radius: 0.3 },
        position: [i, 0, -j],
        velocity: [0, j ? 0.1 * j + 0.2 * next() : 0, 0],
        fixed: j === 0,
      })),
      joints: neighbours(side, [
        [1, 0],
        [0, 1],
      ]).map(([i, j, u, v]) => ({
        type: "ball",
        a: `b${i + side * j}`,
        b: `b${u + side * v}`,
        pivot: [(i + u) / 2, 0, -(j + v) / 2],
      })),
    };
  },
};

export const STRESS_SCENES = { sparks, cloth, cluster, gas, pyramid, pile, net };
