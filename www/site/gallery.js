// The stress-test gallery, at `?page=stress&scene=NAME&count=N`: large scenes, with what a step and a frame cost.

import { KinelabSim } from "../kinelab.js";
import { STRESS_SCENES } from "../scenes/stress.js";
import { locale, t } from "../strings/index.js";
import { h, setText } from "../ui/dom.js";
import { linkTo } from "./links.js";
import { timings } from "./timings.js";

/** @typedef {keyof typeof STRESS_SCENES} Name */
/** @typedef {{ name: Name, count: number }} Choice */

const NAMES = /** @type {Name[]} */ (Object.keys(STRESS_SCENES));

/** The slider's range, in doublings of a scene's usual count. A step cannot be interrupted, which sets the top. */
const DOUBLINGS = { min: -5, max: 2, step: 0.25 };

/** Milliseconds for which the slider has to rest before a scene is built. */
const SETTLING = 250;

/** Milliseconds in which the page can show that it is about to build one. */
const PAINTING = 40;

/** @type {Partial<Record<Name, Partial<import("../core/camera.js").Framing>>>} Where fitting the start is not enough. */
const CAMERAS = {
  sparks: { mode: "3d", target: [0, 0, 3], size: [40, 22] },
  cloth: { mode: "3d" },
  pyramid: { mode: "3d" },
  pile: { mode: "3d", target: [0, 0, 4], pitch: 0.55 },
  net: { mode: "3d", yaw: -0.9 },
};

/**
 * What each scene throws: heavy enough to disturb it, and a ball where its particles are points, which only a body hits.
 * @type {Record<Name, import("../document/stage.js").Launcher>}
 */
const PROJECTILES = {
  sparks: { shape: "sphere", radius: 0.5, mass: 50 },
  cloth: { shape: "sphere", radius: 0.2, mass: 0.5 },
  cluster: { shape: "particle", radius: 0.3, mass: 100 },
  gas: { shape: "particle", radius: 0.4, mass: 20 },
  pyramid: { shape: "sphere", radius: 0.8, mass: 40 },
  pile: { shape: "sphere", radius: 0.6, mass: 20 },
  net: { shape: "sphere", radius: 0.6, mass: 20 },
};

/** @type {Name[]} The middle of the view is inside these, or between two of them, so it is no place to throw from. */
const UPRIGHT = ["cloth", "net", "pyramid"];

const STYLES = `
.gallery { display: grid; gap: 16px; padding: 16px; }
.gallery p { margin: 0; color: var(--kl-muted); }
.gallery .scenes { display: flex; flex-wrap: wrap; gap: 6px; }
.gallery .scenes > button:not([aria-pressed="true"]) { box-shadow: inset 0 0 0 1px var(--kl-line); }
.gallery .about { min-height: 4.35em; }
.gallery .size { display: grid; grid-template-columns: auto 1fr; gap: 4px 8px; }
.gallery .size > span + span { font-variant-numeric: tabular-nums; text-align: right; }
.gallery .size > input { grid-column: 1 / -1; height: 24px; margin: 0; accent-color: var(--kl-accent); }
.gallery .method { font-size: var(--kl-text-small); }`;

/**
 * A place to throw from, in line with an upright sheet of things and to its left.
 * @param {import("../core/session.js").Scene} scene Its first thing is at the left, and its last at the other height.
 * @returns {import("../core/vector.js").Vec3}
 */
function besideSheet({ bodies, particles }) {
  const things = /** @type {{ position: number[] }[]} */ (bodies ?? particles);
  const [[x, y, z], [, , far]] = [things[0].position, things[things.length - 1].position];
  return [x - 2 - 0.1 * Math.abs(far - z), y, Math.min(z, far) + Math.round(Math.abs(far - z) / 3)];
}

/** @param {Choice} choice */
function sceneFor({ name, count }) {
  const scene = STRESS_SCENES[name].build(count, 1);
  const launcher = { ...PROJECTILES[name], position: UPRIGHT.includes(name) ? besideSheet(scene) : undefined };
  return { ...scene, view: { camera: CAMERAS[name] ?? {}, launcher, trails: false } };
}

