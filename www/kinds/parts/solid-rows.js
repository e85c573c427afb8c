// The rows that particles and bodies have in common.

import { isWeighed, sizeOf } from "../../arrange/shapes.js";
import { toLocal } from "../../arrange/turns.js";
import { denoise } from "../../controls/reading.js";
import { group } from "../../editor/panel/form.js";
import { flag } from "../../editor/panel/rows.js";
import { t } from "../../strings/index.js";
import { groupSection, sensorRow } from "./group-rows.js";
import { surfaceSection } from "./material-rows.js";
import { givenSection, startSection } from "./motion-rows.js";
import { angleRows, placeRow } from "./place-rows.js";

/** @import { BodyState, ParticleState } from "../../../pkg/kinelab.js" */
/** @import { Vec3 } from "../../core/vector.js" */
/** @import { Rows } from "../../editor/panel/controls.js" */
/** @import { Fields } from "../../editor/panel/rows.js" */

/** A body's centre of mass in its own frame. @type {(body: BodyState) => Vec3} */
export const centerOf = (body) =>
  /** @type {Vec3} */ (toLocal(body, body.centerOfMass).map((part) => denoise(part, sizeOf(body.shape))));

/** Each starts from what the shape gives, the moment about the side view's line of sight. @type {(fields: Fields, body: BodyState) => Rows} */
const spreadRows = (fields, body) => [
  flag(t("editor.statesInertia"), body.momentOfInertia !== undefined, (on) =>
    fields.set({ inertia: null, momentOfInertia: on ? Number(body.worldInertia[1][1].toPrecision(12)) : null }),
  ),
  fields.row("momentOfInertia"),
  flag(t("editor.statesCenter"), body.localCenterOfMass !== undefined, (on) =>
    fields.set({ localCenterOfMass: on ? centerOf(body) : null }),
  ),
  fields.vector("localCenterOfMass"),
];

/** @type {(fields: Fields, mover: ParticleState | BodyState) => Rows} */
function lockRows(fields, { kind, lock }) {
  const motions = /** @type {const} */ (["translation", "rotation"]).slice(0, kind === "body" ? 2 : 1);
  const axes = /** @type {const} */ (["x", "y", "z"]);
  return motions.flatMap((motion) => {
    const locked = lock?.[motion] ?? [];
    return axes.map((axis) =>
      flag(t(`editor.lock.${motion}`, { axis }), locked.includes(axis), (on) =>
        fields.set({ lock: { ...lock, [motion]: axes.filter((own) => (own === axis ? on : locked.includes(own))) } }),
      ),
    );
  });
}

/** @type {(fields: Fields, mover: ParticleState | BodyState, sizes: Rows, own?: Rows) => Rows} */
export function moverRows(fields, mover, sizes, own = []) {
  const body = mover.kind === "body" ? mover : undefined;
  const isFree = !mover.fixed;
  /** @param {boolean} fixed */
  const fix = (fixed) => fields.set({ fixed, velocity: [0, 0, 0], ...(body && { angularVelocity: [0, 0, 0] }) });
  const [angle, ...otherAngles] = body ? angleRows(fields, body) : [];
  return [
    group(
      "section",
      t("editor.body"),
      !(body && isWeighed(body.shape)) && (isFree || Boolean(fields.editor.scene.gravitation)) && fields.row("mass"),
      ...sizes,
      ...(body && isFree ? spreadRows(fields, body) : []),
      ...own,
      !mover.motion && flag(t("editor.fixed"), mover.fixed, fix),
      body && sensorRow(fields, body),
    ),
    group("section", t("editor.place"), placeRow(fields, t("slider.position"), mover.position), angle),
    !body?.sensor && surfaceSection(fields, mover),
    startSection(fields, mover),
    givenSection(fields, mover),
    isFree &&
      group(
        "folded",
        t("editor.pushes"),
        fields.vector("force"),
        fields.vector("torque"),
        fields.row("drag.linear"),
        fields.row("drag.quadratic"),
        fields.row("angularDrag.linear"),
        fields.row("angularDrag.quadratic"),
      ),
    isFree && !mover.motion && group("folded", t("editor.lock"), ...lockRows(fields, mover)),
    groupSection(fields, mover),
    body && group("folded", t("editor.in3d"), ...otherAngles),
  ];
}
