// When formulas give other numbers, what rests on a thing or hangs from it follows. A formula always has the last word.

import { subtract } from "../core/vector.js";
import { meaningOf, parameterIn, quantity } from "../document/quantities.js";
import { reaimed, turnOfGuide } from "./aims.js";
import { curveKey } from "./curves.js";
import { follow } from "./follow.js";
import { inNumbers } from "./formulas.js";
import { separate, setDown } from "./landing.js";
import { setLength, slackIn, withSlack } from "./lines.js";
import { axleOf, rearrange, refitting, spanOf } from "./moves.js";
import { payOut } from "./plumb.js";
import { waysOf } from "./strings.js";
import { gapOf, supportOf } from "./surfaces.js";
import { atStart, find, findMover, isLine, isMover, LISTS, linksOf, moversOf, solidsOf, thingsOf } from "./things.js";
import { reseatOnTrack, rideTracks, trackUnder } from "./tracks.js";
import { tiltBy, toLocal, turned } from "./turns.js";
import { stringsOf } from "./wheels.js";

/** @import { Engine } from "../engine.js" */
/** @import { Stated } from "./formulas.js" */
/** @import { Layout, Mover, Thing } from "./things.js" */

/** What gives a plane, a particle or a body its place and its size. */
const GEOMETRY = ["position", "orientation", "shape", "radius", "point", "normal"];

/** What else others follow: a joint's layout and a thing's motion. */
const RIGGING = ["curve", "through", "anchorA", "anchorB", "ratio", "velocity", "angularVelocity"];

/** What may change when a thing follows another. */
const FOLLOWING = [
  "position",
  "orientation",
  "length",
  "pivot",
  "axis",
  "axisA",
  "through",
  "ratio",
  "velocity",
  "angularVelocity",
];

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** How many things are under a thing, each resting on the next. @type {(scene: Layout, id: number | undefined) => number} */
export function levelOf(scene, id) {
  const seen = new Set();
  for (let mover = findMover(scene, id); mover && !seen.has(mover); ) {
    seen.add(mover);
    mover = findMover(scene, supportOf(scene, mover)?.owner.id);
  }
  return seen.size;
}

/** @type {(engine: Engine, stated: Stated) => Layout} */
const numbersOf = (engine, stated) => atStart(engine, stated, (world) => inNumbers(stated, world));

/**
 * Puts a thing back on its support by moving a coordinate that is not held.
 * @param {Layout} scene
 * @param {Mover} mover
 * @param {import("./surfaces.js").Surface} support
 * @param {boolean[]} held
 */
function reseat(scene, mover, support, held) {
  const axis = [2, 0].find((each) => !held[each] && Math.abs(support.normal[each]) > 1e-6);
  if (axis === undefined) return;
  rearrange(scene, mover, () => {
    mover.position[axis] -= gapOf(mover, support) / support.normal[axis];
  });
}

/**
 * A changed scene, in which things rest and hang as they did before the change.
 * @template {Stated} Changed
 * @param {Engine} engine
 * @param {Stated} before As `toScene` gives it.
 * @param {Changed} after The same things, with other formulas or parameters.
 * @returns {Changed}
 */
