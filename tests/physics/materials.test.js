import { test } from "node:test";
import { World } from "../api/engine.js";
import { g, run, WEIGHTLESS } from "./cases/staging.js";
import { EXACT, near } from "./expect.js";
import { Y } from "./math.js";

/** A ball and a floor with these materials, and the scene's own settings. */
function meeting({ ball = {}, floor = {}, ...settings }, fields) {
  const particles = [{ name: "p", material: ball, ...fields }];
  return new World({ ...settings, planes: [{ name: "floor", material: floor }], particles });
}

const MEASURES = {
  restitution: (sides) =>
    run(meeting({ ...sides, ...WEIGHTLESS }, { position: [0, 0, 0.11], velocity: [0, 0, -1] }), 0.3).get("p")
      .velocity[2],
  tangentLoss: (sides) =>
    1 -
    run(
      meeting(
        { ...sides, ...WEIGHTLESS, material: { ...sides.material, restitution: 1 } },
        { position: [0, 0, 0.11], velocity: [1, 0, -1] },
      ),
      0.3,
    ).get("p").velocity[0],
  kineticFriction: (sides) => (20 - run(meeting(sides, { velocity: [20, 0, 0] }), 1).get("p").velocity[0]) / g,
};

for (const [key, measure] of Object.entries(MEASURES)) {
  const of = (value) => ({ [key]: value });
  const pair = (a, b) => ({ ball: of(0.9), floor: of(0.4), materialPairs: [{ a, b, ...of(0.15) }] });
  const RULES = {
    "is zero when nothing states it": [{}, 0],
    "is the scene's when neither side states it": [{ material: of(0.7) }, 0.7],
    "is the ball's when only it states it": [{ material: of(0.7), ball: of(0.2) }, 0.2],
    "is the floor's when only it states it": [{ material: of(0.7), floor: of(0.3) }, 0.3],
    "is the geometric mean when both do": [{ material: of(0.7), ball: of(0.9), floor: of(0.4) }, 0.6],
    "is zero when one side states zero": [{ material: of(0.7), ball: of(0), floor: of(0.4) }, 0],
    "is the pair's ahead of all else": [pair("p", "floor"), 0.15],
    "is the pair's in either order": [pair("floor", "p"), 0.15],
  };
  for (const [rule, [sides, expected]] of Object.entries(RULES)) {
    test(`${key} ${rule}`, () => near(measure(sides), expected, EXACT));
  }
}

test("one friction coefficient stands for both before the sides are combined", () => {
  const sides = { ball: { staticFriction: 0.9 }, floor: { staticFriction: 0.4, kineticFriction: 0.1 } };
  const speed = (push) => run(meeting(sides, { force: [push * g, 0, 0] }), 1).get("p").velocity[0];
  near(speed(0.59), 0, EXACT, "below μs = 0.6");
  near(speed(0.61), (0.61 - 0.3) * g, EXACT, "against μk = 0.3");
});

test("a pair leaves the values that it does not state to the usual rules", () => {
  const materialPairs = [{ a: "p", b: "floor", restitution: 0.5 }];
  near(MEASURES.kineticFriction({ floor: { kineticFriction: 0.3 }, materialPairs }), 0.3, EXACT);
});

test("a pair concerns no other contact", () => {
  const world = meeting(
    { material: { kineticFriction: 0.3 }, materialPairs: [{ a: "p", b: "floor", kineticFriction: 0 }] },
    { velocity: [5, 0, 0] },
  );
  const other = world.addParticle({ position: Y, velocity: [5, 0, 0] });
  run(world, 1);
  near(world.get("p").velocity[0], 5, EXACT);
  near(world.get(other).velocity[0], 5 - 0.3 * g, EXACT);
});

test("a changed material acts at once on a lasting contact", () => {
  const world = run(meeting({}, { velocity: [5, 0, 0] }), 1);
  world.set("floor", { material: { kineticFriction: 0.2 } });
  near(run(world, 1).get("p").velocity[0], 5 - 0.2 * g, EXACT);
});
