// What sleeping bodies cost.

import { World } from "../tests/api/engine.js";
import { box, sphere } from "../tests/physics/cases/staging.js";
import { range } from "../tests/physics/math.js";
import { count, figure, judged, table } from "./table.js";
import { advance, race } from "./timing.js";

export function sleepers({ scale }) {
  const side = Math.max(2, Math.round(100 * Math.sqrt(scale)));
  const bodies = range(side * side).map((i) => ({
    shape: box(1, 1, 1),
    position: [2 * (i % side), 2 * Math.floor(i / side), 0.5],
  }));
  const ball = { shape: sphere(0.3), position: [-3, -3, 2], material: { restitution: 1 } };
  const row = table("Sleep", `${count(bodies.length)} boxes at rest on a floor.`, ["boxes", "asleep", "ms a step"]);
  const SETTINGS = {
    asleep: { bodies },
    "asleep, beside a bouncing ball": { bodies: [...bodies, ball] },
    "kept awake": { bodies, sleep: false },
  };
  for (const [name, settings] of Object.entries(SETTINGS)) {
    const world = new World({ material: { kineticFriction: 0.5 }, planes: [{}], ...settings });
    const awake = settings.sleep === false;
    if (!awake) advance(world, 120);
    const [step] = awake ? race([world], 3, 2) : race([world]);
    const { sleeping } = world.stats();
    row(name, judged(count(sleeping), awake || sleeping === bodies.length), figure(step));
    world.free();
  }
}