/**
 * What an address asks for, held to the slider's range.
 * @param {URLSearchParams} query
 * @returns {Choice}
 */
function readChoice(query) {
  const asked = query.get("scene") ?? "pile";
  const name = NAMES.find((known) => known === asked);
  if (!name) throw new Error(t("gallery.noScene", { scene: asked, scenes: NAMES.join(", ") }));
  const usual = STRESS_SCENES[name].count;
  const count = Math.max(Number(query.get("count")) || usual, usual * 2 ** DOUBLINGS.min);
  return { name, count: Math.round(Math.min(count, usual * 2 ** DOUBLINGS.max)) };
}

/**
 * @param {import("../core/lab.js").Lab} lab
 * @param {Choice} choice What the lab has opened on.
 */
function panel(lab, choice) {
  const { session } = lab;
  const about = h("p", { class: "about" });
  const size = h("span");
  const slider = h("input", { type: "range", ...DOUBLINGS, "aria-label": t("gallery.size") });
  const buttons = NAMES.map((name) =>
    h("button", { type: "button", onclick: () => request(name, PAINTING) }, t(`gallery.${name}`)),
  );
  let timer = 0;
  let wanted = choice.name;

  /** @param {Name} name */
  const countFor = (name) => Math.round(STRESS_SCENES[name].count * 2 ** slider.valueAsNumber);

  /** @param {"particles" | "bodies"} kind @param {number} count */
  function showSize(kind, count) {
    setText(size, t(`gallery.${kind}`, { count, number: count.toLocaleString(locale) }));
    slider.setAttribute("aria-valuetext", size.textContent ?? "");
  }

  const kind = () => (session.scene.bodies ? "bodies" : "particles");

  function show() {
    for (const [i, button] of buttons.entries()) button.setAttribute("aria-pressed", String(NAMES[i] === choice.name));
    setText(about, t(`gallery.${choice.name}.about`));
    showSize(kind(), session.world.counts()[kind()]);
  }

  /**
   * Building a large scene holds up the page, so it says so first.
   * @param {Name} name
   * @param {number} delay Milliseconds.
   */
  function request(name, delay) {
    clearTimeout(timer);
    wanted = name;
    setText(about, t("gallery.building"));
    timer = setTimeout(() => lab.guard(() => open(name)), delay);
  }

  /** @param {Name} name */
  function open(name) {
    const count = countFor(name);
    session.load(sceneFor({ name, count }));
    choice = { name, count };
    show();
    try {
      history.replaceState(null, "", linkTo({ page: "stress", scene: name, count: String(count) }));
    } catch {
      // A sandboxed frame may not change its address.
    }
  }

  slider.valueAsNumber = Math.log2(choice.count / STRESS_SCENES[choice.name].count);
  lab.listen(slider, "input", () => {
    showSize(kind(), countFor(wanted));
    request(wanted, SETTLING);
  });
  lab.adopt(STYLES);
  lab.slots.side.prepend(
    h(
      "div",
      { class: "gallery" },
      h("div", { class: "scenes", role: "group", "aria-label": t("gallery.scenes") }, ...buttons),
      about,
      h("div", { class: "size" }, h("span", {}, t("gallery.size")), size, slider),
      timings(lab),
      h("p", { class: "method" }, t("gallery.method")),
    ),
  );
  show();
}

/**
 * @param {HTMLElement} main
 * @param {URL} address
 */
export function mount(main, address) {
  const choice = readChoice(address.searchParams);
  const sim = new KinelabSim();
  sim.toggleAttribute("standalone", window.parent === window);
  sim.toggleAttribute("autoplay", true);
  sim.plugins = [(lab) => panel(lab, choice)];
  sim.load(sceneFor(choice));
  main.append(h("h1", { class: "unseen" }, t("nav.gallery")), sim);
}
