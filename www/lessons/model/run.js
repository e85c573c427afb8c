// Takes a part's measurements as its world is stepped. Going back in time takes back what was measured later.

import { rowsOf } from "./lesson.js";
import { locate } from "./moments.js";

/** @import { Scene, World, WorldEvents } from "../../core/session.js" */
/** @import { Part, Values } from "./lesson.js" */

/**
 * What a measurement may use besides the world. All of it comes from the engine.
 * @typedef {object} Evidence
 * @property {WorldEvents[number][]} events Those of the run so far.
 * @property {Values} earlier What has been measured at moments so far.
 * @property {(changes: Scene, steps: number, name: string) => import("./things.js").Thing[]} rerun A thing's state at
 *   the start and after each step, in another world that differs from this run's by some top-level keys.
 */

/** The most events that a run remembers. */
const MOST_EVENTS = 50_000;

/** Times this close, as a share, are one moment: a sum of steps is not exactly their product. */
const SAME_TIME = 1e-9;

export class Run {
  /** @type {Map<string, { time: number, values: Values }>} */
  #found = new Map();
  /** @type {{ name: string, time: number }[]} Each fall and event that counts toward an `nth`. */
  #sightings = [];
  /** @type {WorldEvents[number][]} */
  #events = [];
  /** @type {{ time: number, snapshot?: Uint8Array, above: string[] }} The start of the step under way. */
  #before = { time: 0, above: [] };
  /** @type {Map<string, import("./things.js").Thing[]>} */
  #reruns = new Map();
  #World;
  #moments;

  /**
   * @param {new (scene?: Scene) => World} World
   * @param {Part} part
   * @param {Values} p
   * @param {World} world At its start.
   */
  constructor(World, part, p, world) {
    this.#World = World;
    this.part = part;
    this.p = p;
    this.#moments = Object.entries(part.moments?.(p) ?? {});
    this.#record("start", world, []);
  }

  /** @type {(name: string, time: number) => boolean} */
  hasReached(name, time) {
    return (this.#found.get(name)?.time ?? Infinity) <= time * (1 + SAME_TIME);
  }

  /** Call before each step. @param {World} world */
  beforeStep(world) {
    const { time } = world;
    if (time <= this.#before.time) {
      for (const name of this.#found.keys()) if (!this.hasReached(name, time)) this.#found.delete(name);
      this.#sightings = this.#sightings.filter((sighting) => sighting.time <= time);
      this.#events = this.#events.filter((event) => event.time <= time);
    }
    this.part.drive?.(world, this.p);
    const pending = this.#moments.filter(([name]) => !this.#found.has(name));
    this.#before = {
      time,
      snapshot: pending.some(([, { holds }]) => !holds) ? world.snapshot() : undefined,
      above: pending.filter(([, { falls }]) => falls && falls(world) > 0).map(([name]) => name),
    };
  }

  /**
   * Call after each step.
   * @param {World} world
   * @param {WorldEvents[number][]} events
   * @returns {string[]} The moments that were in it.
   */
  afterStep(world, events) {
    const { time: start, snapshot, above } = this.#before;
    /** @type {World | undefined} */
    let spare;
    /** @param {number} dt */
    const replay = (dt) => {
      spare ??= new this.#World();
      spare.restore(/** @type {Uint8Array} */ (snapshot));
      spare.takeEvents();
      spare.step(dt);
      return spare;
    };
    const reached = [];
    try {
      for (const [name, moment] of this.#moments.filter(([name]) => !this.#found.has(name))) {
        const { time, after = "start", falls, event, holds, nth = 1 } = moment;
        const due = Number(this.#found.get(after)?.time) + Number(time);
        if (holds?.(world) || Math.abs(due - world.time) <= SAME_TIME * due) this.#record(name, world, events);
        else if (due < world.time) this.#record(name, replay(Math.max(due - start, 0)));
        else if ((falls && above.includes(name) && falls(world) <= 0) || (event && events.some(event))) {
          const dt = locate(moment, replay, world.time - start);
          this.#sightings.push({ name, time: start + dt });
          if (this.#sightings.filter((other) => other.name === name).length === nth) this.#record(name, replay(dt));
        }
        if (this.#found.has(name)) reached.push(name);
      }
    } finally {
      spare?.free();
    }
    if (this.#events.length < MOST_EVENTS) this.#events.push(...events);
    return reached;
  }

  /**
   * @param {string} name
   * @param {World} world
   * @param {WorldEvents[number][]} latest The events of this step, up to the moment.
   */
  #record(name, world, latest = world.takeEvents()) {
    const evidence = { ...this.evidence(world.time), events: [...this.#events, ...latest] };
    /** @type {Values} */
    const values = {};
    for (const [id, row] of rowsOf(this.part, this.p)) {
      if (row.at === name) values[id] = evidence.earlier[id] = row.measure(world, evidence);
    }
    this.#found.set(name, { time: world.time, values });
  }

  /**
   * @param {number} time
   * @returns {Evidence}
   */
  evidence(time) {
    const past = [...this.#found].filter(([name]) => this.hasReached(name, time));
    return {
      events: this.#events.filter((event) => event.time <= time),
      earlier: Object.assign({}, ...past.map(([, { values }]) => values)),
      rerun: (changes, steps, name) => this.#rerun(changes, steps, name),
    };
  }

  /** @type {Evidence["rerun"]} */
  #rerun(changes, steps, name) {
    const key = JSON.stringify([changes, name]);
    const known = this.#reruns.get(key) ?? [];
    if (known.length > steps) return known.slice(0, steps + 1);
    const world = new this.#World({ ...this.part.scene(this.p), ...changes });
    try {
      // Running further than asked spares a caller who follows the clock from starting again at every step.
      const states = Array.from({ length: Math.max(steps + 1, 2 * known.length) }, (_, index) => {
        if (index > 0) world.step();
        return /** @type {import("./things.js").Thing} */ (world.get(name));
      });
      this.#reruns.set(key, states);
      return states.slice(0, steps + 1);
    } finally {
      world.free();
    }
  }

  /**
   * Every row that has a measured value by now.
   * @param {World} world
   * @returns {Values}
   */
  measured(world) {
    const evidence = this.evidence(world.time);
    const live = rowsOf(this.part, this.p).filter(([, row]) => !row.at);
    return { ...evidence.earlier, ...Object.fromEntries(live.map(([id, row]) => [id, row.measure(world, evidence)])) };
  }

  /**
   * Every row that has a predicted value at a time.
   * @param {number} time
   * @returns {Values}
   */
  predicted(time) {
    const pairs = rowsOf(this.part, this.p).map(([id, row]) => [id, row.predict?.(this.p, time)]);
    return Object.fromEntries(pairs.filter(([, value]) => Number.isFinite(value)));
  }
}
