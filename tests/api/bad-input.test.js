import assert from "node:assert/strict";
import { test } from "node:test";
import { angleForHeight, anglesForRange, everything, flight, run, Search, solve, solveAll, World } from "./engine.js";

const isRefusal = (error) => error.constructor === Error && typeof error.path === "string";

function awkwardValues() {
  const cycle = {};
  cycle.self = cycle;
  const { proxy, revoke } = Proxy.revocable({}, {});
  revoke();
  const throwing = {
    get mass() {
      throw new Error("boom");
    },
  };
  const numbers = [Number.NaN, Infinity, -Infinity, -1, 1e300];
  const lists = [[1, 2], [Number.NaN, 0, 0], [1, {}, 3], Array(3), Array(2 ** 32 - 1), new BigInt64Array(3)];
  const others = [true, "nobody", 1n, Symbol(), () => {}, new Map(), Promise.resolve(), { nonsense: 1 }];
  return [...numbers, ...lists, ...others, cycle, proxy, throwing, new DataView(new ArrayBuffer(8))];
}

test("every argument of every call refuses every wrong value, and the world stays as it was", () => {
  const world = run(new World(everything()), 3);
  const before = world.snapshot();
  const zero = [0, 0, 0];
  const calls = {
    ...Object.fromEntries(["Plane", "Particle", "Body", "Spring", "Joint", "Force"].map((k) => [`add${k}`, [{}]])),
    remove: ["ball"],
    get: ["ball"],
    set: ["ball", {}],
    configure: [{}],
    step: [0],
    setForce: ["ball", zero],
    applyImpulse: ["ball", zero, zero],
    velocityAt: ["ball", zero],
    forces: ["ball"],
    ids: [undefined],
    positions: [undefined, 1],
    velocities: [undefined],
    orientations: [undefined, 1],
    restore: [before],
  };
  for (const [index, value] of awkwardValues().entries()) {
    for (const [name, args] of Object.entries(calls)) {
      for (const place of args.keys()) {
        assert.throws(() => world[name](...args.with(place, value)), isRefusal, `${name}, ${place}, value ${index}`);
      }
    }
    if (!Number.isFinite(value)) assert.throws(() => world.advance(value), isRefusal);
    if (value !== "nobody") assert.throws(() => world.find(value), isRefusal);
    for (const make of [
      flight,
      solve,
      solveAll,
      (v) => angleForHeight(9, v),
      (v) => anglesForRange(v, 1),
      (v) => new World(v),
      (v) => new Search(v),
    ]) {
      assert.throws(() => make(value), isRefusal, `value ${index}`);
    }
    assert.throws(() => new World({ particles: [{ mass: value }] }), /^Error: particles\[0\]\.mass/);
  }
  assert.deepEqual(world.snapshot(), before);
});

test("an error names the path, the value and what was expected", () => {
  const world = new World({ particles: [{ name: "p" }] });
  for (const [call, message] of [
    [() => new World({ particles: [{}, {}, {}, { mass: -1 }] }), "particles[3].mass: -1 is not a positive number"],
    [() => world.addParticle({ velocity: [0, Number.NaN, 0] }), "particle.velocity[1]: NaN is not a finite number"],
    [() => world.set("p", { mass: -Infinity }), "particle.mass: -Infinity is not a finite number"],
    [() => world.setForce("p"), "force: undefined is not a list of 3 numbers, [x, y, z]"],
    [() => world.step("1"), 'dt: "1" is not a number'],
    [() => world.get("q"), 'ref: "q" is not the name of anything in this world'],
    [() => world.configure({ view: { draw() {} } }), "view.draw: a function cannot be saved as JSON"],
    [() => new World({ bodies: Array(100_001) }), "bodies: 100001 bodies are more than the limit of 100000"],
  ]) {
    assert.throws(call, { message, path: message.split(":")[0] });
  }
  assert.throws(() => world.configure({ gravty: [0, 0, 0] }), /gravty: unknown key; did you mean "gravity"\?/);
  assert.throws(() => new World({ version: 3, fluids: [] }), /version: 3 is newer than this release/);
  assert.throws(() => new World(" ".repeat(2 ** 27 + 1)), /more than the limit of 128 MB/);
  let unfolding = [];
  for (let i = 0; i < 50; i++) unfolding = [unfolding, unfolding];
  assert.throws(() => new World({ view: unfolding }), /more than 1000000 values/);
});

test("a getter may call back into the world, or even free it", () => {
  const world = new World({ particles: [{ name: "p" }] });
  const massAfter = (action) => Object.defineProperty({}, "mass", { enumerable: true, get: () => action() ?? 5 });
  world.set(
    "p",
    massAfter(() => world.step()),
  );
  assert.deepEqual([world.get("p").mass, world.time], [5, 1 / 60]);
  assert.throws(() => world.addParticle(massAfter(() => world.free())), /was freed/);
});

test("every call on a freed world but `free` throws, however often, and harms no other world", () => {
  const [freed, other] = [new World(everything()), new World(everything())];
  const snapshot = freed.snapshot();
  freed.free();
  const names = Object.getOwnPropertyNames(World.prototype).filter((name) => !/^(constructor|__)/.test(name));
  assert.ok(names.includes("free") && !names.includes("release"));
  for (const name of names) if (name !== "free") assert.throws(() => freed[name](), Error, name);
  freed.free();
  assert.throws(() => freed.restore(snapshot), /was freed/);
  for (let i = 0; i < 50_000; i++) assert.throws(() => freed.step(), /was freed/);
  assert.equal(run(other, 5).stateHash(), run(new World(everything()), 5).stateHash());
});
