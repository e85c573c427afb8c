// The first thing in a throw's way. The engine finds it, by sweeping the projectile along the chords of its arc.

import { length, subtract } from "../../core/vector.js";
import { BODIES } from "./projectiles.js";

/** @import { Vec3 } from "../../core/vector.js" */

/**
 * @typedef {object} Throw
 * @property {import("./projectiles.js").Kind} kind
 * @property {number} radius
 * @property {(share: number) => Vec3} at Its centre after a share of the flight, if nothing were in the way.
 */

/**
 * How many chords the arc has, and then each chord that hits, in turn. A chord is below the arc by its share of the flight
 * squared, times the flight's height: a part in 4,000 at first, and a part in 10⁹ at last.
 */
const CHORDS = [64, 8, 8, 8];

export class Obstacles {
  /** @type {Map<number, "passed" | "plane" | "thing">} What each thing that was hit is. Kept between frames. */
  #roles = new Map();
  /** Whether those are for a particle. */
  #isParticle = false;
  #lab;

  /** @param {import("../../core/lab.js").Lab} lab */
  constructor(lab) {
    const forget = () => this.#roles.clear();
    this.#lab = lab;
    lab.session.on("load", forget);
    lab.session.on("restore", forget);
    lab.session.on("change", forget);
  }

  /** A level floor is passed, since the arc already ends there. So is what the projectile would go through. @param {number} id */
  #roleOf(id) {
    let role = this.#roles.get(id);
    if (!role) {
      const thing = this.#lab.session.world.get(id);
      const isPassed =
        (thing.kind === "plane" && thing.normal[2] === 1) ||
        (thing.kind === "particle" && thing.radius === 0 && this.#isParticle) ||
        ("collidesWith" in thing && Boolean(thing.collidesWith));
      role = isPassed ? "passed" : thing.kind === "plane" ? "plane" : "thing";
      this.#roles.set(id, role);
    }
    return role;
  }

  /**
   * After what share of its flight a throw first touches something other than a level floor, if everything stays where it
   * now is.
   * @param {Throw} flight
   * @returns {{ share: number, id?: number } | undefined} With no `id` for a plane.
   */
  first({ kind, radius, at }) {
    const { world } = this.#lab.session;
    if (this.#isParticle !== (kind === "particle")) this.#roles.clear();
    this.#isParticle = kind === "particle";
    /** @type {import("../../../pkg/kinelab.js").BodyDef} */
    const { shape, orientation } = BODIES[kind === "particle" ? "sphere" : kind](radius, 1);
    const filter = (/** @type {number} */ id) => this.#roleOf(id) !== "passed";
    /** @type {(position: Vec3, direction: Vec3, maxDistance: number) => import("../../../pkg/kinelab.js").Hit | undefined} */
    const cast = (position, direction, maxDistance) =>
      radius === 0
        ? world.raycast({ origin: position, direction, maxDistance, filter })
        : world.shapecast({
            shape,
            position,
            orientation: /** @type {number[]} */ (orientation),
            direction,
            maxDistance,
            filter,
          });

    /** @type {(start: number, span: number, level: number) => { share: number, id?: number } | undefined} */
    const search = (start, span, level) => {
      const part = span / CHORDS[level];
      for (let chord = 0; chord < CHORDS[level]; chord++) {
        const from = start + chord * part;
        const way = subtract(at(from + part), at(from));
        const hit = length(way) > 0 ? cast(at(from), way, length(way)) : undefined;
        if (!hit) continue;
        const id = this.#roleOf(hit.id) === "plane" ? undefined : hit.id;
        if (hit.distance === 0 || level === CHORDS.length - 1)
          return { share: from + (part * hit.distance) / length(way), id };
        const found = search(from, part, level + 1);
        if (found) return found;
      }
      return undefined;
    };
    return search(0, 1, 0);
  }
}
