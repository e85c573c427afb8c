// An oracle for motions with no closed form.

import { add, scale } from "./math.js";

/** The solution of y′ = rate(y) after `seconds`, by Runge and Kutta's 3/8 rule in steps far finer than the engine's. */
export function solve(rate, start, seconds, steps = 4000) {
  const h = seconds / steps;
  let y = start;
  for (let step = 0; step < steps; step++) {
    const k1 = scale(rate(y), h);
    const k2 = scale(rate(add(y, scale(k1, 1 / 3))), h);
    const k3 = scale(rate(add(y, scale(k1, -1 / 3), k2)), h);
    const k4 = scale(rate(add(y, k1, scale(k2, -1), k3)), h);
    y = add(y, scale(add(k1, scale(add(k2, k3), 3), k4), 1 / 8));
  }
  return y;
}
