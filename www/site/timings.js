// Live readings of what a lab's steps and frames cost.

import { readingList } from "../instruments/kit/rows.js";
import { CLOCK_INTERVAL } from "../plugins/transport.js";
import { t } from "../strings/index.js";

/** Milliseconds that each reading is the mean over. One for every frame would be a blur. */
const INTERVAL = 2 * CLOCK_INTERVAL;

const newTally = () => ({ since: performance.now(), steps: 0, stepping: 0, frames: 0, drawing: 0 });

/** @param {import("../core/lab.js").Lab} lab */
export function timings(lab) {
  const { session, stage } = lab;
  const list = readingList();
  let tally = newTally();

  function show() {
    const { since, steps, stepping, frames, drawing } = tally;
    // What is not a number reads as a dash.
    const step = steps > 0 ? stepping / steps : session.stepTime || Number.NaN;
    const rate = session.playing ? (1000 * frames) / (performance.now() - since) : Number.NaN;
    const pace = session.playing ? 100 * session.pace : Number.NaN;
    const rounding = { digits: 2 };
    list.show([
      { label: t("gallery.step"), color: "blue", value: step, unit: "ms", rounding },
      { label: t("gallery.draw"), color: "gold", value: drawing / frames, unit: "ms", rounding },
      { label: t("gallery.rate"), color: "teal", value: rate, unit: "Hz", rounding },
      { label: t("gallery.pace"), color: "violet", value: pace, unit: "%", rounding },
    ]);
    tally = newTally();
  }

  for (const name of /** @type {const} */ (["load", "playback"])) {
    session.on(name, () => {
      tally = newTally();
    });
  }
  session.on("step", () => {
    tally.steps++;
    tally.stepping += session.stepTime;
  });
  lab.on("frame", () => {
    tally.frames++;
    tally.drawing += stage.drawTime;
    // On a tick of the transport's clock, so that the page is laid out once for both.
    const isDue = performance.now() >= INTERVAL * Math.round(tally.since / INTERVAL + 1);
    if (!session.playing || isDue) show();
  });
  show();
  return list.element;
}
