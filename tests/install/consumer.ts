// Compiles only if the package's types are exact: each line that is marked has to be refused.

import init, { anglesForRange, type Formula, flight, type Scene, solve, World } from "kinelab";
import type { KinelabSim } from "kinelab/element";

await init();
const scene: Scene = { bodies: [{ shape: { type: "sphere", radius: 1 } }] };
const world = new World(scene);
const thing = world.get(1);
export const spin: number = thing.kind === "body" ? thing.angularVelocity[2] : 0;
export const single: Float32Array = world.positions(new Float32Array(3));
export const [low, high]: [number, number] = anglesForRange(10, 5);
export const speed: number = solve({ parameters: { v: "3 m/s" }, particles: [{ velocity: ["v", 0, 0] }] }).v;
export const stated: number | string = world.toScene<number | Formula>().particles[0].mass;
export const sim: KinelabSim = document.createElement("kinelab-sim");
sim.addEventListener("kinelab-error", ({ detail }) => detail.message.trim());

const ball = world.addParticle({ position: { x: 0, y: 0, z: 1 } });
const crate = world.addBody({ shape: { type: "hull", points: new Float32Array(12) } });
const hinge = world.addJoint({ type: "hinge", a: crate });
export const place: [number, number, number] = world.get(ball).position;
export const turned: number = world.get(hinge).angle + world.get<"body">("crate").orientation[3];
export const copy: number = world.addBody({ ...world.get(crate), id: undefined, name: undefined });
world.set(crate, world.get(crate));
world.set(hinge, { motor: { speed: 1 } });
world.set(hinge, { type: "slider", offset: 0 });
world.set("spring", { stiffness: 3 });

// @ts-expect-error A particle has no stiffness.
world.set(ball, { stiffness: 3 });
// @ts-expect-error A particle does not turn.
world.get(ball).orientation;
// @ts-expect-error A hinge has no length.
world.set(hinge, { length: 3 });
// @ts-expect-error Nor has a new one.
world.addJoint({ type: "hinge", a: crate, length: 3 });
// @ts-expect-error A misspelt key.
new World({ gravty: [0, 0, -1] });
// @ts-expect-error A box has a size, and no radius.
world.addBody({ shape: { type: "box", radius: 1 } });
// @ts-expect-error There is no such integrator.
world.configure({ integrator: "rk5" });
// @ts-expect-error Not every kind of thing has a velocity.
thing.velocity;
// @ts-expect-error A moment has a condition.
world.configure({ moments: [{ name: "landing" }] });
// @ts-expect-error A measure may be waiting.
world.measure("range").valueOf();
// @ts-expect-error A range is a number.
flight({}).range.trim();
// @ts-expect-error A widget that failed has no world.
sim.world.step();
// @ts-expect-error A step has no message.
sim.addEventListener("kinelab-step", ({ detail }) => detail.message);

type SceneDocument = import("kinelab/element").SceneDocument;
export const problem: SceneDocument = { view: { questions: [{ text: "How far?", answer: "range", tolerance: 0.01 }] } };
// @ts-expect-error A question needs an answer or a goal.
export const unanswerable: SceneDocument = { view: { questions: [{ text: "How far?" }] } };
