// Mechanics has no favourite size or place, so a scaled or distant scene gives the scaled answer.

import { describe, test } from "node:test";
import { CASES, errorOf } from "./cases/index.js";
import { atMost } from "./expect.js";
import { inFrame } from "./frames.js";

/** The same material under the same gravity: mass goes as length cubed, and time as its square root. */
const model = (length) => inFrame({ length, time: Math.sqrt(length), mass: length ** 3 });

const FRAMES = {
  "in millimetres": model(1e-3),
  "in kilometres": model(1e3),
  "in millimetres, on the same clock": inFrame({ length: 1e-3 }),
  "in kilometres, on the same clock": inFrame({ length: 1e3 }),
  "a kilometre from the origin": inFrame({ shift: [640, -600, 480] }),
};

const SAMPLE = `landing-point terminal-speed kepler-orbit damped-spring bounces comes-to-rest slow-and-fast-impacts
  head-on-collision newtons-cradle rests-in-a-groove normal-force incline-holds incline-slides stopping-distance
  push-until-it-slips spring-with-friction free-precession rolling-sphere rolling-cylinder slide-then-roll box-slides
  box-tips slides-over-seams heavy-on-light face-hits-plane corner-hits-plane ball-hits-free-box edge-hits-edge
  bullet-and-thin-wall wide-pendulum hinged-bar gyroscope rope-goes-taut`.split(/\s+/);

for (const name of SAMPLE) {
  const testCase = CASES[name];
  describe(testCase.fact, () => {
    for (const [where, open] of Object.entries(FRAMES)) {
      test(`${name}, ${where}`, () => atMost(errorOf(open, testCase), testCase.limit, name));
    }
  });
}
