import { test } from "node:test";
import { World } from "../api/engine.js";
import { onFloor, wall } from "./arrangements.js";
import { BRICK, g, run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { atLeast, CROWD, EXACT, near, SECOND_ORDER, SMOOTH } from "./expect.js";
import { range, X, Y, Z, ZERO } from "./math.js";

const balance = ({ energy, dissipated, work }) => energy + dissipated - work;
const rough = { staticFriction: 0.5, kineticFriction: 0.3 };
const wheel = { name: "b", shape: { type: "cylinder", radius: 0.5, length: 0.2 }, mass: 8 };
const thrown = { name: "b", shape: BRICK, position: [0, 0, 1], velocity: [2, 0, 0], angularVelocity: [3, 1, 2] };

/** Each is run for 2 s, with the heat and the work that it should have made by then where those have a closed form. */
const SCENES = {
  "linear drag": {
    scene: { ...WEIGHTLESS, particles: [{ mass: 2, velocity: [3, 0, 0], drag: { linear: 1 } }] },
    dissipated: 9 * (1 - Math.exp(-2)),
    work: 0,
  },
  "quadratic drag": {
    scene: { ...WEIGHTLESS, bodies: [{ shape: BRICK, velocity: [4, 0, 0], drag: { quadratic: 0.25 } }] },
    dissipated: 8 * (1 - 1 / 9),
    work: 0,
  },
  "a critically damped spring": {
    scene: {
      ...WEIGHTLESS,
      particles: [{ name: "p", position: [3, 0, 0] }],
      springs: [{ a: "p", stiffness: 4, damping: 4, restLength: 2 }],
    },
    dissipated: 2 - (2 * 25 + 64 / 2) * Math.exp(-8),
    work: 0,
  },
  "a slide to rest": { scene: onFloor(rough, { velocity: [3, 4, 0] }), dissipated: 12.5, work: 0 },
  "a push against friction": {
    scene: onFloor(rough, { force: [6, 0, 0] }),
    dissipated: 0.3 * g * 2 * (6 - 0.3 * g),
    work: 6 * 2 * (6 - 0.3 * g),
  },
  "bounces to rest": { scene: onFloor({ restitution: 0.5 }, { position: [0, 0, 1.1] }), dissipated: g, work: 0 },
  "a slide that becomes a roll": {
    scene: {
      material: rough,
      planes: [{}],
      bodies: [{ shape: sphere(0.3), position: [0, 0, 0.3], velocity: [7, 0, 0] }],
    },
    dissipated: 7,
    work: 0,
  },
  "a rope going taut": {
    scene: { particles: [{ name: "p", position: [0, 0, -0.5] }], joints: [{ type: "rope", a: "p", length: 2 }] },
    dissipated: 1.5 * g,
    work: 0,
  },
  "a steady torque": { scene: { ...WEIGHTLESS, bodies: [{ ...wheel, torque: [0, 0, 3] }] }, dissipated: 0, work: 18 },
  "a motor spinning up a wheel": {
    scene: {
      bodies: [wheel],
      joints: [{ type: "hinge", a: "b", pivot: ZERO, axis: Z, motor: { speed: 4, maxEffort: 3 } }],
    },
    dissipated: 0,
    work: 8,
  },
  "a motor lifting a load": {
    scene: {
      bodies: [{ ...wheel, velocity: [0, 0, 0.5] }],
      joints: [{ type: "slider", a: "b", pivot: ZERO, axis: Z, motor: { speed: 0.5, maxEffort: 200 } }],
    },
    dissipated: 0,
    work: 8 * g,
  },
  "a brick tumbling on a rough floor": {
    scene: { material: { ...rough, restitution: 0.5 }, planes: [{}], bodies: [thrown] },
    work: 0,
    limit: SECOND_ORDER,
  },
  "a body on a damped spring, with a thruster": {
    scene: {
      bodies: [thrown],
      springs: [
        { a: "b", anchorA: [0.5, 0.3, 0], anchorB: [0, 0, 3], stiffness: 20, damping: 0.5, dampingMode: "full" },
      ],
      forces: [{ on: "b", force: [1, 0, 0], point: [0, 0.1, 0], frame: "body" }],
    },
  },
  "softened gravitation": {
    scene: {
      ...WEIGHTLESS,
      gravitation: { G: 1, softening: 0.5 },
      particles: [X, Y, Z].map((position, i) => ({ position, mass: i + 1 })),
    },
    dissipated: 0,
    work: 0,
  },
  "a wall falling in the crowd tier": {
    scene: {
      material: rough,
      planes: [{}],
      bodies: wall().map((b) => ({ ...b, velocity: [0, 2 * b.position[2], 0] })),
    },
    work: 0,
    limit: CROWD,
  },
};

for (const [name, { scene, limit = SMOOTH, ...expected }] of Object.entries(SCENES)) {
  test(`the ledger balances through ${name}`, () => {
    const world = new World(scene);
    const history = [world.totals(), ...range(120).map(() => run(world, 1 / 60).totals())];
    const tolerance = limit * Math.max(...history.map((totals) => Math.max(totals.kinetic, totals.dissipated)));
    history.forEach((totals, step) => {
      near(balance(totals), balance(history[0]), tolerance, `balance at step ${step}`);
      if (step > 0) atLeast(totals.dissipated, history[step - 1].dissipated - tolerance, `heat at step ${step}`);
    });
    for (const [key, value] of Object.entries(expected)) near(history[120][key], value, tolerance, key);
  });
}

test("energies and momenta are the sums of their formulas", () => {
  const body = { shape: sphere(0.5), mass: 5, position: [0, 3, 6], velocity: [1, 0, 0], angularVelocity: [0, 0, 4] };
  const totals = new World({
    gravitation: { G: 0.1 },
    particles: [{ name: "p", mass: 2, position: [0, 0, 2], velocity: [0, 3, 0] }],
    bodies: [body],
    springs: [{ a: "p", stiffness: 8, restLength: 1.5 }],
  }).totals();
  near(totals.kinetic, 9 + 2.5 + 4, EXACT, "kinetic");
  near(totals.potential, (4 + 30) * g + 1 - 0.2, EXACT, "potential");
  near(totals.energy, totals.kinetic + totals.potential, EXACT, "energy");
  near(totals.momentum, [5, 6, 0], EXACT, "momentum");
  near(totals.angularMomentum, [-12, 30, -15 + 2], EXACT, "angular momentum");
});

test("an impulse counts as work", () => {
  const world = new World({ particles: [{ name: "p", mass: 2, velocity: X }] });
  world.applyImpulse("p", [4, 0, 0]);
  near(world.totals().work, 9 - 1, EXACT);
});
