// The scenes as races: who the rivals are, and what makes an outcome wrong, so that speed cannot be bought
// with a wrong answer. `fault(world, scene, baseline)` says what is wrong, or nothing.

import { box } from "../tests/physics/cases/staging.js";
import { distance, dot, random, range } from "../tests/physics/math.js";
import { pit, STRESS_SCENES } from "../www/scenes/stress.js";
import { LINKAGE_RACES, LINKAGES } from "./linkages.js";
import { mean } from "./timing.js";

const ENGINES = ["rapier", "jolt", "havok"];
const largest = (list) => list.reduce((most, x) => Math.max(most, x), 0);
const halfWidth = ({ planes }) => Math.abs(planes[1].point[0]);

/** A sample of particles stays within `metres` of the baseline's, on average. */
const agrees =
  (metres) =>
  (world, { particles }, baseline) => {
    const sample = particles.filter((_, i) => i % 97 === 0);
    const gap = mean(sample.map(({ name }) => distance(world.get(name).position, baseline.get(name).position)));
    return !(gap <= metres) && `on average ${gap.toPrecision(2)} m from the baseline`;
  };

function gasFault(world, scene) {
  const squaredSpeed = ({ velocity }) => dot(velocity, velocity);
  const [before, now] = [scene.particles, scene.particles.map(({ name }) => world.get(name))];
  const change = mean(now.map(squaredSpeed)) / mean(before.map(squaredSpeed)) - 1;
  if (!(Math.abs(change) <= 1e-6)) return `energy changed by ${(100 * change).toPrecision(2)}%`;
  if (now.some((p) => p.position.some((x) => Math.abs(x) > halfWidth(scene) - 0.24))) return "a ball left the box";
  const untouched = now.filter((p, i) => Math.abs(squaredSpeed(p) - squaredSpeed(before[i])) < 1e-9);
  return untouched.length > now.length / 10 && "balls passed through each other";
}

/** No body has moved further than `metres`. */
const stands =
  (metres) =>
  (world, { bodies }) => {
    const moved = largest(bodies.map((b) => distance(world.get(b.name).position, b.position)));
    return !(moved <= metres) && `a box moved ${moved.toPrecision(2)} m`;
  };

/** Every body is in the pit, at a mean height within the `bounds` for their number. */
const packs = (bounds) => (world, scene) => {
  const places = scene.bodies.map((b) => world.get(b.name).position);
  const inside = ([x, y, z]) => Math.max(Math.abs(x), Math.abs(y)) <= halfWidth(scene) - 0.2 && z >= 0.2;
  if (!places.every(inside)) return "a body sank into a wall";
  const [height, [low, high]] = [mean(places.map((p) => p[2])), bounds(places.length)];
  return (height < low || height > high) && `mean height ${height.toFixed(2)} m`;
};

function netFault(world, { joints }) {
  const longest = largest(joints.map((j) => distance(world.get(j.a).position, world.get(j.b).position)));
  return !(longest <= 1.1) && `a link stretched to ${longest.toFixed(2)} m`;
}

/** A British standard brick: its length, width and height in metres, and its mass in kilograms. */
const BRICK = { edges: [0.215, 0.1025, 0.065], mass: 2.5 };
const COURSES = 20;

/** A dry wall in running bond, one brick thick and kept awake. More bricks make it longer. */
function wall(count, seed) {
  const [next, [length, , height]] = [random(seed), BRICK.edges];
  const across = Math.max(2, Math.round(count / COURSES + 0.5));
  const bodies = range(COURSES).flatMap((row) =>
    range(across - (row % 2)).map((i) => ({
      name: `b${row} ${i}`,
      shape: box(...BRICK.edges),
      mass: BRICK.mass,
      position: [(i + (row % 2) / 2) * 1.02 * length + 0.002 * next(), 0, (row + 0.5) * height],
    })),
  );
  return { sleep: false, material: { kineticFriction: 0.6 }, planes: [{}], bodies };
}

/** Scenes of the size that most pages have. They are raced, and are not in the gallery. */
const SMALL_SCENES = {
  "small-pyramid": { count: 45, build: STRESS_SCENES.pyramid.build },
  "small-pile": { count: 125, build: (count, seed) => pit(count, seed, 5) },
  wall: { count: 290, build: wall },
};

export const SCENES = { ...STRESS_SCENES, ...SMALL_SCENES, ...LINKAGES };

/** `target` is the aim for the time of the fastest rival whose outcome is right, over kinelab's. */
export const RACES = {
  sparks: { rivals: ["plain"], target: 2, fault: agrees(0.2) },
  cloth: { rivals: ["plain"], target: 3, fault: agrees(1e-4) },
  cluster: { rivals: ["plain"], target: 2.5, fault: agrees(1e-6) },
  gas: { rivals: ENGINES, target: 2, fault: gasFault },
  pyramid: { rivals: ENGINES, target: 2, fault: stands(0.5) },
  // A narrow pit has more wall for its floor, and packs differently.
  pile: { rivals: ENGINES, target: 2, fault: packs((count) => (count < 1500 ? [1.4, 2.6] : [1.75, 2.2])) },
  net: { rivals: ENGINES, target: 2, fault: netFault },
  "small-pyramid": { rivals: ENGINES, target: 1.2, fault: stands(0.5) },
  "small-pile": { rivals: ENGINES, target: 1.2, fault: packs(() => [0.45, 1]) },
  // Half a brick's height, as a pyramid's boxes may move by half of theirs. No rival manages that at its defaults,
  // so each takes as many shorter steps as it needs.
  wall: { rivals: ENGINES, target: 1.2, refines: true, fault: stands(BRICK.edges[2] / 2) },
  ...LINKAGE_RACES,
};

/** A scene at `scale` times its usual count. */
export const build = (name, { scale, seed }) => SCENES[name].build(SCENES[name].count * scale, seed);

export const countOf = (scene) => (scene.particles ?? scene.bodies).length;

/** The scenes of `among` that the command line names, or all of those. */
export function chosenScenes({ names }, among = STRESS_SCENES) {
  const named = Object.keys(among).filter((name) => names.includes(name));
  return named.length > 0 ? named : Object.keys(among);
}
