// An endless floor, slope or wall.

import { add, length, scale, subtract } from "../core/vector.js";
import { group } from "../editor/panel/form.js";
import { vector } from "../editor/panel/rows.js";
import { tidy } from "../editor/stage/grid.js";
import { t } from "../strings/index.js";
import { groupSection } from "./parts/group-rows.js";
import { STAND_OFF, turnHandle } from "./parts/handles.js";
import { surfaceSection } from "./parts/material-rows.js";
import { givenSection } from "./parts/motion-rows.js";
import { placeRow } from "./parts/place-rows.js";
import { dragOf } from "./parts/strokes.js";

/** @type {import("./kind.js").Kind<import("../arrange/things.js").Plane, import("../../pkg/kinelab.js").PlaneState>} */
export const plane = {
  list: "planes",
  icon: "M3 11h18M7 11l-3 5M12 11l-3 5M17 11l-3 5M21 12.5l-2 3.5",
  tool: {
    shelf: "ground",
    order: 2,
    spots: "one",
    add(world, stroke) {
      const [run, , rise] = dragOf(stroke) ?? [1, 0, 0];
      // The free side is the upper one, and for a wall the one with the scene's things, or else the origin.
      const toward = Math.sign(run) || Math.sign(rise * (stroke.from.point[0] - (world.positions()[0] ?? 0))) || 1;
      return world.addPlane({
        name: stroke.name,
        point: stroke.from.point,
        normal: tidy(scale([-rise, 0, run], toward)),
      });
    },
  },
  rows: (fields, state) => [
    group(
      "section",
      t("editor.place"),
      fields.row("normal.tilt", t("slider.shape.slope")),
      placeRow(fields, t("slider.point"), state.point),
      vector(t("editor.normal"), "", state.normal, (normal) => fields.set({ normal }), [fields, "normal"]),
    ),
    surfaceSection(fields, state),
    groupSection(fields, state),
    givenSection(fields, state),
  ],
  handles: (editor, thing) => [turnHandle(editor, thing, { from: thing.point, standOff: 2 * STAND_OFF })],
  line({ lab: { camera } }, { point, normal }) {
    const far = (camera.width + camera.height) / camera.zoom + length(subtract(point, camera.framing.target));
    return [-far, 0, far].map((distance) => add(point, [normal[2], 0, -normal[0]], distance));
  },
};
