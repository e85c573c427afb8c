// Clocks.

/** Milliseconds that `action` takes. */
export function timed(action) {
  const began = performance.now();
  action();
  return performance.now() - began;
}

export function advance(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

/** Milliseconds a step for each world, after two rounds of warming up. They take turns, so noise slows them alike. */
export function race(worlds, rounds = 18, steps = 10) {
  const totals = worlds.map(() => 0);
  for (let round = -2; round < rounds; round++) {
    worlds.forEach((world, i) => {
      const time = timed(() => advance(world, steps));
      if (round >= 0) totals[i] += time;
    });
  }
  return totals.map((total) => total / (rounds * steps));
}
