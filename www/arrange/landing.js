// After a change: setting down what it left in the air, and lifting out what it left inside something.

import { add, dot, subtract } from "../core/vector.js";
import { rearrange, ridersOf } from "./moves.js";
import { riseOutOf } from "./overlaps.js";
import { reach } from "./shapes.js";
import {
  drop,
  gapOf,
  isOver,
  LEAST_UPWARD,
  MOST_BODIES,
  supportOf,
  surfacesOf,
  surfacesUnder,
  TOUCHING,
} from "./surfaces.js";
import { bars, find, findMover, isFree, isSensor, moversOf, solidsOf, tiesOf } from "./things.js";
import { product, slopeOf, tiltBy } from "./turns.js";

/** @import { Surface } from "./surfaces.js" */
/** @import { Layout, Mover, Plane } from "./things.js" */

/** How often one thing is moved out of another's way, which bounds the work where there is no room for it. */
const MOST_LIFTS = 50;

/** How far a surface is above a thing's position. @type {(surface: Surface, mover: Mover) => number} */
const heightOf = ({ point, normal }, { position }) => dot(subtract(point, position), normal) / normal[2];

/** @type {(surfaces: Surface[], mover: Mover) => Surface | undefined} */
const highestOf = (surfaces, mover) =>
  surfaces
    .filter((surface) => surface.normal[2] > LEAST_UPWARD && isOver(mover, surface))
    .sort((a, b) => heightOf(b, mover) - heightOf(a, mover))[0];

/** @type {(scene: Layout, mover: Mover) => Set<number>} */
const loadOf = (scene, mover) => new Set(ridersOf(scene, mover).map(({ rider }) => rider.id));

/**
 * Puts a thing on a surface, on the side that it rested on before the change.
 * @type {(mover: Mover, surface: Surface, before: Layout) => void}
 */
function lay(mover, surface, before) {
  const was = findMover(before, mover.id);
  const support = was && supportOf(before, was);
  if (support && "orientation" in was && "orientation" in mover) {
    mover.orientation = product(tiltBy(slopeOf(surface.normal) - slopeOf(support.normal)), was.orientation);
  }
  drop(mover, surface);
}

/**
 * Sets a thing that has been moved off its support down on the next surface below.
 * @param {Layout} scene
 * @param {Mover} mover
 * @param {Layout} before
 */
export function setDown(scene, mover, before) {
  const was = findMover(before, mover.id);
  if (!was || !supportOf(before, was) || supportOf(scene, mover)) return;
  const load = loadOf(scene, mover);
  const below = surfacesUnder(scene, mover).filter(
    (surface) => !load.has(surface.owner.id) && ("normal" in surface.owner || heightOf(surface, mover) <= 0),
  );
  const surface = highestOf(below, mover);
  if (surface) rearrange(scene, mover, () => lay(mover, surface, before));
}

/** @type {(mover: Mover, obstacle: Plane | Mover) => boolean} */
const isInside = (mover, obstacle) =>
  "normal" in obstacle
    ? gapOf(mover, { ...obstacle, owner: obstacle }) < -TOUCHING * Math.hypot(...mover.position, ...obstacle.point)
    : riseOutOf(mover, obstacle) > 0;

/**
 * Whether two things may be left inside each other: they were before, or a joint lets them pass.
 * @type {(before: Layout, a: number, b: number) => boolean}
 */
function mayOverlap(before, a, b) {
  const [mover, obstacle] = [findMover(before, a), /** @type {Plane | Mover | undefined} */ (find(before, b))];
  const isJoined = tiesOf(before).some(
    (joint) => !joint.collide && [a, b].every((id) => id === joint.a || id === joint.b),
  );
  return isJoined || Boolean(mover && obstacle && isInside(mover, obstacle));
}

/**
 * Lifts a thing onto what it is inside, or pushes it out of a wall. No rope gets shorter.
 * @param {Layout} scene
 * @param {Mover} mover
 * @param {(Plane | Mover)[]} obstacles
 * @param {Layout} before
 */
function liftOut(scene, mover, obstacles, before) {
  /** @param {Plane | Mover} obstacle */
  const isInTheWay = (obstacle) =>
    bars(obstacle, mover) && isInside(mover, obstacle) && !mayOverlap(before, mover.id, obstacle.id);
  const struck = obstacles.filter(isInTheWay);
  if (struck.length === 0) return;
  const ropes = scene.joints.flatMap((rope) => (rope.type === "rope" ? [{ rope, length: rope.length }] : []));
  const support = supportOf(scene, mover);
  rearrange(scene, mover, (moving) => {
    const surface = highestOf([...(support ? [support] : []), ...struck.flatMap(surfacesOf)], mover);
    if (surface && surface !== support) lay(mover, surface, before);
    for (let lifts = 0; lifts < MOST_LIFTS; lifts++) {
      const obstacle = obstacles.find((each) => !moving.has(each.id) && isInTheWay(each));
      if (!obstacle) break;
      if ("normal" in obstacle) drop(mover, { ...obstacle, owner: obstacle });
      else mover.position = add(mover.position, [0, 0, 1], riseOutOf(mover, obstacle));
    }
  });
  for (const { rope, length } of ropes) rope.length = Math.max(rope.length, length);
}

/**
 * Undoes the overlaps that a change has made. Of two free things, the one that has moved gives way, unless the other is
 * wholly above its middle.
 * @param {Layout} scene
 * @param {Layout} before
 */
export function separate(scene, before) {
  const texts = new Map(solidsOf(before).map((thing) => [thing.id, JSON.stringify(thing)]));
  /** @param {Plane | Mover} thing */
  const hasChanged = (thing) => texts.get(thing.id) !== JSON.stringify(thing);
  const isCrowd = moversOf(scene).length > MOST_BODIES;
  const free = moversOf(scene).filter((mover) => !mover.fixed && !isSensor(mover) && (!isCrowd || hasChanged(mover)));
  if (free.length > MOST_BODIES) return;
  const heights = new Map(
    free.map((mover) => [mover, mover.position[2] - (hasChanged(mover) ? 0 : reach(mover, [0, 0, -1]))]),
  );
  free.sort((a, b) => Number(heights.get(a)) - Number(heights.get(b)));
  const placed = isCrowd ? [...scene.planes] : solidsOf(scene).filter((thing) => !isFree(thing));
  const changed = placed.filter(hasChanged);
  for (const mover of free) {
    liftOut(scene, mover, hasChanged(mover) ? placed : changed, before);
    if (hasChanged(mover)) changed.push(mover);
    placed.push(mover);
  }
}
