// Keeps the camera on the thing that a part follows.

import { add, subtract } from "../../core/vector.js";

/** @param {import("./study.js").Study} study */
export function follow(study) {
  const { camera, session, stage } = study.lab;
  /** @type {import("../../core/vector.js").Vec3 | undefined} */
  let last;
  const move = () => {
    const now = stage.positionOf(session.resolve(study.part.follow ?? 0) ?? 0);
    if (now && last && `${now}` !== `${last}`) camera.set({ target: add(camera.framing.target, subtract(now, last)) });
    last = now;
  };
  session.on("load", ({ isReset }) => {
    if (!isReset) last = undefined;
    move();
  });
  study.lab.on("beforedraw", move);
}
