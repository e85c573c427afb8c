// The rows that springs and joints have in common.

import { separate } from "../../arrange/landing.js";
import { setLength, slackIn, withSlack } from "../../arrange/lines.js";
import { pathOf, refitting } from "../../arrange/moves.js";
import { find, findMover, isLine, moversOf } from "../../arrange/things.js";
import { DEGREE } from "../../arrange/turns.js";
import { denoise } from "../../controls/reading.js";
import { choicesOf } from "../../editor/model/scene.js";
import { group } from "../../editor/panel/form.js";
import { flag, number, vector } from "../../editor/panel/rows.js";
import { t } from "../../strings/index.js";
import { bindingFor } from "./stated.js";

/** @import { JointState, SpringState } from "../../../pkg/kinelab.js" */
/** @import { Vec3 } from "../../core/vector.js" */
/** @import { Link } from "../../arrange/things.js" */
/** @import { Draft } from "../../editor/model/scene.js" */
/** @import { Row, Rows } from "../../editor/panel/controls.js" */
/** @import { Fields } from "../../editor/panel/rows.js" */

/** @typedef {Exclude<JointState, { type: "string" | "gear" }>} Tied */

/** @type {(fields: Fields, change: (scene: Draft, link: Link) => void) => void} */
export const relink = ({ editor, id }, change) =>
  editor.change((scene) => change(scene, /** @type {Link} */ (find(scene, id))));

/** @type {(fields: Fields, link: SpringState | Tied) => Row} */
export function endsSection(fields, state) {
  const { scene } = fields.editor;
  /** @type {(changes: object) => void} */
  const fasten = (changes) =>
    relink(fields, (draft, link) => refitting(draft, [link], () => Object.assign(link, changes)));
  const rows = /** @type {const} */ (["a", "b"]).map((end) => {
    const anchor = end === "a" ? "anchorA" : "anchorB";
    /** @param {string} value */
    const change = (value) => {
      const id = Number(value) || undefined;
      const far = pathOf(scene, /** @type {Link} */ (find(scene, state.id))).at(-1);
      fasten({ [end]: id, ...(anchor in state && { [anchor]: id ? [0, 0, 0] : far }) });
    };
    const choices = choicesOf(scene, moversOf(scene), state[end]);
    if (end === "b") choices.unshift(["", t("editor.theWorld")]);
    const isMovable =
      "anchorA" in state && findMover(scene, state[end]) === scene.bodies.find(({ id }) => id === state[end]);
    return /** @type {Rows} */ ([
      { kind: "choice", label: t(`editor.end.${end}`), value: String(state[end] ?? ""), choices, change },
      isMovable &&
        vector(t(`editor.${anchor}`), "m", state[anchor], (point) => fasten({ [anchor]: point }), [fields, anchor]),
    ]);
  });
  return group("section", t("editor.ends"), ...rows.flat());
}

/**
 * The lowest and the highest of a field, if it is stated.
 * @type {(fields: Fields, key: "limits" | "twistLimits", limits: number[] | undefined, shown: [unit: string, size: number]) => Rows}
 */
export const rangeRows = (fields, key, limits, [unit, size]) =>
  (limits ?? []).map((limit, index) =>
    number(
      t(index ? "editor.highest" : "editor.lowest"),
      unit,
      limit / size,
      (value) => fields.set({ [key]: limits?.with(index, value * size) }),
      fields.at(key, index),
    ),
  );

/** @type {(fields: Fields, joint: Extract<JointState, { type: "hinge" | "slider" }>) => Rows} */
export function driveRows(fields, { type, limits, motor }) {
  const [unit, size, reach] = type === "hinge" ? ["°", DEGREE, Math.PI / 2] : ["m", 1, 1];
  const seeks = motor?.target !== undefined;
  /** The rest of the motor keeps its formulas. @param {object} changes */
  const retune = (changes) => fields.set({ motor: { ...Object(fields.stated(["motor"])), ...changes } });
  /** @type {(key: "target" | "maxSpeed" | "maxEffort", label: string, unit: string, size?: number) => Row} */
  const motorRow = (key, label, unit, size = 1) =>
    number(
      label,
      unit,
      (motor?.[key] ?? Number.NaN) / size,
      (value) => retune({ [key]: value * size }),
      fields.at("motor", key),
    );
  return [
    flag(t("editor.limits"), Boolean(limits), (on) => fields.set({ limits: on ? [-reach, reach] : null })),
    ...rangeRows(fields, "limits", limits, [unit, size]),
    flag(t("editor.motor"), Boolean(motor), (on) => fields.set({ motor: on ? { speed: 1, maxEffort: 100 } : null })),
    motor &&
      flag(t("editor.seeks"), seeks, (on) =>
        retune(on ? { speed: 0, target: reach / 2, maxSpeed: 1 } : { speed: 1, target: null, maxSpeed: null }),
      ),
    seeks ? motorRow("target", t("editor.target"), unit, size) : fields.row("motor.speed"),
    seeks && motorRow("maxSpeed", t("editor.maxSpeed"), type === "hinge" ? "rad/s" : "m/s"),
    motor && motorRow("maxEffort", t("editor.effort"), type === "hinge" ? "N·m" : "N"),
  ];
}

/** @type {(fields: Fields, line: { length: number }) => Row} */
export const lengthRow = (fields, { length }) =>
  number(
    t("slider.length"),
    "m",
    length,
    (metres) =>
      relink(fields, (scene, link) => {
        if (isLine(link)) setLength(scene, link, metres);
        separate(scene, fields.editor.scene);
      }),
    fields.at("length"),
  );

/** @type {(fields: Fields, line: { length: number, distance: number }) => Row} */
export function slackRow(fields, { length, distance }) {
  const formula = slackIn(fields.stated(["length"]), distance);
  const binding = bindingFor(fields, "slack", formula, (/** @type {{ length: string | number }} */ own, stated) => {
    own.length = withSlack(distance, String(stated));
  });
  /** @param {number} metres */
  const loosen = (metres) => {
    if (metres < 0) throw new Error(t("slider.notNegative"));
    relink(fields, (_, link) => void Object.assign(link, { length: distance + metres }));
  };
  return number(t("slider.slack"), "m", denoise(length - distance, length), loosen, binding.forFormulasOnly());
}

/** @type {(fields: Fields, pivot: Vec3) => Row} */
export const pivotRow = (fields, pivot) =>
  vector(t("editor.pivot"), "m", pivot, (to) => fields.set({ pivot: to }), [fields, "pivot"]);

/** @type {(fields: Fields, axis: Vec3) => Row} */
export const axisRow = (fields, axis) =>
  vector(t("editor.axis"), "", axis, (to) => fields.set({ axis: to }), [fields, "axis"]);

/** @type {(fields: Fields, joint: JointState) => Row} */
export const collideRow = (fields, { collide }) =>
  flag(t("editor.collide"), collide, (on) => fields.set({ collide: on }));

/** The sections of a joint with two ends. @type {(fields: Fields, joint: Tied, own: Rows) => Rows} */
export const jointRows = (fields, joint, own) => [
  group("section", t(`tool.${joint.type}`), ...own, collideRow(fields, joint)),
  endsSection(fields, joint),
];
