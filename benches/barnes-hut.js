// What the Barnes–Hut approximation saves, and what it costs in accuracy.

import { World } from "../tests/api/engine.js";
import { build, countOf } from "./scenes.js";
import { count, figure, table } from "./table.js";
import { timed } from "./timing.js";

export function barnesHut({ scale, seed }) {
  const scene = build("cluster", { scale: 20 * scale, seed });
  const masses = countOf(scene);
  const note = `${count(masses)} masses under RK4. Errors are in the acceleration, relative to the exact sum's root mean square.`;
  const row = table("Barnes–Hut", note, ["theta", "ms a step", "rms error", "largest error"]);
  let exact;
  for (const theta of [0, 0.3, 0.5, 0.7, 1]) {
    const settings = { ...scene, gravitation: { ...scene.gravitation, theta } };
    const found = accelerations(settings);
    exact ??= found;
    const world = new World(settings);
    const step = Math.min(...Array.from({ length: theta ? 3 : 1 }, () => timed(() => world.step())));
    world.free();
    const { rms, largest } = errors(found, exact);
    row(theta || "0 (exact)", figure(step), ...[rms, largest].map((error) => (theta ? error.toExponential(1) : "")));
  }
}

/** One Euler step of a second from rest leaves each velocity equal to the acceleration. */
function accelerations(scene) {
  const world = new World({
    ...scene,
    integrator: "euler",
    particles: scene.particles.map(({ position }) => ({ position })),
  });
  world.step(1);
  const result = world.velocities();
  world.free();
  return result;
}

function errors(found, exact) {
  let [misses, sizes, largest] = [0, 0, 0];
  for (let i = 0; i < exact.length; i += 3) {
    const miss = Math.hypot(found[i] - exact[i], found[i + 1] - exact[i + 1], found[i + 2] - exact[i + 2]);
    misses += miss ** 2;
    sizes += exact[i] ** 2 + exact[i + 1] ** 2 + exact[i + 2] ** 2;
    largest = Math.max(largest, miss);
  }
  return { rms: Math.sqrt(misses / sizes), largest: largest / Math.sqrt((3 * sizes) / exact.length) };
}
