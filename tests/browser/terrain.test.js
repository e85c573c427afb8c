// Meshes and heightfields in the sandbox.

import { heightfield } from "../physics/grounds.js";
import { expect, test } from "./fixtures.js";
import { click, enter, field, openSandbox, place, sceneOf } from "./sandbox.js";

test("the sandbox opens a scene with terrain, selects it where it is drawn, and keeps it through edits", async ({
  page,
}) => {
  const sim = await openSandbox(page);
  const hills = heightfield(40, 8, (x, y) => 1 + 0.6 * Math.sin(x) * Math.cos(1.3 * y));
  const shape = { ...hills, heights: [...hills.heights] };
  const bodies = [
    { name: "hills", shape, fixed: true },
    { name: "ball", shape: { type: "sphere", radius: 0.3 }, position: [1, 0, 3] },
  ];
  const view = { camera: { target: [0, 0, 2], size: [12, 7], mode: "side" } };
  const buffer = Buffer.from(JSON.stringify({ bodies, view }));
  await page.locator('input[type="file"]').setInputFiles({ name: "hills.json", mimeType: "", buffer });
  await expect(sim.getByText("Opened “hills.json”")).toBeVisible();
  await click(page, [1.5, 1.3]);
  await expect(field(page, "Name")).toHaveValue("hills");
  await enter(page, "Kinetic friction", "0.3");
  await place(page, "Trough", [-3, 3.5], [-1.5, 3.5]);
  const saved = (await sceneOf(sim)).bodies;
  expect(saved.map((body) => body.shape.type)).toEqual(["heightfield", "sphere", "mesh"]);
  expect(saved[0]).toMatchObject({ shape, material: { kineticFriction: 0.3 } });
  expect(saved[1].position).toEqual([1, 0, 3]);
});
