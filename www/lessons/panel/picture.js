// A still of a lesson, for the index. It is a real run, drawn by the same stage as the lesson itself.

import { Camera } from "../../core/camera.js";
import { Session } from "../../core/session.js";
import { Stage } from "../../core/stage.js";
import { add, scale } from "../../core/vector.js";
import { defaultsOf, sceneOf } from "../model/lesson.js";
import { Run } from "../model/run.js";
import { arrow, line } from "../model/sketch.js";
import { thing } from "../model/things.js";
import { drawing } from "./drawing.js";

/** @import { Vec3 } from "../../core/vector.js" */

/** A scene with more free things than this is shown without their paths. */
const MOST_PATHS = 4;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../engine.js").Engine} engine
 * @param {import("../model/lesson.js").Definition} lesson
 * @param {import("../../ui/tokens.js").Theme} theme
 */
export function drawPicture(canvas, engine, { parts, picture }, theme) {
  const part = parts[picture.part];
  const p = { ...defaultsOf(part), ...picture.set };
  const session = new Session(engine, sceneOf(part, p));
  const { world, view } = session;
  const camera = Object.assign(new Camera(), { width: 360, height: 220 });
  const stage = new Stage(canvas, session, camera);
  try {
    const run = new Run(engine.World, part, p, world);
    const ids = [...stage.painter.freeIds(world)];
    const paths = new Map(ids.length > MOST_PATHS ? [] : ids.map((id) => [id, /** @type {Vec3[]} */ ([])]));
    while (world.time < picture.time) {
      for (const [id, path] of paths) path.push(/** @type {Vec3} */ (stage.positionOf(id)));
      run.beforeStep(world);
      world.step();
      run.afterStep(world, world.takeEvents());
    }
    const followed = stage.positionOf(world.find(part.follow ?? "") ?? 0) ?? [0, 0, 0];
    const framing = { ...camera.framing, yaw: -0.45, pitch: 0.36, ...view.camera, ...picture.camera };
    camera.set({ ...framing, target: add(framing.target, followed) });
    stage.setTheme(theme);
    stage.addOverlay("under", (pen) => {
      if (view.trails === false) return;
      for (const [id, path] of paths) line(pen, path, { color: stage.chosenColor(id), width: 2, alpha: 0.6 });
    });
    drawing({ session, stage }, { run, isRevealed: true });
    stage.addOverlay("over", (pen) => {
      if (!picture.forces) return;
      const { centerOfMass, mass } = thing(world, picture.forces);
      for (const { kind, force } of world.forces(picture.forces))
        arrow(pen, centerOfMass, scale(force, 0.12 / mass), kind);
    });
    stage.draw();
  } finally {
    stage.painter.free();
    world.free();
  }
}
