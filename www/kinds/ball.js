// A ball joint, which lets a body turn every way about a point, or within limits as a shoulder does.

import { DEGREE } from "../arrange/turns.js";
import { flag, number } from "../editor/panel/rows.js";
import { t } from "../strings/index.js";
import { LINKED } from "./parts/link.js";
import { axisRow, jointRows, pivotRow, rangeRows } from "./parts/link-rows.js";
import { pinFields } from "./parts/strokes.js";

/** @import { JointState } from "../../pkg/kinelab.js" */
/** @import { Rows } from "../editor/panel/controls.js" */
/** @import { Fields } from "../editor/panel/rows.js" */

/** What each limit starts as, in radians. */
const REACH = Math.PI / 4;

/** @type {(fields: Fields, ball: Extract<JointState, { type: "ball" }>) => Rows} */
function limitRows(fields, { axis, swingLimit, twistLimits }) {
  // A joint with no limit left needs no axes.
  const plain = { axis: null, axisA: null, twist: null };
  return [
    flag(t("editor.limitsSwing"), swingLimit !== undefined, (on) =>
      fields.set(on ? { swingLimit: REACH } : { swingLimit: null, ...(!twistLimits && plain) }),
    ),
    swingLimit !== undefined &&
      number(
        t("editor.swingLimit"),
        "°",
        swingLimit / DEGREE,
        (degrees) => fields.set({ swingLimit: degrees * DEGREE }),
        fields.at("swingLimit"),
      ),
    flag(t("editor.limitsTwist"), Boolean(twistLimits), (on) =>
      fields.set(on ? { twistLimits: [-REACH, REACH] } : { twistLimits: null, ...(!swingLimit && plain) }),
    ),
    ...rangeRows(fields, "twistLimits", twistLimits, ["°", DEGREE]),
    axis && axisRow(fields, axis),
  ];
}

/** @type {import("./kind.js").JointKind<"ball">} */
export const ball = {
  ...LINKED,
  list: "joints",
  type: "ball",
  icon: "M9.5 10a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M7 13.5a6 6 0 1 1 10 0M12 12.5V21",
  tool: {
    shelf: "links",
    spots: "one",
    attaches: true,
    add: (world, stroke) => world.addJoint({ ...pinFields(stroke), type: "ball" }),
  },
  rows: (fields, state) => jointRows(fields, state, [pivotRow(fields, state.pivot), ...limitRows(fields, state)]),
};
