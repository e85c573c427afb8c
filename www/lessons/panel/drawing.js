// Puts a part's scenery and marks on a stage.

import { term } from "./words.js";

/**
 * @param {Pick<import("../../core/lab.js").Lab, "session" | "stage">} lab
 * @param {{ run: import("../model/run.js").Run, isRevealed: boolean }} study
 */
export function drawing({ session, stage }, study) {
  /** @returns {import("../model/lesson.js").Sight} */
  const sight = () => ({
    p: study.run.p,
    world: session.world,
    evidence: study.run.evidence(session.world.time),
    say: term,
    pose(name) {
      const [x, y, z, ...orientation] =
        stage.painter.pose(session.world, session.resolve(name) ?? 0, session.fraction) ?? [];
      return { center: [x, y, z], orientation };
    },
  });
  const hide = () => {
    const { part, p } = study.run;
    for (const name of part.redrawn?.(p) ?? []) stage.setColor(session.resolve(name) ?? 0, "transparent");
  };
  // The scene itself hides nothing, so that it is whole when it is shared.
  session.on("load", hide);
  hide();
  stage.addOverlay("under", (pen) => study.run.part.scenery?.(pen, sight()));
  stage.addOverlay("over", (pen) => study.run.part.givens?.(pen, sight()));
  stage.addOverlay("over", (pen) => study.isRevealed && study.run.part.marks?.(pen, sight()));
}
