// The run so far, as snapshots and the steps after each. The engine repeats itself bit for bit, so any moment can be
// worked out again. That happens in a second world, which is why looking at the past never disturbs the present.

import { Emitter } from "../../core/emitter.js";

/** @import { World } from "../../core/session.js" */

/**
 * A stretch of the run in which nothing was edited.
 * @typedef {object} Stretch
 * @property {Uint8Array} snapshot
 * @property {number[]} times When it starts, and when each step ends.
 * @property {(number | undefined)[]} steps What each step was given.
 */

/** The most bytes that one run keeps. Beyond that, its start is forgotten. */
export const MOST_BYTES = 12 * 2 ** 20;

/** Steps between snapshots: the most that reaching a moment has to repeat. */
const STRETCH_STEPS = 30;

/** About what a stretch's lists take. */
const STRETCH_BYTES = 200 + 24 * STRETCH_STEPS;

/** A scene with more things than the first is recorded only on request, and with more than the second, never. */
const MOST_THINGS = { always: 200, onRequest: 10_000 };

/** Milliseconds that an instrument may take to catch up with the run when it opens. */
const CATCHING_UP = 300;

/** The calls after which steps alone would not give the same world. */
const EDITS = /** @type {const} */ ([
  "addPlane",
  "addParticle",
  "addBody",
  "addSpring",
  "addJoint",
  "addForce",
  "remove",
  "set",
  "configure",
  "setForce",
  "applyImpulse",
]);

/**
 * @typedef {object} HistoryEvents
 * @property {[]} cut What lay ahead of the present moment is no longer going to happen.
 */

/** @extends {Emitter<HistoryEvents>} */
export class History extends Emitter {
  /** @type {Stretch[]} */
  stretches = [];
  /** @type {Stretch[]} The run before the last reset. */
  previous = [];
  bytes = 0;
  #requests = 0;
  #isEdited = false;
  #isRewound = false;
  #isSeeking = false;
  /** @type {World | undefined} */
  #spare;
  #session;

  /** @param {import("../../core/lab.js").Lab} lab */
  constructor(lab) {
    super();
    this.#session = lab.session;
    this.#watch(lab.session.world);
    lab.session.on("load", ({ isReset }) => {
      if (!isReset || this.stretches.length > 0) this.previous = isReset ? this.stretches : [];
      this.#clear();
      this.#watch(lab.session.world);
    });
    lab.on("dispose", () => this.#spare?.free());
  }

  get start() {
    return this.stretches[0]?.times[0] ?? this.#session.world.time;
  }

  get end() {
    return this.stretches.at(-1)?.times.at(-1) ?? this.#session.world.time;
  }

  /** Whether the scene is small enough to be recorded now. */
  get isRecording() {
    const { particles, bodies, springs, joints } = this.#session.world.counts();
    return particles + bodies + springs + joints <= MOST_THINGS[this.#requests > 0 ? "onRequest" : "always"];
  }

  /** Has a large scene recorded too, until the function that it returns is called. */
  request() {
    this.#requests++;
    return () => void this.#requests--;
  }

  /**
   * A grab, a lesson and the host page all edit the world directly, so the calls themselves are watched.
   * @param {World} world
   */
  #watch(world) {
    /** @type {(name: Exclude<keyof World, "time">, after: () => void) => void} */
    const follow = (name, after) => {
      const call = world[name];
      const watched = (/** @type {unknown[]} */ ...args) => {
        const result = Reflect.apply(call, world, args);
        if (!this.#isSeeking) after();
        return result;
      };
      Object.defineProperty(world, name, { value: watched, configurable: true, writable: true });
    };
    for (const name of EDITS) {
      follow(name, () => {
        this.#cut();
        this.#isEdited = true;
      });
    }
    for (const name of /** @type {const} */ (["restore", "advance"])) {
      follow(name, () => {
        this.#clear();
        this.emit("cut");
      });
    }
    const { step } = world;
    const recorded = (/** @type {number | undefined} */ dt) => {
      if (dt === 0) return;
      this.#cut();
      const stretch = this.#current();
      try {
        step.call(world, dt);
      } catch (error) {
        this.#isEdited = true;
        throw error;
      }
      stretch?.steps.push(dt);
      stretch?.times.push(world.time);
    };
    Object.defineProperty(world, "step", { value: recorded, configurable: true, writable: true });
  }

  #clear() {
    this.stretches = [];
    this.bytes = 0;
    this.#isRewound = false;
  }

  /** @param {Stretch | undefined} stretch */
  #forget(stretch) {
    if (stretch) this.bytes -= stretch.snapshot.length + STRETCH_BYTES;
  }