export function following(engine, before, after) {
  const [was, is] = [numbersOf(engine, before), numbersOf(engine, after)];
  const [olds, news, stated] = [was, is, /** @type {Layout} */ (after)].map(
    (scene) => new Map(thingsOf(scene).map((thing) => [thing.id, /** @type {Record<string, unknown>} */ (thing)])),
  );
  /** @type {(id: number, key: string) => boolean} */
  const hasChanged = (id, key) => !isSame(olds.get(id)?.[key], news.get(id)?.[key]);
  /** The coordinates of a thing that a formula, or the change itself, has fixed. @param {{ id: number }} thing */
  const heldOf = ({ id }) => {
    const [own, from, to] = [stated, olds, news].map((things) => things.get(id)?.position);
    return [0, 1, 2].map((axis) => typeof Object(own)[axis] !== "number" || Object(from)[axis] !== Object(to)[axis]);
  };
  const changed = solidsOf(was)
    .filter(({ id }) => GEOMETRY.some((key) => hasChanged(id, key)))
    .map(({ id }) => ({ id, level: levelOf(was, id) }))
    .sort((a, b) => a.level - b.level);
  /** @param {Layout} own */
  const layoutOf = (own) =>
    thingsOf(own).map((thing) => [
      [...GEOMETRY, ...RIGGING, ...FOLLOWING, "sweep"].map((key) => Reflect.get(thing, key)),
      "curve" in thing && curveKey(own, thing),
    ]);
  if (isSame(layoutOf(was), layoutOf(is))) return after;

  const scene = { ...structuredClone(was), parameters: is.parameters, surfaces: structuredClone(is.surfaces) };
  /** @type {(thing: Thing, keys: string[]) => void} */
  const take = (thing, keys) => {
    for (const key of keys.filter((each) => hasChanged(thing.id, each)))
      Object.assign(thing, { [key]: structuredClone(news.get(thing.id)?.[key]) });
  };
  const refastened = linksOf(scene).filter(({ id }) => hasChanged(id, "anchorA") || hasChanged(id, "anchorB"));
  refitting(scene, refastened, () => {
    for (const thing of [...moversOf(scene), ...scene.springs, ...scene.joints]) take(thing, RIGGING);
  });
  rideTracks(engine, scene, was);
  /** @param {Mover} mover */
  const hold = (mover) => {
    const [held, { position }] = [heldOf(mover), /** @type {Mover} */ (findMover(is, mover.id))];
    mover.position = /** @type {Mover["position"]} */ (
      mover.position.map((x, axis) => (held[axis] ? position[axis] : x))
    );
  };
  const carried = solidsOf(was).filter(({ id }) => !changed.some((each) => each.id === id));
  for (const { id } of [...changed, ...carried]) {
    const thing = /** @type {Mover | Layout["planes"][number]} */ (find(scene, id));
    const keys = GEOMETRY.filter((key) => key !== "position" && hasChanged(id, key));
    const isHeld = isMover(thing) && heldOf(thing).includes(true);
    if (keys.length === 0 && !isHeld) continue;
    if (!isMover(thing)) {
      rearrange(scene, thing, () => take(thing, keys));
      continue;
    }
    const [support, foot, axle] = [supportOf(scene, thing), trackUnder(engine, scene, thing), axleOf(scene, thing)];
    const pin = toLocal(thing, axle);
    // A place that follows from a size, as in `length / 2`, is there to keep an end where it is fastened.
    const isGrowing = keys.includes("shape") && hasChanged(id, "position");
    const fastenings = scene.joints
      .filter((joint) => isGrowing && "pivot" in joint && joint.a === id && !isSame(joint.pivot, thing.position))
      .map((joint) => /** @type {const} */ ([joint, Object(joint).pivot]));
    rearrange(scene, thing, () => {
      take(thing, keys);
      if ("orientation" in thing && keys.includes("orientation"))
        thing.position = subtract(axle, turned(pin, thing.orientation));
      hold(thing);
      if (foot) reseatOnTrack(thing, foot, heldOf(thing));
    });
    for (const [joint, pivot] of fastenings) Object.assign(joint, { pivot });
    if (!support || foot) continue;
    reseat(scene, thing, support, heldOf(thing));
    if (!heldOf(thing)[2]) setDown(scene, thing, was);
  }
  for (const joint of scene.joints) if (stated.get(joint.id)?.pivot) take(joint, ["pivot", "axis", "axisA"]);

  /** @type {Map<number, object>} Formulas that are written anew. */
  const rewritten = new Map();
  /** A stated length that is a formula or has changed. @param {{ id: number }} line */
  const lengthOf = ({ id }) => {
    const own = stated.get(id)?.length;
    return typeof own === "string" || (own && hasChanged(id, "length")) ? Number(news.get(id)?.length) : undefined;
  };
  /** Whether its length is its span and some slack, which then follows the span. @type {(id: number, from: number, to: number) => boolean} */
  const keepsSlack = (id, from, to) => {
    const slack = slackIn(stated.get(id)?.length, from);
    if (slack !== undefined) rewritten.set(id, { length: withSlack(to, slack) });
    return slack !== undefined;
  };
  const lines = linksOf(scene).filter(isLine);
  for (const line of [...lines, ...lines]) {
    const [wanted, old] = [lengthOf(line), /** @type {typeof line} */ (/** @type {unknown} */ (olds.get(line.id)))];
    if (wanted === undefined || keepsSlack(line.id, spanOf(was, old), spanOf(scene, line))) continue;
    if (wanted !== line.length) setLength(scene, line, wanted, heldOf);
  }
  separate(scene, was);
  for (const mover of moversOf(scene)) {
    hold(mover);
    const angle = turnOfGuide(engine, scene, was, mover);
    const velocity = angle !== 0 && reaimed(stated.get(mover.id)?.velocity, angle);
    if (!velocity) continue;
    mover.velocity = turned(mover.velocity, tiltBy(angle));
    rewritten.set(mover.id, { velocity });
  }
  follow(engine, scene, was, heldOf);

  const cut = stringsOf(scene).filter((string) => lengthOf(string) !== undefined);
  const [spans, ways] = [was, scene].map((each) => (cut.length > 0 ? waysOf(engine, each, cut) : []));
  for (const [index, string] of cut.entries()) {
    const isTaut = Number(olds.get(string.id)?.length) <= spans[index] * (1 + 1e-9);
    const wanted = Number(lengthOf(string));
    if (!keepsSlack(string.id, spans[index], ways[index]) && (isTaut || wanted < ways[index]))
      payOut(scene, string, wanted - ways[index]);
    string.length = wanted;
  }

  const arranged = new Map(thingsOf(scene).map((thing) => [thing.id, thing]));
  /** @type {(own: unknown, moved: unknown) => unknown} */
  const merge = (own, moved) => {
    if (Array.isArray(own)) return own.map((part, index) => merge(part, Object(moved)[index]));
    if (typeof own !== "object" || !own) return typeof own === "number" ? (moved ?? own) : own;
    return Object.fromEntries(Object.entries(own).map(([key, part]) => [key, merge(part, Object(moved)[key])]));
  };
  /** @param {Thing} thing */
  const followed = (thing) => {
    const own = { ...thing, ...rewritten.get(thing.id) };
    const keys = FOLLOWING.filter((key) => key in thing && (key !== "axis" || !hasChanged(thing.id, key)));
    const moved = Object(arranged.get(thing.id));
    return { ...own, ...Object.fromEntries(keys.map((key) => [key, merge(Reflect.get(own, key), moved[key])])) };
  };
  const lists = LISTS.filter((list) => after[list]).map((list) => [list, Object(after[list]).map(followed)]);
  return { ...after, ...Object.fromEntries(lists) };
}

/**
 * A scene with other values of some parameters, each stated in the unit that it had.
 * @template {import("../../pkg/kinelab.js").Scene} Scene
 * @param {Engine} engine
 * @param {Scene} scene
 * @param {Record<string, number>} values In SI.
 * @param {{ fit?: boolean }} options With `fit: false`, only what the formulas give changes.
 * @returns {Scene}
 */
export function withParameters(engine, scene, values, { fit = true } = {}) {
  const { before, stated } = atStart(engine, scene, (start) => ({
    before: /** @type {Stated} */ (start.toScene()),
    stated: Object.entries(values).map(([name, value]) => {
      const unit = parameterIn(start, name)?.unit;
      return [name, unit ? quantity(value / meaningOf(engine, unit).size, unit) : value];
    }),
  }));
  const parameters = { ...before.parameters, ...Object.fromEntries(stated) };
  const after = { ...before, parameters, view: scene.view };
  return /** @type {never} */ (fit ? following(engine, before, after) : { ...scene, parameters });
}
