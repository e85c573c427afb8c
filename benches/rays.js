// Rays against many bodies, beside Rapier. Each engine is called through its own JavaScript, for the id, the point and the
// normal of the first hit.

import { distance, random, range, scale, sub, unit } from "../tests/physics/math.js";
import { load } from "./engines.js";
import { count, figure, judged, table } from "./table.js";
import { median, timed } from "./timing.js";

const [BODIES, RAYS, ROUNDS] = [10000, 10000, 12];

/** Cubic metres for each body. About two rays in three then hit one. */
const ROOM = 25;

/** Rapier's hits, in single precision, are the same within this many metres. */
const SAME = 0.01;

/** The share of the rays that may differ by more, since they only graze something. */
const GRAZES = 0.002;

const SHAPES = [
  { type: "sphere", radius: 0.4 },
  { type: "box", size: [0.8, 0.6, 0.5] },
  { type: "capsule", radius: 0.25, length: 0.6 },
  { type: "cylinder", radius: 0.35, length: 0.6 },
];

/** Tilted bodies on a jittered lattice. They drift together, so that none collide and both engines keep them alike. */
function cloud(bodies, speed, next) {
  const side = Math.ceil(Math.cbrt(bodies));
  const cell = (i) => [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)];
  return {
    gravity: [0, 0, 0],
    bodies: range(bodies).map((i) => ({
      name: `body ${i}`,
      shape: SHAPES[i % SHAPES.length],
      position: cell(i).map((index) => Math.cbrt(ROOM) * (index - side / 2 + 0.5 * next())),
      orientation: unit(range(4).map(() => next() - 0.5)),
      velocity: scale(unit([3, 2, 1]), speed),
    })),
  };
}

const CASES = [
  ["still", 0, RAYS],
  ["moving", 2, RAYS],
  ["moving", 2, 1],
];

export async function rays({ seed, scale: share }) {
  const bodies = Math.ceil(BODIES * share);
  const note =
    "Milliseconds for the rays that follow one step, with any work that they put off. Rapier refits its tree in the " +
    "step and kinelab in the first ray, so a lone ray is compared with its step, and has no target.";
  const columns = ["bodies", "rays", "kinelab", "Rapier", "kinelab with step", "Rapier with step", "hits", "unlike"];
  const row = table(`Rays against ${count(bodies)} bodies`, note, [...columns, "Rapier ÷ kinelab", "target"]);
  const [ours, rapier] = await load(["kinelab", "rapier"]);
  for (const [label, speed, each] of CASES) {
    const next = random(seed + 1000);
    const scene = cloud(bodies, speed, next);
    const worlds = [ours(scene), rapier(scene)];
    const indexOf = new Map([...worlds[0].ids()].map((id, index) => [id, index]));
    const anywhere = () => range(3).map(() => Math.cbrt(ROOM * bodies) * (next() - 0.5));
    const times = worlds.map(() => ({ rays: [], whole: [] }));
    let [hits, unlike] = [0, 0];
    for (let round = -3; round < ROUNDS; round++) {
      const queries = range(each)
        .map(anywhere)
        .map((origin) => ({ origin, direction: unit(sub(anywhere(), origin)) }));
      const [own, other] = worlds.map((world, i) => {
        const found = new Array(each);
        const stepping = timed(() => world.step());
        const casting = timed(() => {
          for (let ray = 0; ray < each; ray++) found[ray] = world.raycast(queries[ray]);
        });
        if (round >= 0) {
          times[i].rays.push(casting);
          times[i].whole.push(stepping + casting);
        }
        return found;
      });
      const isSame = (a, b) => (a && b ? indexOf.get(a.id) === b.index && distance(a.point, b.point) < SAME : !a && !b);
      hits += own.filter(Boolean).length;
      unlike += own.filter((hit, ray) => !isSame(hit, other[ray])).length;
    }
    const [casting, whole] = ["rays", "whole"].map((key) => times.map((time) => median(time[key])));
    const [mine, theirs] = each > 1 ? casting : whole;
    const ratio = judged((theirs / mine).toFixed(2), each === 1 || theirs >= mine);
    const cells = [count(hits), judged(count(unlike), unlike <= GRAZES * hits), ratio, each > 1 ? 1 : ""];
    row(label, count(each), ...[...casting, ...whole].map(figure), ...cells);
    for (const world of worlds) world.free();
  }
}
