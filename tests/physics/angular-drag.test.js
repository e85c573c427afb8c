// Drag on rotation: I dω/dt = τ − (b + c |ω|) ω.

import assert from "node:assert/strict";
import { test } from "node:test";
import { World } from "../api/engine.js";
import { g, run, slope, sphere, WEIGHTLESS, worst } from "./cases/staging.js";
import { atMost, CROWD, EXACT, near, SMOOTH } from "./expect.js";
import { FRAMES } from "./frames.js";
import { add, dot, range, scale, Z } from "./math.js";

const [R, MASS, SPIN] = [0.5, 4, 12];
const I = 0.4 * MASS * R * R;
const ball = (angularDrag, more) => ({
  name: "it",
  shape: sphere(R),
  mass: MASS,
  angularVelocity: [0, 0, SPIN],
  angularDrag,
  ...more,
});
const spinning = (...args) => ({ ...WEIGHTLESS, bodies: [ball(...args)] });
const spinOf = (world, name = "it") => world.get(name).angularVelocity[2];

for (const [frame, open] of Object.entries(FRAMES)) {
  test(`linear drag makes a spin die as e^(−b t / I), ${frame}`, () => {
    const world = open(spinning({ linear: 0.3 }));
    near(world.forces("it").find(({ kind }) => kind === "angularDrag").torque, [0, 0, -0.3 * SPIN], EXACT);
    atMost(
      worst(world, 2, (t) => spinOf(world) - SPIN * Math.exp((-0.3 * t) / I)),
      SMOOTH,
    );
  });

  test(`quadratic drag on a hinged wheel gives ω₀ / (1 + c ω₀ t / I), ${frame}`, () => {
    const world = open({ bodies: [ball({ quadratic: 0.05 })], joints: [{ type: "hinge", a: "it", axis: Z }] });
    atMost(
      worst(world, 2, (t) => spinOf(world) - SPIN / (1 + (0.05 * SPIN * t) / I)),
      SMOOTH,
    );
  });
}

test("the energy that it takes is in the ledger, and is its work", () => {
  const measures = [{ name: "taken", value: "work(it, angularDrag)" }];
  const world = run(new World({ ...spinning({ linear: 0.1, quadratic: 0.05 }), measures }), 2);
  const lost = 0.5 * I * (SPIN ** 2 - spinOf(world) ** 2);
  near(world.totals().dissipated, lost, SMOOTH * lost);
  near(world.measure("taken"), -lost, SMOOTH * lost);
});

test("a live coefficient b = k t gives e^(−k t² / 2 I), and survives saving", () => {
  const world = run(new World(spinning({ linear: "0.4 N*m * t" })), 1);
  near(spinOf(run(new World(world.toScene()), 1)), SPIN * Math.exp((-0.4 * 4) / (2 * I)), SMOOTH);
  assert.throws(() => world.set("it", { angularDrag: { linear: "2 kg/s" } }), /angularDrag.linear/);
  assert.throws(() => world.set("it", { angularDrag: { quadratic: -1 } }), /angularDrag.quadratic/);
  world.set("it", { angularDrag: {} });
  const before = spinOf(world);
  near(spinOf(run(world, 1)), before, EXACT);
  assert.equal("angularDrag" in world.toScene().bodies[0], false);
});

test("drag that stops a spin in a nanosecond is followed, to the terminal spin under a torque", () => {
  for (const [drag, terminal] of [
    [{ linear: 1e9 * I }, 2e-3 / I],
    [{ quadratic: 1e10 }, Math.sqrt(2e6 / 1e10)],
  ]) {
    const world = run(new World(spinning(drag, { torque: [0, 0, 2e6] })), 1);
    near(spinOf(world), terminal, SMOOTH * terminal);
  }
});

test("a named method warns of it", () => {
  const world = new World({ ...spinning({ linear: 1e3 }), integrator: "rk4" });
  assert.deepEqual(
    world.stats().warnings.map(({ kind }) => kind),
    ["strongDrag"],
  );
});

/** Balls side by side, which roll down a slope and reach the speed m g R² sin θ / b. */
function downhill(count, linear, settings) {
  const { normal, downhill } = slope(0.2);
  const each = (i) =>
    ball(
      { linear },
      { name: `b${i}`, angularVelocity: [0, 0, 0], position: add(scale(normal, R), [0, 2.01 * R * i, 0]) },
    );
  const world = run(
    new World({ material: { staticFriction: 1 }, planes: [{ normal }], bodies: range(count).map(each), ...settings }),
    1,
  );
  const terminal = (MASS * g * R * R * Math.sin(0.2)) / linear;
  const expected = terminal * (1 - Math.exp(-linear / (I + MASS * R * R)));
  return { tier: world.stats().tier, speed: dot(world.get("b0").velocity, downhill), expected };
}

test("a ball that rolls downhill against it nears its terminal speed, in both tiers", () => {
  for (const linear of [2, 20]) {
    const [one, many] = [downhill(1, linear), downhill(300, linear)];
    assert.deepEqual([one.tier, many.tier], ["exact", "crowd"]);
    near(one.speed, one.expected, 1e-4 * one.expected);
    near(many.speed, many.expected, CROWD * many.expected);
  }
});

test("a lone ball has its terminal speed at any stiffness, whichever tier that takes", () => {
  for (const linear of [2e3, 2e4, 5e4, 2e5, 1e6]) {
    const { speed, expected } = downhill(1, linear, { sleep: false });
    near(speed, expected, CROWD * expected, `under ${linear} N m s`);
  }
});

test("a stiff drag on rolling balls is stable, and leaves them all but still", () => {
  for (const count of [1, 300]) {
    const { speed, expected } = downhill(count, 1e7);
    near(speed, expected, SMOOTH);
  }
});
