// One running world: what it started from, what has happened to it, whether it plays, and what is selected.

import { readView } from "../document/check.js";
import { History } from "../run/history.js";
import { Emitter } from "./emitter.js";
import { withoutFixedRates } from "./upgrade.js";
import { clamp } from "./vector.js";

/** @typedef {import("../../pkg/kinelab.js").World} World */
/** @typedef {import("../../pkg/kinelab.js").Scene} Scene */
/** @typedef {ReturnType<World["takeEvents"]>} WorldEvents */

/**
 * @typedef {object} SessionEvents
 * @property {[{ isReset: boolean }]} load There is a new `world`. `isReset` asks views to stay as they are.
 * @property {[]} beforestep
 * @property {[WorldEvents]} step After every step, with the events in it. The session alone calls `takeEvents`.
 * @property {[]} restore The world jumped to a snapshot, or to another moment of the run.
 * @property {[]} change The world or the view was edited between steps.
 * @property {[]} select
 * @property {[]} playback Playing, the speed or keeping up changed.
 */

/** The version of the scene format that the page writes. @type {ReturnType<World["toScene"]>["version"]} */
export const SCENE_VERSION = 2;

/** The most real seconds that one frame counts, so that a hidden tab does not come back to a backlog. */
const LONGEST_FRAME = 0.25;

/** Milliseconds of stepping in one frame, after which the simulation slows down and the page does not. */
const STEPPING_BUDGET = 14;

/** The page says that it is behind below the first share of the speed asked for, until it is above the second. */
const LAG_THRESHOLDS = [0.8, 0.95];

/** The real seconds for which it must be behind first, so that a hitch while the page starts goes unremarked. */
const LAG_PATIENCE = 1;

/** @extends {Emitter<SessionEvents>} */
export class Session extends Emitter {
  /** @type {Scene} What `reset` goes back to. */
  scene;
  /** @type {import("../document/schema.js").View} A copy of the scene's `view`. */
  view;
  /** @type {number | undefined} */
  selection;
  playing = false;
  /** Slow motion and fast forward. It changes when steps are taken, never what they do. */
  speed = 1;
  /** The share of the speed asked for that the device has lately managed. */
  pace = 1;
  lagging = false;
  /** Milliseconds that the engine took for the last step. */
  stepTime = 0;
  /** Steps that real time has called for and that are not yet taken. */
  #owed = 1;
  /** Real seconds for which frames have mostly dropped steps. */
  #behindFor = 0;

  /**
   * @param {import("../engine.js").Engine} engine
   * @param {Scene} scene
   */
  constructor(engine, scene) {
    super();
    this.engine = engine;
    this.view = readView(scene?.view);
    /** The log of the run, and the world's place in it. */
    this.history = new History(engine, scene);
    this.scene = scene;
  }

  /** Replaced on every load and reset, so do not keep it. Whatever is done to it is logged. */
  get world() {
    return this.history.world;
  }

  /** Whether there are so many particles and bodies that the page saves work wherever it can. */
  get isCrowd() {
    return this.engine.Painter.isCrowd(this.world);
  }

  /** Whether the scene has ended its own run, and nothing in the log takes it further. */
  get isOver() {
    return this.world.ended && !this.history.isInPast;
  }

