// A scene as plain data in the form that `toScene` gives, where everything has an id.

/** @import { SavedScene, World } from "../../pkg/kinelab.js" */
/** @import { Engine } from "../engine.js" */

/** @typedef {Omit<SavedScene, "view"> & { view?: unknown }} Layout */
/** @typedef {Layout["planes"][number]} Plane */
/** @typedef {Layout["bodies"][number]} Body */
/** @typedef {Layout["particles"][number]} Particle */
/** @typedef {Particle | Body} Mover */
/** @typedef {Layout["springs"][number]} Spring */
/** @typedef {Layout["joints"][number]} Joint */
/** @typedef {(typeof LISTS)[number]} List */
/** @typedef {Extract<Layout["joints"][number], { type: "string" | "gear" }>} Rigging A joint with no two ends. */
/** @typedef {Layout["springs"][number] | Exclude<Layout["joints"][number], Rigging>} Link */
/** @typedef {Layout["forces"][number]} Force */
/** @typedef {NonNullable<Layout["surfaces"]>[number]} Swept A surface that is made from a curve. */
/** @typedef {Plane | Mover | Swept} Touchable */
/** @typedef {Touchable | Link | Rigging | Force} Thing */

export const LISTS = /** @type {const} */ ([
  "planes",
  "particles",
  "bodies",
  "springs",
  "joints",
  "forces",
  "surfaces",
]);

/** @type {(scene: Layout) => Thing[]} */
export const thingsOf = (scene) => LISTS.flatMap((list) => /** @type {Thing[]} */ (scene[list] ?? []));

/** @type {(scene: Layout) => Mover[]} */
export const moversOf = (scene) => [...scene.particles, ...scene.bodies];

/** Whatever has a material. @type {(scene: Layout) => Touchable[]} */
export const touchablesOf = (scene) => [...solidsOf(scene), ...(scene.surfaces ?? [])];

/**
 * @param {Thing} thing
 * @returns {thing is Mover}
 */
export const isMover = (thing) => "position" in thing && !("sweep" in thing);

/** @type {(thing: Thing) => thing is Body} */
export const isBody = (thing) => "shape" in thing;

/** @type {(thing: Thing) => thing is Plane} */
export const isPlane = (thing) => "normal" in thing;

/**
 * @param {Thing} thing
 * @returns {thing is Link}
 */
export const isLink = (thing) => "a" in thing && !isRigging(thing);

/** @type {(link: Link) => link is Extract<Joint, { type: "rod" | "rope" }>} */
export const isLine = (link) => "length" in link;

/** Whatever things are stood on and kept out of. @type {(scene: Layout) => (Plane | Mover)[]} */
export const solidsOf = (scene) => [...scene.planes, ...moversOf(scene)];

/** @type {(thing: Touchable) => boolean} */
export const isFree = (thing) => isMover(thing) && !thing.fixed;

/** @type {(thing: Thing) => boolean} */
export const isSensor = (thing) => "sensor" in thing && Boolean(thing.sensor);

/** @typedef {{ id: number, groups?: string[], ignores?: string[], collidesWith?: string[] }} Grouped */

/** @type {(thing: Grouped, other: Grouped) => boolean} */
const accepts = ({ ignores = [], collidesWith }, { groups = [] }) =>
  !ignores.some((name) => groups.includes(name)) && (collidesWith?.some((name) => groups.includes(name)) ?? true);

/** Whether something can hold a thing up or be in its way: it is no sensor, and their groups let them meet. @type {(obstacle: Thing, thing: Grouped) => boolean} */
export const bars = (obstacle, thing) => !isSensor(obstacle) && accepts(obstacle, thing) && accepts(thing, obstacle);

/** @type {(thing: Thing) => thing is Rigging} */
export const isRigging = (thing) => "through" in thing || "ratio" in thing;

/** The joints between two things, or between one and the world. @param {Layout} scene */
export const tiesOf = (scene) => scene.joints.filter((joint) => joint.type !== "string" && joint.type !== "gear");

/** @type {(scene: Layout) => Link[]} */
export const linksOf = (scene) => [...scene.springs, ...tiesOf(scene)];

/** The ids of what a thing or a pair cannot be without. @param {object} thing */
export function needsOf(thing) {
  /** @type {{ a?: number, b?: number, on?: number, through?: { on?: number }[] }} */
  const { a, b, on, through = [] } = thing;
  return [a, b, on, ...through.map((stop) => stop.on)].filter((id) => id !== undefined);
}

/** @type {(scene: Layout, id: number | undefined) => Thing | undefined} */
export const find = (scene, id) => (id === undefined ? undefined : thingsOf(scene).find((thing) => thing.id === id));

/** @type {(scene: Layout, id: number | undefined) => Mover | undefined} */
export const findMover = (scene, id) =>
  scene.particles.find((thing) => thing.id === id) ?? scene.bodies.find((thing) => thing.id === id);

/** @type {(scene: Layout, thing: Thing) => number} */
export const listIndex = (scene, thing) =>
  LISTS.findIndex((list) => /** @type {Thing[]} */ (scene[list] ?? []).includes(thing));

/**
 * Runs something on a world at the start of a scene.
 * @template Result
 * @param {Engine} engine
 * @param {import("../../pkg/kinelab.js").Scene} scene
 * @param {(start: World) => Result} use
 */
export function atStart(engine, scene, use) {
  const start = new engine.World(scene);
  try {
    return use(start);
  } finally {
    start.free();
  }
}

/**
 * Lets the engine add things or change one, with its checks and its defaults. Only those are copied back, so that
 * the engine's rounding never creeps into the rest.
 * @param {Engine} engine
 * @param {Layout} scene
 * @param {(world: World) => unknown} act If it adds things, it returns the id of one.
 * @param {number} [changed] The id of what it changes. With neither, it changes the settings.
 */
export function throughEngine(engine, scene, act, changed) {
  return atStart(engine, scene, (world) => {
    const added = act(world);
    const id = typeof added === "number" ? added : changed;
    if (id === undefined) {
      const { formulas, ...settings } = world.settings();
      Object.assign(scene, { gravitation: undefined, planar: undefined }, settings, {
        view: scene.view,
        solve: scene.solve,
      });
      return id;
    }
    const saved = world.toScene();
    const before = find(scene, id);
    if (before) {
      for (const key of Object.keys(before)) Reflect.deleteProperty(before, key);
      Object.assign(before, find(saved, id));
      return id;
    }
    const known = new Set(thingsOf(scene).map((thing) => thing.id));
    for (const list of LISTS) {
      const fresh = saved[list]?.filter((thing) => !known.has(thing.id)) ?? [];
      if (fresh.length > 0) Object.assign(scene, { [list]: [...(scene[list] ?? []), ...fresh] });
    }
    return id;
  });
}
