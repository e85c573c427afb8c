// All that can be read in a scene, in groups, for the menus of readouts and plots.

import { thingsIn } from "../../run/replay.js";
import { t } from "../../strings/index.js";
import { quantitiesOf } from "./links.js";
import { offeredIn } from "./measures.js";
import { NAMES, QUANTITIES } from "./quantities.js";
import { described } from "./readings.js";
import { nameOf, quoted } from "./things.js";

/** @import { Session, World } from "../../core/session.js" */
/** @import { Stated } from "./readings.js" */

/** @typedef {{ title: string, items: Stated[] }} Group */

/** A scene of more things than this has too many links and pivots for a menu, and takes too long to list. */
const MOST_THINGS = 400;

/** The most links that a menu lists. */
const MOST_LINKS = 24;

/** Which group a quantity is in. @param {string} name */
const groupOf = (name) =>
  /** @type {"force" | "torque" | "work" | "power" | "total" | "link" | undefined} */ (
    /^(force|torque|work|power|total|link)\./.exec(name)?.[1]
  ) ?? (/^(angular|inertia)/.test(name) ? "rotation" : "motion");

/** The world's things as they are now, unless there are too many. @param {World} world */
export const listed = (world) => (thingsIn(world) <= MOST_THINGS ? world.toScene() : undefined);

/**
 * The kinds of force that nothing in a scene could exert.
 * @param {NonNullable<ReturnType<typeof listed>>} scene
 */
function idleKinds({ gravitation, springs, joints, particles, bodies, planar }) {
  /** @param {string} type */
  const has = (type) => joints.some((joint) => joint.type === type);
  const isPossible = {
    gravitation,
    spring: springs.length,
    damper: springs.length,
    joint: joints.length,
    torsionSpring: has("hinge"),
    string: has("string"),
    gear: has("gear"),
    wire: has("wire"),
    planar: planar || has("planar"),
    lock: [...particles, ...bodies].some(({ lock }) => lock),
    drive: [...particles, ...bodies].some(({ motion }) => motion),
    rollingResistance: bodies.length,
    angularDrag: bodies.length,
  };
  return Object.entries(isPossible).flatMap(([kind, may]) => (may ? [] : [kind]));
}

/**
 * The readings of one link, with a tension for each stretch of a string.
 * @param {import("../../../pkg/kinelab.js").State} link
 * @returns {Stated[]}
 */
function readingsOfLink(link) {
  const stretches = "tensions" in link ? link.tensions.length : 1;
  return quantitiesOf(link).flatMap((quantity) =>
    quantity === "link.tension" && stretches > 1
      ? Array.from({ length: stretches }, (_, index) => ({ quantity, of: link.id, stretch: index + 1 }))
      : [{ quantity, of: link.id }],
  );
}

/** The measures that a student may see. @type {(session: Session) => Stated[]} */
const offeredMeasures = (session) =>
  offeredIn(session).map(({ name }) => ({ measure: session.engine.writeName(name) }));

/**
 * @param {Session} session
 * @param {boolean} hasFrame Whether readings are taken in the frame of a thing.
 * @returns {Group[]}
 */
export function catalogueOf(session, hasFrame) {
  const { world } = session;
  const scene = listed(world);
  const idle = [...(scene ? idleKinds(scene) : []), ...(hasFrame ? [] : ["inertial"])];
  const names = NAMES.filter((name) => !idle.includes(name.split(".")[1]));
  const links = [...(scene?.springs ?? []), ...(scene?.joints ?? [])].slice(0, MOST_LINKS);
  /** @type {(group: Exclude<ReturnType<typeof groupOf>, "link">) => Group} */
  const quantities = (group) => ({
    title: t(`group.${group}`),
    items: names.filter((name) => groupOf(name) === group),
  });
  return [
    { title: t("group.measures"), items: offeredMeasures(session) },
    .../** @type {const} */ (["motion", "rotation", "force", "torque", "work", "power"]).map(quantities),
    ...links.map(({ id }) => ({ title: nameOf(world, id), items: readingsOfLink(world.get(id)) })),
    quantities("total"),
  ].filter(({ items }) => items.length > 0);
}

/**
 * The numbers in a reading: itself, and for a vector its components.
 * @param {World} world
 * @param {Stated} stated
 * @returns {Stated[]}
 */
export function numbersIn(world, stated) {
  const { quantity, measure, ...rest } = described(stated);
  const parts = /** @type {const} */ (["x", "y", "z"]);
  if (measure !== undefined) {
    return [stated, ...(isVector(world, measure) ? parts.map((part) => ({ measure, part })) : [])];
  }
  if (!QUANTITIES[/** @type {keyof typeof QUANTITIES} */ (quantity)].isVector) return [stated];
  const paths = parts.map((part) => `${quantity}.${part}`);
  return [stated, ...(typeof stated === "string" ? paths : paths.map((path) => ({ quantity: path, ...rest })))];
}

/** It is so even while it has no value. @type {(world: World, formula: string) => boolean} */
function isVector(world, formula) {
  try {
    world.measure(`(${formula}).x`);
    return true;
  } catch (error) {
    return !(/** @type {{ place?: unknown }} */ (error).place);
  }
}

/**
 * A text that is the same for two ways of stating one reading.
 * @param {Session} session
 * @param {Stated} stated
 */
export function keyOf(session, stated) {
  const { quantity, of, stretch, measure, part } = described(stated);
  if (measure !== undefined) {
    const own = session.world.settings().measures?.find(({ name }) => quoted(name) === measure);
    return `measure ${own?.name ?? measure}${part ? ` ${part}` : ""}`;
  }
  return [quantity, of && (session.resolve(of) ?? of), stretch].filter(Boolean).join(" ");
}
