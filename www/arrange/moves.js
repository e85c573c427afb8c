// Moving, turning and reshaping a thing, so that what rests on it and what is tied to it stay that way.

import { add, dot, length, subtract } from "../core/vector.js";
import { alongOf, drop, isOver, MOST_BODIES, restsOn, supportOf, surfacesOf } from "./surfaces.js";
import { find, findMover, isMover, isRigging, linksOf, moversOf, throughEngine } from "./things.js";
import { product, slopeOf, tiltBy, toLocal, toWorld, turned } from "./turns.js";

/** @import { Vec3 } from "../core/vector.js" */
/** @import { Layout, Link, Mover, Plane, Rigging, Thing } from "./things.js" */
/** @import { Surface } from "./surfaces.js" */

/** @type {Vec3} */
const ORIGIN = [0, 0, 0];

/** A spring, a rod or a rope, which has two ends of its own. @param {Link} link */
export const isSpan = (link) => "stiffness" in link || "length" in link;

/**
 * The world points that a link is drawn between: a span's two ends, a string's stops, a gear's pivots, or else
 * `a`, any pivot, and any `b`.
 * @param {Layout} scene
 * @param {Link | Rigging} link
 * @returns {Vec3[]}
 */
export function pathOf(scene, link) {
  /** @type {(id: number | undefined, point: Vec3) => Vec3} */
  const carried = (id, point) => {
    const mover = findMover(scene, id);
    return mover ? toWorld(mover, point) : point;
  };
  if ("through" in link) return link.through.map(({ on, anchor }) => carried(on, anchor));
  if ("ratio" in link) return [link.a, link.b].map((id) => placeOf(/** @type {Thing} */ (find(scene, id))) ?? ORIGIN);
  const [a, b] = [/** @type {Mover} */ (findMover(scene, link.a)), findMover(scene, link.b)];
  const pivot = "pivot" in link && link.pivot ? [link.pivot] : [];
  if (!isSpan(link)) return [a.position, ...pivot, ...(b ? [b.position] : [])];
  const { anchorA = ORIGIN, anchorB = ORIGIN } = link;
  return [toWorld(a, anchorA), carried(link.b, anchorB)];
}

/** @type {(scene: Layout, link: Link) => number} */
export function spanOf(scene, link) {
  const [from, to] = pathOf(scene, link);
  return length(subtract(to, from));
}

/** Whether a link is a rope that is longer than its span. @type {(scene: Layout, link: Link) => boolean} */
export const isSlack = (scene, link) =>
  "length" in link && link.type === "rope" && link.length > spanOf(scene, link) * (1 + 1e-9);

/**
 * Runs a change after which rods, and ropes that were or would be taut, are as long as their span. Springs stretch.
 * @param {Layout} scene
 * @param {Link[]} links
 * @param {() => void} change
 */
export function refitting(scene, links, change) {
  const lines = links.filter((link) => "length" in link);
  const wereSlack = lines.map((line) => isSlack(scene, line));
  change();
  for (const [index, line] of lines.entries()) {
    line.length = Math.max(spanOf(scene, line), wereSlack[index] ? line.length : 0);
  }
}

/**
 * Puts a rider at the same share of the way along a surface that has moved.
 * @param {Mover} rider
 * @param {Surface} from
 * @param {Surface} to
 */
function carry(rider, from, to) {
  const angle = slopeOf(to.normal) - slopeOf(from.normal);
  if ("orientation" in rider && angle !== 0) rider.orientation = product(tiltBy(angle), rider.orientation);
  // A plane that only slides within itself has not moved.
  if (to.length !== undefined || angle !== 0) {
    const offset = subtract(rider.position, from.point);
    const along = (dot(offset, alongOf(from)) * (to.length ?? 1)) / (from.length ?? 1);
    const foot = add(add(to.point, alongOf(to), along), [0, offset[1], 0]);
    rider.position = add(foot, to.normal, dot(offset, from.normal));
  }
  drop(rider, to);
}

/**
 * What rests on a thing, and on those in turn, each after what holds it up.
 * @param {Layout} scene
 * @param {Thing} base
 */
export function ridersOf(scene, base) {
  const waiting = new Set(moversOf(scene).filter(({ id }) => id !== base.id));
  /** @type {{ rider: Mover, surface: Surface }[]} */
  const riders = [];
  const bearers = waiting.size <= MOST_BODIES ? [base] : [];
  for (const bearer of bearers) {
    for (const surface of surfacesOf(bearer)) {
      for (const rider of [...waiting].filter((mover) => restsOn(mover, surface))) {
        waiting.delete(rider);
        riders.push({ rider, surface });
        bearers.push(rider);
      }
    }
  }
  return riders;
}

