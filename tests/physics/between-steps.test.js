// A body is drawn between its last two steps, whatever has been added or removed around it.

import { test } from "node:test";
import { World } from "../api/engine.js";
import { run, sphere, WEIGHTLESS } from "./cases/staging.js";
import { near, SMOOTH } from "./expect.js";
import { scale, turn, Z } from "./math.js";

const SPIN = 2;
const point = (name, x) => ({ name, position: [x, 0, 0] });
const ball = (name, x) => ({ ...point(name, x), shape: sphere(0.1), angularVelocity: scale(Z, SPIN) });

const edits = {
  "no edit": () => {},
  "a particle is removed": (world) => world.remove("p"),
  "all before it are removed": (world) => {
    for (const name of ["a", "p", "q"]) world.remove(name);
  },
  "a particle is added": (world) => world.addParticle(point("r", 4)),
  "a body is added": (world) => world.addBody(ball("c", 4)),
};

for (const [name, edit] of Object.entries(edits)) {
  test(`a body has turned by ω (t − h) at the start of its last step, after ${name}`, () => {
    const [particles, bodies] = [
      [point("p", 0), point("q", 1)],
      [ball("a", 2), ball("b", 3)],
    ];
    const world = new World({ ...WEIGHTLESS, particles, bodies });
    edit(world);
    run(world, 1);
    const turns = world.orientations(undefined, 0);
    const at = 4 * world.ids().indexOf(world.get("b").id);
    near([...turns.subarray(at, at + 4)], turn(Z, SPIN * (1 - 1 / 60)), SMOOTH);
  });
}
