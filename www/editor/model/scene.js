// The scene that is being edited: plain data as `toScene` gives it, in which everything has an id.

import { t } from "../../strings/index.js";

/** @import { SavedScene, World } from "../../../pkg/kinelab.js" */
/** @import { Engine } from "../../engine.js" */

/** @typedef {Omit<SavedScene, "view"> & { view: import("./view.js").AuthoredView }} Draft */
/** @typedef {Draft["planes"][number]} Plane */
/** @typedef {Draft["bodies"][number]} Body */
/** @typedef {Draft["particles"][number] | Body} Mover */
/** @typedef {Draft["springs"][number] | Draft["joints"][number]} Link */
/** @typedef {Draft["forces"][number]} Force */
/** @typedef {Plane | Mover | Link | Force} Thing */

const LISTS = /** @type {const} */ (["planes", "particles", "bodies", "springs", "joints", "forces"]);
const KINDS = /** @type {const} */ (["plane", "particle", "body", "spring", "joint", "force"]);

/** @type {(scene: Pick<Draft, typeof LISTS[number]>) => Thing[]} */
export const thingsOf = (scene) => LISTS.flatMap((list) => /** @type {Thing[]} */ (scene[list]));

/** @type {(scene: Draft) => Mover[]} */
export const moversOf = (scene) => [...scene.particles, ...scene.bodies];

/** @type {(scene: Draft) => Link[]} */
export const linksOf = (scene) => [...scene.springs, ...scene.joints];

/** @type {(scene: Draft, id: number | undefined) => Thing | undefined} */
export const find = (scene, id) => (id === undefined ? undefined : thingsOf(scene).find((thing) => thing.id === id));

/** @type {(scene: Draft, id: number | undefined) => Mover | undefined} */
export const findMover = (scene, id) =>
  scene.particles.find((thing) => thing.id === id) ?? scene.bodies.find((thing) => thing.id === id);

/** @type {(scene: Draft, thing: Thing) => number} */
const listIndex = (scene, thing) => LISTS.findIndex((list) => /** @type {Thing[]} */ (scene[list]).includes(thing));

/** @type {(scene: Draft, thing: Thing) => string} */
export const labelOf = (scene, thing) => thing.name ?? t(`thing.${KINDS[listIndex(scene, thing)]}`, { id: thing.id });

/**
 * "box", or else "box 2", "box 3" and so on.
 * @param {Draft} scene
 * @param {string} wanted
 */
export function freeName(scene, wanted) {
  const taken = new Set(thingsOf(scene).map(({ name }) => name));
  const stem = wanted.replace(/ \d+$/, "");
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${stem} ${count}`;
  return name;
}

/**
 * Lets the engine add or change one thing, with its checks and its defaults. Only that thing is copied back, so that
 * the engine's rounding never creeps into the rest.
 * @template {number | undefined} Id
 * @param {Engine} engine
 * @param {Draft} scene
 * @param {(world: World) => Id} act Returns the thing's id, or nothing if it changed the settings.
 */
export function throughEngine(engine, scene, act) {
  const world = new engine.World(scene);
  try {
    const id = act(world);
    if (id === undefined) {
      Object.assign(scene, { gravitation: undefined }, world.settings(), { view: scene.view });
      return id;
    }
    const saved = /** @type {Draft} */ (world.toScene());
    const [before, after] = [find(scene, id), /** @type {Thing} */ (find(saved, id))];
    if (!before) /** @type {Thing[]} */ (scene[LISTS[listIndex(saved, after)]]).push(after);
    else {
      for (const key of Object.keys(before)) Reflect.deleteProperty(before, key);
      Object.assign(before, after);
    }
    return id;
  } finally {
    world.free();
  }
}

/**
 * Takes a thing away, with whatever is attached to it.
 * @param {Draft} scene
 * @param {number} id
 */
export function remove(scene, id) {
  /** @param {{ id?: number, a?: number, b?: number, on?: number }} thing */
  const stays = (thing) => ![thing.id, thing.a, thing.b, thing.on].includes(id);
  for (const list of [...LISTS, /** @type {const} */ ("materialPairs")]) {
    Object.assign(scene, { [list]: /** @type {Thing[]} */ (scene[list]).filter(stays) });
  }
}

/**
 * Copies a thing in place, with its colour, its forces and whatever ties it to the world.
 * @param {Draft} scene
 * @param {Thing} thing
 * @returns {Thing[]} The copy, and then the copies of those.
 */
export function copy(scene, thing) {
  const ties = linksOf(scene).filter(({ a, b }) => a === thing.id && b === undefined);
  const id = 1 + thingsOf(scene).reduce((most, each) => Math.max(most, each.id), 0);
  return [thing, ...ties, ...scene.forces.filter(({ on }) => on === thing.id)].map((original, index) => {
    const twin = { ...structuredClone(original), id: id + index };
    if (twin.name) twin.name = freeName(scene, twin.name);
    if (index > 0) Object.assign(twin, "on" in twin ? { on: id } : { a: id });
    if (scene.view.colors?.[original.id]) scene.view.colors[twin.id] = scene.view.colors[original.id];
    /** @type {Thing[]} */ (scene[LISTS[listIndex(scene, original)]]).push(twin);
    return twin;
  });
}