/**
 * Changes a plane, a particle or a body, and brings along its riders and its pivots.
 * @param {Layout} scene
 * @param {Plane | Mover} thing
 * @param {(riders: Set<number>) => void} change
 * @param {{ staysDown?: boolean }} options Whether it goes on touching what it rests on.
 */
export function rearrange(scene, thing, change, { staysDown = false } = {}) {
  const riders = ridersOf(scene, thing);
  const moving = new Map([thing, ...riders.map(({ rider }) => rider)].map((each) => [each.id, { ...each }]));
  const links = linksOf(scene).filter(({ a, b = 0 }) => moving.has(a) || moving.has(b));
  const support = staysDown && "position" in thing ? supportOf(scene, thing) : undefined;
  refitting(scene, links, () => {
    change(new Set(moving.keys()));
    if (support && "position" in thing && isOver(thing, support)) drop(thing, support);
    for (const { rider, surface } of riders) {
      const likeness = (/** @type {Surface} */ { normal }) => dot(normal, surface.normal);
      const [next] = surfacesOf(surface.owner).sort((a, b) => likeness(b) - likeness(a));
      if (next) carry(rider, surface, next);
    }
  });
  for (const link of links) {
    const [before, after] = [moving.get(link.a), findMover(scene, link.a)];
    if (!("pivot" in link && link.pivot && before && "position" in before && after)) continue;
    const moved = (/** @type {Vec3} */ point) => toWorld(after, toLocal(before, point));
    const pivot = link.pivot;
    link.pivot = moved(pivot);
    if ("axis" in link && link.axis) link.axis = subtract(moved(add(pivot, link.axis)), link.pivot);
    if ("axisA" in link && link.axisA) link.axisA = subtract(moved(add(pivot, link.axisA)), link.pivot);
  }
}

/**
 * The point that a thing turns about: a pivot that pins it to the world, or else its own place.
 * @param {Layout} scene
 * @param {Plane | Mover} thing
 */
export function axleOf(scene, thing) {
  const pins = scene.joints.filter((joint) => joint.type === "hinge" || joint.type === "ball");
  return pins.find(({ a, b }) => a === thing.id && !b)?.pivot ?? ("normal" in thing ? thing.point : thing.position);
}

/**
 * Turns a thing anticlockwise in the side view.
 * @param {Layout} scene
 * @param {Plane | Mover} thing
 * @param {number} angle
 */
export function tilt(scene, thing, angle) {
  const [axle, turn] = [axleOf(scene, thing), tiltBy(angle)];
  const change = () => {
    if ("normal" in thing) thing.normal = turned(thing.normal, turn);
    else thing.position = add(axle, turned(subtract(thing.position, axle), turn));
    if ("orientation" in thing) thing.orientation = product(turn, thing.orientation);
  };
  rearrange(scene, thing, change, { staysDown: "position" in thing && axle === thing.position });
}

/**
 * The point by which a thing is moved, if it has one: a link has its pivot, or its end on the world.
 * @param {Thing} thing
 * @returns {Vec3 | undefined}
 */
export function placeOf(thing) {
  if ("on" in thing || isRigging(thing)) return undefined;
  if (!("a" in thing)) return "normal" in thing ? thing.point : thing.position;
  if ("pivot" in thing) return thing.pivot;
  return isSpan(thing) && thing.b === undefined ? (thing.anchorB ?? ORIGIN) : undefined;
}

/** The key that holds a thing's `placeOf`. @param {Thing} thing */
export const placeKey = (thing) => ["position", "pivot", "point"].find((key) => key in thing) ?? "anchorB";

/**
 * @param {Layout} scene
 * @param {Thing} thing One that has a `placeOf`.
 * @param {Vec3} place
 * @param {(mover: Mover, riders: Set<number>) => void} [adjust] Has the last word on where a mover goes.
 */
export function moveTo(scene, thing, place, adjust) {
  if ("on" in thing || isRigging(thing)) return;
  if ("sweep" in thing) return void Object.assign(thing, { position: place });
  if ("a" in thing) {
    return refitting(scene, [thing], () => Object.assign(thing, { [placeKey(thing)]: place }));
  }
  rearrange(scene, thing, (riders) => {
    Object.assign(thing, { [placeKey(thing)]: place });
    if ("position" in thing) adjust?.(thing, riders);
  });
}

/**
 * Lets the engine change the size, the slope or the place of one thing, and keeps it and its neighbours in touch.
 * @param {import("../engine.js").Engine} engine
 * @param {Layout} scene
 * @param {number | undefined} id None stands for the settings.
 * @param {(world: import("../core/session.js").World) => void} act
 * @param {{ staysDown?: boolean }} options
 */
export function reshape(engine, scene, id, act, { staysDown = true } = {}) {
  const thing = find(scene, id);
  const apply = () => throughEngine(engine, scene, act, id);
  if (thing && ("normal" in thing || isMover(thing))) rearrange(scene, thing, apply, { staysDown });
  else apply();
}
