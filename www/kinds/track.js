// A fixed, smooth surface, swept from a curve that goes through points or follows a formula.

import { find } from "../arrange/things.js";
import { group } from "../editor/panel/form.js";
import { flag, note, number } from "../editor/panel/rows.js";
import { t } from "../strings/index.js";
import { curveHandles, curveLine, curveRows, recurve } from "./parts/curve.js";
import { groupSection } from "./parts/group-rows.js";
import { surfaceSection } from "./parts/material-rows.js";
import { angleRows, placeRow } from "./parts/place-rows.js";

/** @import { CurveFields, SurfaceState } from "../../pkg/kinelab.js" */
/** @import { Swept } from "../arrange/things.js" */
/** @import { Rows } from "../editor/panel/controls.js" */
/** @import { Fields } from "../editor/panel/rows.js" */

/** @typedef {import("./kind.js").Kind<Swept, SurfaceState>} TrackKind */

const SWEEPS = /** @type {const} */ (["extrude", "revolve"]);

/** @type {(middle: number[], size: number) => CurveFields} */
const parabola = ([x, , z], size) => ({
  path: `[${x} + s, 0, ${z} + s^2 / ${4 * size}]`,
  from: -2 * size,
  to: 2 * size,
});

/** The free side is to the left of a curve's direction. @param {CurveFields} curve */
const reverse = (curve) => curve.points?.reverse() ?? Object.assign(curve, { from: curve.to, to: curve.from });

/**
 * @param {Fields} fields
 * @param {SurfaceState} state
 * @param {Rows} [sizes] A ready-made track's own numbers, which come before its curve.
 * @returns {Rows}
 */
export function trackRows(fields, state, sizes) {
  const own = /** @type {Swept} */ (find(fields.editor.scene, state.id));
  const [angle, ...otherAngles] = angleRows(fields, state);
  return [
    sizes && group("section", t("editor.sizes"), ...sizes),
    group(
      sizes ? "folded" : "section",
      t(sizes ? "editor.curve.own" : "editor.curve"),
      ...curveRows(fields, own, [0, 2], parabola),
      { kind: "action", label: t("editor.track.flip"), run: () => recurve(fields, reverse) },
      {
        kind: "choice",
        label: t("editor.sweep"),
        value: state.sweep,
        choices: SWEEPS.map((sweep) => [sweep, t(`editor.sweep.${sweep}`)]),
        change: (word) => fields.set({ sweep: SWEEPS.find((sweep) => sweep === word), width: null }),
      },
      state.sweep === "extrude" &&
        flag(t("editor.track.endless"), state.width === undefined, (on) => fields.set({ width: on ? null : 1 })),
      state.width !== undefined &&
        number(t("editor.width"), "m", state.width, (width) => fields.set({ width }), fields.at("width")),
    ),
    group(
      "section",
      t("editor.place"),
      placeRow(fields, t("slider.position"), state.position),
      angle,
      note(t("editor.track.note")),
    ),
    surfaceSection(fields, state),
    groupSection(fields, state),
    group("folded", t("editor.in3d"), ...otherAngles),
  ];
}

/** @type {TrackKind} */
export const track = {
  list: "surfaces",
  icon: "M3 5c3 0 3 13 8 13c4 0 4-7 7-7c1.5 0 2 1 3 2",
  tool: {
    shelf: "ground",
    order: 3,
    spots: "many",
    add(world, { spots, name }) {
      const points = spots.map(({ point }) => point);
      // Whichever way it was drawn, it holds things on top, or inside if it is closed.
      const area = points.slice(1).reduce((sum, [x, , z], at) => sum + points[at][0] * z - x * points[at][2], 0);
      if ((points[points.length - 1][0] - points[0][0] || area) < 0) points.reverse();
      return world.addSurface({ name, sweep: "extrude", curve: { points } });
    },
  },
  rows: (fields, state) => trackRows(fields, state),
  handles: (editor, own) => curveHandles(editor, own, own),
  line: (editor, own) => curveLine(editor, own, own),
};
