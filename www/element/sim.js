// <kinelab-sim>: loads a scene, builds a lab around it, and frees it when the element leaves the page.

import { Lab } from "../core/lab.js";
import { Session } from "../core/session.js";
import { loadEngine } from "../engine.js";
import { plugins } from "../plugins/index.js";
import { chooseLanguage } from "../strings/index.js";
import { relayEvents } from "./events.js";
import { Shell } from "./shell.js";
import { isSameSource, readSource, sceneIn } from "./source.js";

/** @import { Source } from "./source.js" */

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class KinelabSim extends HTMLElement {
  static observedAttributes = ["src", "lesson", "scene", "experiment", "values", "theme"];

  /** @type {import("../core/lab.js").Plugin[]} More plug-ins for this element alone. Set it before it loads. */
  plugins = [];

  #shell = new Shell(this);
  /** @type {Lab | undefined} */
  #lab;
  /** @type {Source | undefined} What `load` was given, which comes ahead of the attributes. */
  #given;
  /** Counts loads, so that one that has been overtaken can tell. */
  #loads = 0;
  #isLive = false;
  /** @type {(() => void) | undefined} Resolves `ready`, while that is pending. */
  #settle;
  #ready = this.#pending();
  #followTheme = () => {
    const stated = this.getAttribute("theme");
    const theme = stated === "dark" || (stated !== "light" && prefersDark.matches) ? "dark" : "light";
    this.#shell.setTheme(theme);
    this.#lab?.setTheme(theme);
  };

  constructor() {
    super();
    // A scene that was set before the element was defined is a plain property, which would hide ours.
    if (!Object.hasOwn(this, "scene")) return;
    const { scene } = this;
    Reflect.deleteProperty(this, "scene");
    this.scene = scene;
  }

  /** What `load` or this property was last given. */
  get scene() {
    return this.#given;
  }

  /** A framework may set an equal scene each time that it renders, so only a different one loads afresh. */
  set scene(scene) {
    if (isSameSource(scene ?? undefined, this.#given)) return;
    this.#given = scene ?? undefined;
    if (this.#isLive) this.#start();
  }

  /** Resolves once the scene has loaded or failed. It is a new promise after the scene, `src` or `lesson` changes. */
  get ready() {
    return this.#ready;
  }

  /** The running world, if there is one. A reset replaces it. */
  get world() {
    return this.#lab?.session.world;
  }

  get playing() {
    return this.#lab?.session.playing ?? false;
  }

  /** What plug-ins are given, if a scene has loaded. */
  get lab() {
    return this.#lab;
  }

  play() {
    this.#act((session) => session.play());
  }

  pause() {
    this.#act((session) => session.pause());
  }

  /** Pauses, and takes one step. */
  step() {
    this.#act((session) => {
      session.pause();
      session.checkCost();
      session.step();
    });
  }

  /** Goes back to the start of the scene, paused. */
  reset() {
    this.#act((session) => session.reset());
  }

  /** Shows what has been changed through `world`. */
  refresh() {
    this.#act((session) => session.changed());
  }

  /**
   * Starts afresh on a scene, its JSON text, or the bytes of a scene file.
   * @param {Source} scene
   * @returns {Promise<void>} `ready`.
   */
  load(scene) {
    this.#given = scene;
    if (this.#isLive) this.#start();
    return this.#ready;
  }

  connectedCallback() {
    if (this.#isLive) return;
    this.#isLive = true;
    prefersDark.addEventListener("change", this.#followTheme);
    this.#followTheme();
    this.#start();
  }

  disconnectedCallback() {
    // An element that is only being moved is back before this runs, and keeps its world.
    queueMicrotask(() => {
      if (this.isConnected || !this.#isLive) return;
      this.#isLive = false;
      prefersDark.removeEventListener("change", this.#followTheme);
      this.#stop();
      this.#finish();
    });
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} after
   */
  attributeChangedCallback(name, before, after) {
    if (name === "theme") return this.#followTheme();
    if (name === "scene") {
      this.scene = after ?? undefined;
      return;
    }
    if (before === after || (name !== "src" && name !== "lesson" && !this.hasAttribute("lesson"))) return;
    this.#given = undefined;
    if (this.#isLive) this.#start();
  }

  /** @returns {Promise<void>} */
  #pending() {
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  #finish() {
    this.#settle?.();
    this.#settle = undefined;
  }

  /** Acts at once, or if the scene is still on its way, when it arrives. @param {(session: Session) => void} action */
  #act(action) {
    const act = () => this.#lab?.guard(() => this.#lab && action(this.#lab.session));
    if (this.#settle) this.#ready.then(act);
    else act();
  }

  #stop() {
    this.#loads++;
    this.#lab?.dispose();
    this.#lab = undefined;
    this.#shell.clear();
  }

  async #start() {
    this.#stop();
    const load = this.#loads;
    if (!this.#settle) this.#ready = this.#pending();
    try {
      // Whoever has just connected the element may be about to give it attributes or children.
      await undefined;
      await chooseLanguage(this);
      if (load !== this.#loads) return;
      this.#shell.clear();
      const [engine, { scene, plugin }] = await Promise.all([loadEngine(), this.#readSource()]);
      if (load !== this.#loads) return;
      const session = new Session(engine, sceneIn(engine, scene));
      this.#shell.showStage();
      const lab = new Lab(this.#shell, session);
      this.#lab = lab;
      session.on("load", () => this.#shell.showStage());
      for (const install of [...plugins, ...(plugin ? [plugin] : []), ...this.plugins]) {
        await install(lab);
        if (load !== this.#loads) return;
      }
      if (this.hasAttribute("autoplay") && !prefersStillness.matches) session.play();
      // The plug-ins' controls have taken some of the stage's room.
      lab.fitCanvas();
      this.#finish();
      lab.guard(() => relayEvents(lab));
    } catch (error) {
      if (load !== this.#loads) return;
      this.#stop();
      this.#shell.showFailure(error);
      this.#finish();
    }
  }

  /** @returns {ReturnType<typeof readSource>} */
  async #readSource() {
    return this.#given === undefined ? readSource(this) : { scene: this.#given };
  }
}
