// Ways to spend two seconds on a scene that must all end in the same bits. It runs in Node and in a page alike.

export const STEPS = 120;

const frames = (lengths, repeats) => (world) => {
  for (let i = 0; i < repeats; i++) for (const elapsed of lengths) world.advance(elapsed);
};

function step(world, count) {
  for (let i = 0; i < count; i++) world.step();
}

const RUNS = {
  "step by step": (world) => step(world, STEPS),
  "at 30 Hz": frames([1 / 30], 60),
  "at 144 Hz": frames([1 / 144], 288),
  "in ragged frames": frames([0.004, 0.037, 0.009, 0.05], 20),
  "across snapshots"(world, World) {
    for (const count of [1, 36, 46, 37]) {
      const relay = new World();
      relay.restore(world.snapshot());
      step(relay, count);
      world.restore(relay.snapshot());
      relay.free();
    }
  },
};

/** The state hash after each run of a scene's text. */
export function hashes(World, text) {
  return Object.fromEntries(
    Object.entries(RUNS).map(([name, run]) => {
      const world = new World(text);
      run(world, World);
      const hash = world.stateHash();
      world.free();
      return [name, hash];
    }),
  );
}