  /** How far through the last step to draw: all the way, when paused. */
  get fraction() {
    return this.playing ? Math.min(this.#owed, 1) : 1;
  }

  /**
   * Replaces the world. A bad scene throws, and changes nothing.
   * @param {Scene} scene
   * @param {{ isReset?: boolean }} options With `isReset`, the camera and the selection stay.
   */
  load(scene, { isReset = false } = {}) {
    const view = readView(scene?.view);
    this.history.load(scene, isReset);
    Object.assign(this, { scene, view, pace: 1, stepTime: 0 });
    this.#owed = 1;
    const previous = this.selection;
    if (!isReset || !this.has(previous)) this.selection = undefined;
    this.emit("load", { isReset });
    if (this.selection !== previous) this.emit("select");
  }

  /** Goes back to the start of the scene, paused. */
  reset() {
    this.pause();
    this.load(this.scene, { isReset: true });
  }

  /** Call before a throw or a push, which a run that is over would lose. */
  resetIfOver() {
    if (this.isOver) this.reset();
  }

  /** Throws if a single step of this scene would freeze the page. The engine checks that on every `advance`. */
  checkCost() {
    this.world.advance(0);
  }

  /** A run that is over starts again. */
  play() {
    if (this.playing) return;
    this.resetIfOver();
    this.checkCost();
    this.playing = true;
    this.#owed = 1;
    this.emit("playback");
  }

  pause() {
    if (!this.playing) return;
    Object.assign(this, { playing: false, lagging: false, pace: 1 });
    this.emit("playback");
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.speed = speed;
    this.emit("playback");
  }

  /**
   * One step, with every hook. A hook may pause, which ends the frame's stepping there. In the past, it repeats the
   * run's own step and edits.
   * @param {number} [dt] Seconds, if not the scene's timestep.
   */
  step(dt) {
    if (this.isOver) return this.pause();
    let hasActed = false;
    const wasEdited = this.history.step(dt, {
      before: () => this.emit("beforestep"),
      after: (milliseconds) => {
        this.stepTime = milliseconds;
        const events = this.world.takeEvents();
        // A moment's actions may have changed, added or removed things.
        hasActed = events.some(({ type }) => type === "moment");
        if (hasActed && !this.has(this.selection)) this.select(undefined);
        this.emit("step", events);
      },
    });
    if (wasEdited || hasActed) this.changed();
    if (this.isOver) this.pause();
  }

  /**
   * Pauses, and goes to a moment of the run. What comes after it stays, until a new edit replaces it.
   * @param {number} time
   */
  *seek(time) {
    this.pause();
    yield* this.history.seek(time, { step: () => this.step(), moved: () => this.#jumped() });
  }

  /**
   * Goes to the end of the run, and makes it so many steps longer.
   * @param {number} steps
   */
  *runOn(steps) {
    const { history } = this;
    const { log } = history;
    if (history.isInPast) yield* this.seek(history.end);
    for (let taken = 0; taken < steps && log === history.log && !this.isOver; taken++) {
      this.step();
      yield taken / steps;
    }
  }

  /**
   * Takes the whole steps that some real seconds call for. `World.advance` would too, but with no hooks between them.
   * @param {number} elapsed
   */
  advance(elapsed) {
    const { timestep, timeScale } = this.world.settings();
    const wanted = (Math.min(elapsed, LONGEST_FRAME) * this.speed * timeScale) / timestep;
    const deadline = performance.now() + STEPPING_BUDGET;
    this.#owed += wanted;
    while (this.playing && this.#owed >= 1) {
      this.#owed -= 1;
      this.step();
      if (performance.now() > deadline) break;
    }
    const dropped = Math.floor(this.#owed);
    this.#owed -= dropped;
    if (!this.playing || wanted === 0) return;
    this.pace += Math.min(elapsed, 0.1) * 2 * (Math.max(0, 1 - dropped / wanted) - this.pace);
    const counted = Math.min(elapsed, LONGEST_FRAME);
    this.#behindFor = clamp(this.#behindFor + (dropped > 0 ? counted : -counted / 4), 0, LAG_PATIENCE);
    const wasLagging = this.lagging;
    this.lagging = this.pace < LAG_THRESHOLDS[Number(wasLagging)] && (wasLagging || this.#behindFor === LAG_PATIENCE);
    if (this.lagging !== wasLagging) this.emit("playback");
  }

  /** Starts a new run from a snapshot. @param {Uint8Array} snapshot */
  restore(snapshot) {
    this.world.restore(snapshot);
    this.#jumped();
  }

  #jumped() {
    this.#owed = 1;
    if (!this.has(this.selection)) this.select(undefined);
    this.emit("restore");
  }

  /** Call after editing `world` or `view`, so that everything that shows them follows. */
  changed() {
    this.history.settle();
    if (!this.has(this.selection)) this.select(undefined);
    this.emit("change");
  }

  /**
   * Changes top-level settings, now and after a reset.
   * @param {Parameters<World["configure"]>[0]} settings
   */
  configure(settings) {
    this.world.configure(settings);
    // In a scene of version 1, a choice of RK4 would be taken for that version's default.
    const { integrator } = this.world.settings();
    const scene = Number(this.scene?.version) === 1 ? withoutFixedRates(this.scene) : this.scene;
    this.scene = { ...scene, ...settings, version: SCENE_VERSION, integrator };
    this.changed();
  }

  /** @param {number | undefined} id */
  select(id) {
    if (id === this.selection) return;
    this.selection = id;
    this.emit("select");
  }

  /**
   * Whether the world has something with this id.
   * @param {number | undefined} id
   */
  has(id) {
    try {
      return id !== undefined && Boolean(this.world.get(id));
    } catch {
      return false;
    }
  }

  /**
   * The id that a name or an id in a scene's `view` stands for.
   * @param {string | number} reference
   */
  resolve(reference) {
    const named = typeof reference === "string" ? this.world.find(reference) : undefined;
    return named ?? (this.has(Number(reference)) ? Number(reference) : undefined);
  }
}
