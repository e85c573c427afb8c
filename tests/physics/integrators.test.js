import { test } from "node:test";
import { World } from "../api/engine.js";
import { BRICK, box, g, WEIGHTLESS, worst } from "./cases/staging.js";
import { near, ROUNDING } from "./expect.js";
import {
  add,
  applyInertia,
  compose,
  distance,
  dot,
  moments,
  norm,
  range,
  rotate,
  scale,
  solveInertia,
  turn,
  unit,
  Z,
} from "./math.js";

const h = 1 / 60;
const plus = (a, b, factor) => add(a, scale(b, factor));

/** One step of each method for x″ = a(x, v). */
const BY_HAND = {
  euler: (a, x, v) => [plus(x, v, h), plus(v, a(x, v), h)],
  "semi-implicit"(a, x, v) {
    const next = plus(v, a(x, v), h);
    return [plus(x, next, h), next];
  },
  verlet(a, x, v) {
    const first = a(x, v);
    const next = plus(plus(x, v, h), first, (h * h) / 2);
    return [next, plus(v, add(first, a(next, plus(v, first, h))), h / 2)];
  },
  midpoint(a, x, v) {
    const [xm, vm] = [plus(x, v, h / 2), plus(v, a(x, v), h / 2)];
    return [plus(x, vm, h), plus(v, a(xm, vm), h)];
  },
  rk4(a, x, v) {
    const a1 = a(x, v);
    const v2 = plus(v, a1, h / 2);
    const a2 = a(plus(x, v, h / 2), v2);
    const v3 = plus(v, a2, h / 2);
    const a3 = a(plus(x, v2, h / 2), v3);
    const v4 = plus(v, a3, h);
    const a4 = a(plus(x, v3, h), v4);
    return [plus(x, add(v, v2, v2, v3, v3, v4), h / 6), plus(v, add(a1, a2, a2, a3, a3, a4), h / 6)];
  },
};

const MOVER = { name: "m", position: [1.5, 0.4, -0.3], velocity: [1, -2, 3], mass: 2 };
const drag = { linear: 0.3, quadratic: 0.1 };
const springs = [{ a: "m", stiffness: 30, damping: 0.7, restLength: 1 }];
const dragged = (_, v) => plus([0, 0, -g], v, -(0.3 + 0.1 * norm(v)) / 2);
const sprung = (x, v) => plus([0, 0, -g], unit(x), -(30 * (norm(x) - 1) + 0.7 * dot(v, unit(x))) / 2);

const MOTIONS = {
  "a particle with drag": [{ particles: [{ ...MOVER, drag }] }, dragged],
  "a particle on a damped spring": [{ particles: [MOVER], springs }, sprung],
  "a body with drag": [{ bodies: [{ ...MOVER, shape: BRICK, drag }] }, dragged],
  "a body on a damped spring": [{ bodies: [{ ...MOVER, shape: BRICK }], springs }, sprung],
  "a planet": [
    { ...WEIGHTLESS, gravitation: { G: 2 }, particles: [MOVER, { mass: 9, fixed: true }] },
    (x) => scale(x, -18 / norm(x) ** 3),
  ],
};

/** Takes a step with each of `integrators` in turn, beside the same by hand. */
function follow([scene, acceleration], integrators) {
  const world = new World({ ...scene, substeps: 1 });
  let [x, v] = [MOVER.position, MOVER.velocity];
  for (const integrator of integrators) {
    if (world.settings().integrator !== integrator) world.configure({ integrator });
    world.step();
    [x, v] = BY_HAND[integrator](acceleration, x, v);
    near(world.get("m").position, x, ROUNDING, "position");
    near(world.get("m").velocity, v, ROUNDING, "velocity");
  }
}

const NAMES = Object.keys(BY_HAND);

for (const [what, motion] of Object.entries(MOTIONS)) {
  for (const name of NAMES) {
    test(`${name} moves ${what} as hand arithmetic does`, () => follow(motion, Array(30).fill(name)));
  }
  test(`switching the integrator under ${what} carries nothing over`, () =>
    follow(
      motion,
      range(30).map((i) => NAMES[Math.floor(i / 2) % 5]),
    ));
}

const TOP = { name: "b", shape: BRICK, mass: 2, orientation: turn([1, 2, 3], 0.7), angularVelocity: [3, -2, 5] };
const inertia = moments(BRICK, 2);

for (const integrator of ["euler", "semi-implicit"]) {
  test(`${integrator} turns a body by q′ = q_ω q`, () => {
    const torque = [0.2, 0.5, -0.4];
    const world = new World({ integrator, substeps: 1, bodies: [{ ...TOP, torque }] });
    let [q, L] = [TOP.orientation, applyInertia(inertia, TOP.orientation, TOP.angularVelocity)];
    for (let step = 0; step < 20; step++) {
      const next = plus(L, torque, h);
      const omega = solveInertia(inertia, q, integrator === "euler" ? L : next);
      [q, L] = [compose(turn(omega, norm(omega) * h), q), next];
      world.step();
      near(world.get("b").orientation, q, ROUNDING, "orientation");
      near(world.get("b").angularMomentum, L, ROUNDING, "angular momentum");
    }
  });
}

for (const [integrator, order] of Object.entries({ euler: 1, "semi-implicit": 1, verlet: 2, midpoint: 2, rk4: 4 })) {
  test(`${integrator} follows a precessing body to order ${order}`, () => {
    const [shape, angularVelocity] = [box(1, 1, 0.3), [2, 0, 5]];
    const I = moments(shape, 1);
    const L = [2 * I[0], 0, 5 * I[2]];
    const miss = (substeps) => {
      const world = new World({ integrator, substeps, bodies: [{ name: "b", shape, angularVelocity }] });
      const axis = (t) => rotate(turn(L, (norm(L) / I[0]) * t), Z);
      return worst(world, 0.5, (t) => distance(rotate(world.get("b").orientation, Z), axis(t)));
    };
    near(Math.log2(miss(4) / miss(8)), order, 0.1, "order");
  });
}
