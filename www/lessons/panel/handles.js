// Rings on the stage that drag a part's parameters. The sliders do the same from the keyboard.

import { nearestStop } from "../model/lesson.js";

/** @import { Vec2 } from "../../core/vector.js" */

/** Pixels by which a press may miss a ring. */
const REACH = 20;

/** @param {import("./study.js").Study} study */
export function handles(study) {
  const { camera, input, session, stage } = study.lab;
  const present = () => (session.world.time === 0 && study.part.handles?.(study.p)) || [];
  /** @param {Vec2} pointer */
  const under = ([x, y]) =>
    present().find(({ at }) => {
      const [column, row] = camera.project(at);
      return Math.hypot(column - x, row - y) < REACH;
    });
  const release = () => {
    study.holdsCamera = false;
    study.frame();
  };

  stage.addOverlay("over", (pen) => {
    for (const { at } of present()) {
      pen.circle(pen.project(at), 11, { color: "accent", alpha: 0.15 });
      pen.circle(pen.project(at), 11, { color: "accent", width: 1.5 });
    }
  });

  // Each move loads a scene, which ends any of the input's own gestures, so the drag is followed here.
  /** @type {ReturnType<typeof under>} */
  let held;
  input.add({
    priority: 30,
    hover: ({ at }) => (held || under(at) ? "grab" : undefined),
    press({ at, event }) {
      held = event.button === 0 ? under(at) : undefined;
      study.holdsCamera = Boolean(held);
      return held && {};
    },
  });
  study.lab.listen(stage.canvas, "pointermove", (event) => {
    if (!held) return;
    const wanted = Object.entries(held.move(camera.unproject(input.locate(event), held.at)));
    const changes = Object.fromEntries(
      wanted.map(([id, value]) => [
        id,
        study.part.parameters[id].choices ? value : nearestStop(study.part.parameters[id], value),
      ]),
    );
    if (wanted.every(([, value]) => Number.isFinite(value)) && !study.part.refuse?.({ ...study.p, ...changes })) {
      study.set(changes);
    }
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    study.lab.listen(stage.canvas, name, () => {
      held = undefined;
      release();
    });
  }
}
