// Whole frames of the stress-test gallery in Chromium: what stepping costs, against everything else in a frame.

import { CHROMIUM_FLAGS, ensureBrowsers, findChromium } from "../scripts/browsers.js";
import { ensurePackages } from "../scripts/packages.js";
import { serve } from "../scripts/server.js";
import { root } from "../scripts/shell.js";
import { STRESS_SCENES } from "../www/scenes/stress.js";
import { count, figure, judged, table } from "./table.js";

/** The most that drawing a frame may cost, in steps. */
const TARGET = 1;

const [WARM_UP, MEASURED] = [60, 180];
const VIEWPORT = { width: 1280, height: 720 };

/** Runs in the page. Plays some frames of the lab's own loop, with one step in each, and sums their parts. */
function play(sim, frames) {
  const { session, stage } = sim.lab;
  const sums = { step: 0, paint: 0 };
  session.advance = () => session.step();
  return new Promise((resolve, reject) => {
    sim.addEventListener("kinelab-error", ({ detail }) => reject(new Error(detail.message)));
    const stop = sim.lab.on("frame", () => {
      sums.step += session.stepTime;
      sums.paint += stage.drawTime;
      if (--frames > 0) return;
      stop();
      sim.pause();
      resolve({ ...sums, things: sim.world.ids().length });
    });
    sim.play();
  });
}

/** Milliseconds a frame. */
async function measure(browser, address) {
  // Reduced motion keeps the scene from starting by itself.
  const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: "reduce" });
  await page.goto(address);
  const sim = page.locator("kinelab-sim");
  await sim.evaluate((element) => element.ready);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await sim.evaluate(play, WARM_UP);
  const before = await busy();
  const { step, paint, things } = await sim.evaluate(play, MEASURED);
  const whole = (await busy()) - before;
  await page.close();
  return { things, step: step / MEASURED, paint: paint / MEASURED, whole: whole / MEASURED };
}

export async function frames({ names, scale }) {
  ensurePackages();
  ensureBrowsers();
  const { chromium } = await import("@playwright/test");
  const named = Object.keys(STRESS_SCENES).filter((name) => names.includes(name));
  const server = await serve(root);
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const row = table(
      "Frames",
      `Chromium ${browser.version()} with no GPU, ${VIEWPORT.width} × ${VIEWPORT.height}, one step a frame, the mean ` +
        `of ${MEASURED} frames after ${WARM_UP}. A whole frame is all that the page's main thread does. Drawing is ` +
        "all of that but the step: kinelab's painting, and the browser's rasterising and layout.",
      [
        "scene",
        "things",
        "whole frame, ms",
        "step, ms",
        "drawing, ms",
        "of which painting",
        "drawing ÷ step",
        "target",
      ],
    );
    for (const name of named.length > 0 ? named : ["sparks", "pile"]) {
      const query = `?embed&page=stress&scene=${name}&count=${STRESS_SCENES[name].count * scale}`;
      const { things, step, paint, whole } = await measure(browser, server.url + query);
      const ratio = (whole - step) / step;
      const verdict = ["sparks", "pile"].includes(name)
        ? [judged(figure(ratio), ratio <= TARGET), TARGET]
        : [figure(ratio), ""];
      row(name, count(things), ...[whole, step, whole - step, paint].map(figure), ...verdict);
    }
  } finally {
    await browser.close();
    server.close();
  }
}
