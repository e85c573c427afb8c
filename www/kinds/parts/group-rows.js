// What a thing meets: its collision groups, and whether it is a sensor.

import { linksOf } from "../../arrange/things.js";
import { textRow } from "../../editor/formulas/rows.js";
import { group } from "../../editor/panel/form.js";
import { flag, note } from "../../editor/panel/rows.js";
import { t } from "../../strings/index.js";

/** @import { BodyState, PlaneState } from "../../../pkg/kinelab.js" */
/** @import { Row } from "../../editor/panel/controls.js" */
/** @import { Fields } from "../../editor/panel/rows.js" */

/** @type {(label: string, names: readonly string[] | undefined, change: (names: string[]) => void) => Row} */
export const namesRow = (label, names, change) =>
  textRow(label, names?.join(", "), (text) =>
    change([...new Set(text.split(",").flatMap((name) => name.trim() || []))]),
  );

/** A sensor that nothing holds would fall through the floor, so it is fixed too. @type {(fields: Fields, body: BodyState) => Row} */
export function sensorRow(fields, body) {
  const isHeld = body.motion || linksOf(fields.editor.scene).some(({ a, b }) => a === body.id || b === body.id);
  const fixing = { fixed: true, velocity: [0, 0, 0], angularVelocity: [0, 0, 0] };
  return flag(t("editor.sensor"), Boolean(body.sensor), (sensor) =>
    fields.set({ sensor, ...(sensor && !isHeld && fixing) }),
  );
}

/** @type {(fields: Fields, thing: Pick<PlaneState, "groups" | "ignores" | "collidesWith">) => Row} */
export const groupSection = (fields, { groups, ignores, collidesWith }) =>
  group(
    "folded",
    t("editor.groups"),
    namesRow(t("editor.groups.own"), groups, (names) => fields.set({ groups: names })),
    namesRow(t("editor.groups.ignores"), ignores, (names) => fields.set({ ignores: names })),
    flag(t("editor.groups.isChoosy"), Boolean(collidesWith), (on) => fields.set({ collidesWith: on ? [] : null })),
    collidesWith && namesRow(t("editor.groups.only"), collidesWith, (names) => fields.set({ collidesWith: names })),
    note(t("editor.groups.note")),
  );
