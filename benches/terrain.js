// 500 bodies on 100,000 triangles, beside Rapier.

import { box, sphere } from "../tests/physics/cases/staging.js";
import { cornersOf, heightfield, heightOn } from "../tests/physics/grounds.js";
import { random, range, turn } from "../tests/physics/math.js";
import { footnotes, LABELS, load } from "./engines.js";
import { count, figure, judged, table } from "./table.js";
import { mean, race } from "./timing.js";

/** Heights along each side of the ground, which make 100,352 triangles, and its width in metres. */
const [HEIGHTS, SIDE] = [225, 112];

/** Half of a body's width, and the deepest that it may end up in the ground, in metres. */
const [HALF, SUNK] = [0.25, 0.05];

const hills = (x, y) =>
  1.5 * Math.sin(0.21 * x) * Math.cos(0.17 * y) + 0.15 * Math.sin(1.3 * x + 0.7 * y) * Math.sin(1.1 * y);

/** The triangles of a heightfield, as a mesh. */
function meshOf({ heights }) {
  const along = (index) => (index / (HEIGHTS - 1) - 0.5) * SIDE;
  const points = [...heights].flatMap((z, i) => [along(i % HEIGHTS), along(Math.floor(i / HEIGHTS)), z]);
  const lows = range(HEIGHTS * (HEIGHTS - 1)).filter((i) => i % HEIGHTS < HEIGHTS - 1);
  const triangles = lows.flatMap((low) => [low, low + 1, low + HEIGHTS + 1, low, low + HEIGHTS + 1, low + HEIGHTS]);
  return { type: "mesh", points: new Float32Array(points), triangles: new Uint32Array(triangles) };
}

/** The layers that the bodies are dropped in, and the metres between them. */
export const DROPS = { poured: { layers: 5, spacing: 0.9 }, scattered: { layers: 1, spacing: 4 } };

/** Boxes and balls that fall on hills, and are kept awake. */
export function dropped({ layers, spacing }, { scale, seed }) {
  const [next, field, total] = [random(seed), heightfield(HEIGHTS, SIDE, hills), Math.round(500 * scale)];
  const across = Math.ceil(Math.sqrt(total / layers));
  const apart = Math.min(spacing, (0.8 * SIDE) / across);
  const bodies = range(total).map((i) => {
    const [x, y] = [i % across, Math.floor(i / across) % across].map((at) => (at - across / 2 + 0.03 * next()) * apart);
    return {
      name: `b${i}`,
      shape: i % 2 ? sphere(HALF) : box(2 * HALF, 2 * HALF, 2 * HALF),
      position: [x, y, hills(x, y) + 1 + Math.floor(i / across ** 2) * spacing],
      orientation: turn([next(), next(), next()], 6 * next()),
    };
  });
  const ground = { name: "ground", shape: meshOf(field), fixed: true };
  return { field, scene: { sleep: false, material: { kineticFriction: 0.5 }, bodies: [ground, ...bodies] } };
}

/** What is wrong with an outcome, or nothing: the bodies have come down, and none is in the ground. */
function faultOf(world, { field, scene }) {
  const clearances = [];
  for (const { name, shape } of scene.bodies.slice(1)) {
    const state = world.get(name);
    const heights = (shape.size ? cornersOf(state, shape.size) : [state.position]).map(
      (at) => at[2] - heightOn(field, at),
    );
    const height = Math.min(...heights) - (shape.radius ?? 0);
    if (!(height >= -SUNK)) return `a body is ${(-height).toFixed(2)} m into the ground`;
    clearances.push(height);
  }
  // A heap that had stood as it was dropped, five deep, would have a mean of twice a body's width.
  if (mean(clearances) > 4 * HALF) return `bodies are on average ${mean(clearances).toFixed(2)} m above the ground`;
}

export async function terrain(options) {
  const note =
    "Milliseconds for a step of 1/60 s, as boxes and balls fall on a mesh of 100,352 triangles and roll about.";
  const engines = ["kinelab", "rapier"];
  const row = table("Terrain", note, [
    "scene",
    "bodies",
    ...engines.map((name) => LABELS[name]),
    "Rapier ÷ kinelab",
    "target",
  ]);
  const faults = [];
  for (const [name, drop] of Object.entries(DROPS)) {
    const staged = dropped(drop, options);
    const worlds = (await load(engines)).map((open) => open(staged.scene));
    const times = race(worlds);
    const wrong = worlds.map((world) => faultOf(world, staged));
    faults.push(...footnotes(name, engines, wrong));
    const [cells, ratio] = [times.map((time, i) => figure(time) + (wrong[i] ? "\\*" : "")), times[1] / times[0]];
    row(name, count(staged.scene.bodies.length - 1), ...cells, judged(ratio.toFixed(2), ratio >= 1 && !wrong[0]), 1);
    for (const world of worlds) world.free();
  }
  if (faults.length > 0) console.log(`\n${faults.join("\n")}`);
}
