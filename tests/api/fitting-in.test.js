// Values as a program that uses three.js, or comes from another engine, hands them over.

import assert from "node:assert/strict";
import { test } from "node:test";
import { flight, Search, World } from "./engine.js";

/** As in three.js: private members of its own, and the components as getters of its class. */
class Quaternion {
  constructor(...parts) {
    Object.assign(this, { isQuaternion: true, _parts: parts, _onChange() {} });
  }
}
for (const [index, key] of [..."xyzw"].entries()) {
  Object.defineProperty(Quaternion.prototype, key, {
    get() {
      return this._parts[index];
    },
  });
}

const box = { type: "box", size: [1, 2, 3] };

test("a vector or a quaternion as an object means what the array does, wherever one is read", () => {
  const build = (vector, quaternion) => {
    const world = new World({
      gravity: vector(0, -9.8, 0),
      parameters: { push: vector(1, 2, "3 N") },
      bodies: [{ name: "crate", shape: box, position: vector(1, "2 m", 3), orientation: quaternion(1, 2, 3, 4) }],
      forces: [{ on: "crate", force: "push" }],
    });
    world.applyImpulse("crate", vector(1, 0, 0), vector(1, 2, 4));
    world.setForce("crate", vector(0, 0, 2));
    world.set("crate", { velocity: vector(3, 2, 1) });
    world.step();
    return [world.toScene(), world.velocityAt("crate", vector(0, 1, 0)), flight({ velocity: vector(3, 0, 4) })];
  };
  const expected = build(Array.of.bind(Array), Array.of.bind(Array));
  const plain = (x, y, z, w) => ({ w, z, y, x });
  const ofClass = (...parts) => new Quaternion(...parts);
  assert.deepEqual(build(plain, plain), expected);
  assert.deepEqual(build(ofClass, ofClass), expected);
});

test("an object with the wrong components is refused by name", () => {
  const world = new World();
  assert.throws(() => world.addParticle({ position: { x: 1, y: 2 } }), { path: "particle.position" });
  assert.throws(() => world.addParticle({ position: new Quaternion(0, 0, 0, 1) }), { path: "particle.position" });
  assert.throws(() => world.addBody({ shape: box, orientation: { x: 1, y: 0, z: 0 } }), { path: "body.orientation" });
  assert.throws(() => world.addParticle({ position: { x: 1, y: Number.NaN, z: 0 } }), { path: "particle.position[1]" });
});

test("points may be flat, in any kind of array", () => {
  const corners = [0, 0, 0, 2, 0, 0, 0, 3, 0, 0, 0, 4];
  const world = new World();
  for (const points of [corners, new Float32Array(corners), new Int16Array(corners)]) {
    const { mass } = world.get(world.addBody({ shape: { type: "hull", points }, density: 1 }));
    assert.ok(Math.abs(mass - (2 * 3 * 4) / 6) < 1e-12);
  }
  assert.throws(() => world.addBody({ shape: { type: "hull", points: corners.slice(1) } }), {
    message: "body.shape.points: a flat list needs 3 numbers for each item, and this has 11 in all",
  });
});

test("a negative time counts as none", () => {
  const world = new World({ timestep: 0.125 });
  assert.deepEqual([world.advance(-0.004), world.time], [0, 0]);
  assert.deepEqual([world.advance(0.1875), world.advance(-5), world.time], [0.5, 0.5, 0.125]);
});

test("a search may be freed twice", () => {
  const search = new Search({ parameters: { v: 1 }, duration: 1, solve: { vary: { v: [0, 9] }, until: ["v == 2"] } });
  search.free();
  assert.doesNotThrow(() => search.free());
});

test("another engine's name is answered with ours", () => {
  const world = new World({ bodies: [{ name: "crate", shape: box }] });
  const body = (fields) => () => world.addBody({ shape: box, ...fields });
  for (const [call, ours] of [
    [body({ friction: 0.5 }), "material.kineticFriction"],
    [body({ material: { friction: 0.5 } }), "kineticFriction"],
    [body({ restitution: 0.5 }), "material.restitution"],
    [body({ kinematic: true }), "motion"],
    [body({ isSensor: true }), "sensor"],
    [body({ lockRotations: true }), "lock.rotation"],
    [body({ shape: { type: "trimesh" } }), "mesh"],
    [body({ is_static: true }), "fixed"],
    [body({ rotation: [0, 0, 0, 1] }), "orientation"],
    [body({ linearDamping: 1 }), "drag.linear"],
    [body({ shape: { type: "cuboid" } }), "box"],
    [body({ shape: { type: "ball" } }), "sphere"],
    [body({ shape: { type: "box", halfExtents: [1, 1, 1] } }), "size"],
    [() => world.addJoint({ type: "revolute", a: "crate" }), "hinge"],
    [() => world.addPlane({ friction: 1 }), "material.kineticFriction"],
    [() => world.set("crate", { linvel: [1, 0, 0] }), "velocity"],
  ]) {
    assert.throws(call, (error) => error.message.includes(`did you mean "${ours}"?`), ours);
  }
});
