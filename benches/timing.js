// Clocks, and summaries of their readings.

/** Milliseconds that `action` takes. */
export function timed(action) {
  const began = performance.now();
  action();
  return performance.now() - began;
}

export function advance(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
}

/** A race's rounds of warming up, its timed rounds, and the steps in each. */
const [WARM_UP, ROUNDS, STEPS] = [2, 18, 10];
export const RACE_STEPS = (WARM_UP + ROUNDS) * STEPS;

/** Each world's milliseconds a step in every round, after two of warming up. They take turns, so noise slows them alike. */
export function takeTurns(worlds, rounds = ROUNDS, steps = STEPS) {
  const times = worlds.map(() => []);
  for (let round = -WARM_UP; round < rounds; round++) {
    worlds.forEach((world, i) => {
      const time = timed(() => advance(world, steps));
      if (round >= 0) times[i].push(time / steps);
    });
  }
  return times;
}

/** Each world's mean milliseconds a step. */
export const race = (worlds, rounds, steps) => takeTurns(worlds, rounds, steps).map(mean);

export const mean = (numbers) => numbers.reduce((sum, x) => sum + x, 0) / numbers.length;

/** The value that `share` of the numbers lie below, interpolated between neighbours. */
export function quantile(numbers, share) {
  const [sorted, place] = [numbers.toSorted((a, b) => a - b), share * (numbers.length - 1)];
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (place % 1) * (above - below);
}

export const median = (numbers) => quantile(numbers, 0.5);
