// Handles, sliders and the inspector work on numbers. These take a scene's formulas out for them, and put back every
// one whose number they have left alone.

import { LISTS, moversOf, needsOf, solidsOf, thingsOf } from "./things.js";

/** @import { Formula, SavedScene, World } from "../../pkg/kinelab.js" */
/** @import { Layout } from "./things.js" */

/** @typedef {Omit<SavedScene<number | Formula>, "view"> & { view?: unknown }} Stated A scene with its formulas. */
/** @typedef {Record<string, unknown>} Fields */

/** Fields that hold words, or that say nothing without their formulas. */
const AS_STATED = new Set([
  "name",
  "type",
  "integrator",
  "dampingMode",
  "acts",
  "frame",
  "path",
  "sweep",
  "heights",
  "triangles",
  "view",
  "motion",
  "parameters",
  "moments",
  "measures",
  "solve",
]);

/** Fields that a saved thing leaves out while they are zero. */
const LEFT_OUT = ["force", "torque", "drag", "angularDrag", "anchorA", "anchorB"];

/** Fields that a link may leave to follow from the parameters. */
const IMPLIED = { springs: ["restLength"], joints: ["length", "pivot"] };

/** Fields that a given motion may decide. */
const DRIVEN = ["position", "point", "velocity", "angularVelocity"];

/**
 * @param {unknown} value
 * @returns {value is Fields}
 */
const isObject = (value) => typeof value === "object" && value !== null;

/** @type {(value: unknown, key?: string) => boolean} */
const hasFormula = (value, key = "") =>
  !AS_STATED.has(key) &&
  (typeof value === "string" || (isObject(value) && Object.keys(value).some((own) => hasFormula(value[own], own))));

/**
 * A saved scene with present values in the place of its formulas. It is the same object if it has none.
 * @template {Stated} Saved
 * @param {Saved} stated
 * @param {World} world One in the state that the scene describes.
 * @returns {Layout & Pick<Saved, "view">}
 */
export function inNumbers(stated, world) {
  /** @type {(own: Fields, present: object, implied?: string[]) => Fields} */
  const numbers = (own, present, implied = []) => {
    const keys = [...implied, ...Object.keys(own).filter((key) => hasFormula(own[key], key))];
    const known = keys.filter((key) => key in present);
    return { ...own, ...Object.fromEntries(known.map((key) => [key, Reflect.get(present, key)])) };
  };
  const isDriven = solidsOf(/** @type {never} */ (stated)).some(({ motion }) => motion);
  if (!stated.parameters && !isDriven && !hasFormula(stated)) return /** @type {never} */ (stated);
  const scene = numbers(stated, world.settings());
  for (const list of LISTS.filter((each) => stated[each])) {
    scene[list] = stated[list]?.map((own) => {
      const implied = "motion" in own ? DRIVEN : Reflect.get(IMPLIED, list);
      return implied || hasFormula(own) ? numbers(own, world.get(own.id), implied) : own;
    });
  }
  return /** @type {never} */ (scene);
}

/** @type {(a: unknown, b: unknown) => boolean} */
const isSame = (a, b) =>
  a === b || (isObject(a) && isObject(b) && Object.keys({ ...a, ...b }).every((key) => isSame(a[key], b[key])));

/** @type {(value: unknown) => boolean} */
const isZero = (value) => (isObject(value) ? Object.values(value).every(isZero) : value === 0);

/** @type {WeakMap<object, number>} The id of what a new thing was copied from, whose formulas it takes. */
export const originals = new WeakMap();

/** @type {(edited: unknown, numbers: unknown, stated: unknown) => unknown} */
function merged(edited, numbers, stated) {
  if (numbers === stated) return edited;
  if (isSame(edited, numbers)) return stated;
  if (!isObject(edited) || !isObject(numbers) || !isObject(stated)) return edited;
  if (!Array.isArray(edited)) {
    const fields = Object.keys(edited).map((key) => [key, merged(edited[key], numbers[key], stated[key])]);
    const zeros = LEFT_OUT.filter((key) => !(key in edited) && isZero(numbers[key])).map((key) => [key, stated[key]]);
    return Object.fromEntries([...fields, ...zeros].filter(([, value]) => value !== undefined));
  }
  /** Things go by their ids, and anything else by its place. @type {(item: unknown, index: number) => unknown} */
  const keyOf = (item, index) => (isObject(item) && "id" in item ? (originals.get(item) ?? item.id) : index);
  const olds = Object.values(numbers);
  const places = new Map(olds.map((item, index) => [keyOf(item, index), index]));
  return edited.map((item, index) => {
    // A point or a stop that another has pushed along the list is known by its numbers.
    const hasMoved = isObject(item) && !("id" in item) && !isSame(item, numbers[index]);
    const twin = hasMoved ? olds.findIndex((old) => isSame(item, old)) : -1;
    const place = twin >= 0 ? twin : places.get(keyOf(item, index));
    return place === undefined ? item : merged(item, numbers[place], stated[place]);
  });
}

/**
 * An edited scene, with the formula of every number that the edit has not changed.
 * @template {Layout} Edited
 * @param {Edited} edited
 * @param {Layout} numbers What it was before, as `inNumbers` gave it.
 * @param {Stated} stated What that was made from.
 * @returns {Stated & Pick<Edited, "view">}
 */
export function withFormulas(edited, numbers, stated) {
  if (numbers === stated) return edited;
  const scene = /** @type {Edited} */ (structuredClone(merged(edited, numbers, stated)));
  const before = new Map(thingsOf(numbers).map((thing) => [thing.id, thing]));
  /** @type {(thing: object) => unknown} */
  const poseOf = (thing) => ["position", "orientation"].map((key) => Reflect.get(thing, key));
  const moved = moversOf(edited).filter((mover) => !isSame(poseOf(mover), poseOf(before.get(mover.id) ?? {})));
  const [ids, links] = [new Set(moved.map(({ id }) => id)), [...scene.springs, ...scene.joints]];
  // A length or a pivot no longer follows from where things are, once the edit has changed that.
  for (const [index, link] of [...edited.springs, ...edited.joints].entries()) {
    const isStill = !needsOf(link).some((id) => ids.has(id)) && isSame(link, before.get(link.id));
    if (!isStill) Object.assign(links[index], { ...link, ...links[index] });
  }
  return scene;
}

/** A world's present state in numbers. @param {World} world */
export const layoutOf = (world) => inNumbers(world.toScene(), world);
