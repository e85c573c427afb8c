// A scene's own sliders, from `view.sliders`. Each changes one number of the scene, now and after a reset.

import { reshape, setLength } from "../arrange/moves.js";
import { length } from "../core/vector.js";
import { t } from "../strings/index.js";
import { h } from "../ui/dom.js";
import { fieldsOf, readField, writeField } from "./fields.js";
import { parameter } from "./parameter.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Session, World } from "../core/session.js" */
/** @import { Vec3 } from "../core/vector.js" */

/**
 * @typedef {object} Slider
 * @property {string | number} [object] A name or an id. Without one, the field is a setting of the scene.
 * @property {string} field
 * @property {number} min
 * @property {number} max
 * @property {number} [step]
 * @property {boolean} [log]
 * @property {string} [label]
 * @property {boolean} [fit] Whether what rests on the thing, or is tied to it, follows a change of its size or place.
 */

/** Fields that say how a run starts. Changing one starts it again. */
const STARTING = /^(position|velocity|angularVelocity|point|normal|shape|radius)\b/;

/** Fields whose change could open a gap or make an overlap. */
const FITTING = /^(position|point|normal|shape|radius|length)\b/;

const MOST_SLIDERS = 40;

const STYLES = `
.sliders { display: grid; gap: 10px; padding: 14px 16px; border-bottom: 1px solid var(--kl-line); }
.sliders > p { margin: 0; color: var(--kl-danger); font-size: var(--kl-text-small); overflow-wrap: anywhere; }`;

/**
 * Runs something on a world at the start of the scene.
 * @template Result
 * @param {Session} session
 * @param {(start: World) => Result} use
 */
function atStart(session, use) {
  const start = new session.engine.World(session.scene);
  try {
    return use(start);
  } finally {
    start.free();
  }
}

/**
 * One slider, or words that say what is wrong with it.
 * @param {Lab} lab
 * @param {Slider} slider
 * @param {number} index
 * @param {Map<string, Vec3>} directions The last direction of each vector, which outlasts its being zero.
 * @returns {{ element: HTMLElement, follow?: (start: World) => void }}
 */
function build(lab, slider, index, directions) {
  const { session } = lab;
  const { object, field, min, max, step, log, label, fit } = slider ?? {};
  /** @type {(key: string, value: unknown, expected: string) => { element: HTMLElement }} */
  const refuse = (key, value, expected) => {
    const words = { path: `view.sliders[${index}].${key}`, value: String(JSON.stringify(value)), expected };
    return { element: h("p", {}, t("error.view", words)) };
  };
  const id = object === undefined || object === null ? undefined : (session.resolve(object) ?? 0);
  if (id === 0) return refuse("object", object, t("expected.object"));
  const fields = fieldsOf(session.world, id);
  const known = fields.find((candidate) => candidate.field === field);
  if (!known) return refuse("field", field, t("expected.oneOf", { list: fields.map((f) => f.field).join(", ") }));
  if (!Number.isFinite(min) || (log && min <= 0))
    return refuse("min", min, t(`expected.${log ? "positive" : "number"}`));
  if (!Number.isFinite(max) || max <= min) return refuse("max", max, t("expected.aboveMin"));
  if (step !== undefined && !(Number.isFinite(step) && step > 0)) return refuse("step", step, t("expected.positive"));

  const fits = fit === true && FITTING.test(field);
  const restarts = fits || STARTING.test(field);
  const vector = field.replace(/\.(magnitude|angle)$/, "");
  const key = `${id} ${vector}`;
  /** @type {(world: World, value: number) => void} */
  const write = (world, value) => {
    if (vector !== field) {
      const now = /** @type {Vec3} */ ([..."xyz"].map((axis) => readField(world, id, `${vector}.${axis}`)));
      const radians = (value * Math.PI) / 180;
      if (length(now) > 0) directions.set(key, now);
      else if (field.endsWith("angle")) directions.set(key, [Math.cos(radians), 0, Math.sin(radians)]);
    }
    writeField(world, id, field, value, directions.get(key) ?? (vector === "gravity" ? [0, 0, -1] : undefined));
  };

  const name = id === undefined ? undefined : session.world.get(id).name;
  const control = parameter(lab, {
    label: typeof label === "string" && label ? label : name ? `${name}: ${known.label}` : known.label,
    unit: known.unit,
    value: readField(session.world, id, field),
    min,
    max,
    step,
    log,
    onChange(value) {
      const scene = atStart(session, (start) => {
        if (!fits) write(start, value);
        const saved = { ...start.toScene(), view: session.scene.view };
        const line = fits && saved.joints.find((joint) => joint.id === id);
        const options = { staysDown: field !== "position.z" };
        if (line && "length" in line) setLength(saved, line, value);
        else if (fits) reshape(session.engine, saved, id, (world) => write(world, value), options);
        return saved;
      });
      if (restarts) session.pause();
      if (restarts || (id !== undefined && !session.has(id))) return session.load(scene, { isReset: true });
      write(session.world, value);
      session.scene = scene;
      session.changed();
    },
  });

  return {
    element: control.element,
    follow(start) {
      const world = restarts ? start : session.world;
      try {
        const isAimless = field.endsWith(".angle") && readField(world, id, `${vector}.magnitude`) === 0;
        if (!isAimless) control.set(readField(world, id, field));
      } catch {
        // The thing is in only one of the two worlds, so the slider keeps what it shows.
      }
    },
  };
}

/** @param {Lab} lab */
export function sliders(lab) {
  const { session } = lab;
  const panel = h("div", { class: "sliders", role: "group", "aria-label": t("slider.label") });
  /** @type {ReturnType<typeof build>[]} */
  let built = [];
  let shown = "";

  const refresh = () => {
    const stated = session.view.sliders ?? [];
    const list = /** @type {Slider[]} */ (Array.isArray(stated) ? stated : [stated]).slice(0, MOST_SLIDERS);
    const signature = JSON.stringify(list.map((entry) => [entry, session.resolve(entry?.object ?? 0)]));
    if (signature !== shown) {
      shown = signature;
      const directions = new Map();
      built = list.map((entry, index) => build(lab, entry, index, directions));
      panel.replaceChildren(...built.map(({ element }) => element));
      if (built.length === 0) panel.remove();
      else if (!panel.parentNode) lab.slots.side.append(panel);
    }
    if (built.length === 0) return;
    /** @param {World} start */
    const follow = (start) => {
      for (const slider of built) slider.follow?.(start);
    };
    if (session.world.time === 0) follow(session.world);
    else atStart(session, follow);
  };

  lab.adopt(STYLES);
  session.on("load", ({ isReset }) => {
    if (!isReset) shown = "";
    refresh();
  });
  session.on("change", refresh);
  session.on("restore", refresh);
  refresh();
}