  /** The stretch that the next step belongs to. */
  #current() {
    const last = this.stretches.at(-1);
    if (last && !this.#isEdited && last.steps.length < STRETCH_STEPS) return last;
    if (!this.isRecording) return void this.#clear();
    if (last?.steps.length === 0) this.#forget(this.stretches.pop());
    const { world } = this.#session;
    /** @type {Stretch} */
    const stretch = { snapshot: world.snapshot(), times: [world.time], steps: [] };
    this.stretches.push(stretch);
    this.bytes += stretch.snapshot.length + STRETCH_BYTES;
    while (this.bytes > MOST_BYTES && this.stretches.length > 1) this.#forget(this.stretches.shift());
    this.#isEdited = false;
    return stretch;
  }

  /** Makes the moment that was rewound to the end of the run. */
  #cut() {
    if (!this.#isRewound) return;
    const { time } = this.#session.world;
    while (Number(this.stretches.at(-1)?.times[0]) >= time) this.#forget(this.stretches.pop());
    const last = this.stretches.at(-1);
    if (last) {
      last.steps.length = last.times.findLastIndex((end) => end <= time);
      last.times.length = last.steps.length + 1;
      const part = time - last.times[last.steps.length];
      if (part > 0) {
        last.steps.push(part);
        last.times.push(time);
      }
    }
    this.#isRewound = false;
    this.#isEdited = true;
    this.emit("cut");
  }

  /**
   * The second world, in the state of a snapshot. It is good until the next call that uses it.
   * @param {Uint8Array} snapshot
   */
  spare(snapshot) {
    this.#spare ??= new this.#session.engine.World();
    this.#spare.restore(snapshot);
    return this.#spare;
  }

  /**
   * The second world at any moment of the run, between two steps too.
   * @param {number} time
   */
  at(time) {
    const stretch = this.stretches.findLast(({ times }) => times[0] <= time);
    if (!stretch) return undefined;
    const world = this.spare(stretch.snapshot);
    for (const [index, dt] of stretch.steps.entries()) {
      const isWhole = stretch.times[index + 1] <= time;
      world.step(isWhole ? dt : time - world.time);
      if (!isWhole) break;
    }
    return world;
  }

  /**
   * The end of the step that is so many steps from a moment, or the nearest that there is.
   * @param {number} time
   * @param {number} steps
   */
  stepFrom(time, steps) {
    const times = [...new Set(this.stretches.flatMap((stretch) => stretch.times))];
    const before = times.findLastIndex((end) => end <= time);
    const index = before + steps + Number(steps < 0 && times[before] < time);
    return times[Math.min(Math.max(index, 0), times.length - 1)] ?? time;
  }

  /** Takes the real world to a moment of the run. What comes after is kept until it is stepped or edited. @param {number} time */
  seek(time) {
    this.#session.pause();
    if (this.#isEdited && !this.#isRewound) this.#current();
    const world = this.at(Math.min(Math.max(time, this.start), this.end));
    if (!world) return;
    this.#isSeeking = true;
    try {
      this.#isRewound = true;
      this.#session.restore(world.snapshot());
    } finally {
      this.#isSeeking = false;
    }
  }

  /**
   * What a reading would have been at each step of a run: of its end at least, if all of it would take too long.
   * @template Value
   * @param {Stretch[]} stretches
   * @param {(world: World) => Value} read
   */
  reread(stretches, read) {
    const deadline = performance.now() + CATCHING_UP;
    const pieces = [];
    for (const { snapshot, steps } of stretches.toReversed()) {
      const world = this.spare(snapshot);
      const piece = snapshot === stretches[0].snapshot ? [{ time: world.time, value: read(world) }] : [];
      for (const dt of steps) {
        world.step(dt);
        piece.push({ time: world.time, value: read(world) });
      }
      pieces.push(piece);
      if (performance.now() > deadline) break;
    }
    return pieces.reverse().flat();
  }
}
