import { readFileSync } from "node:fs";
import { expect, openSite, screenPoint, test } from "./fixtures.js";
import { button } from "./instruments.js";
import { choose, click, enter, field, openSandbox, sceneOf } from "./sandbox.js";

const buffer = readFileSync("tests/bits/scenes/surfaces.json");

test("the camera frames every surface, and each is picked where it is drawn", async ({ page }) => {
  const sim = await openSite(page, { ...JSON.parse(buffer), planes: [], particles: [], bodies: [] });
  const picked = (point) =>
    sim.evaluate(({ lab, world }, point) => {
      const hit = lab.stage.pickSurface(lab.camera.project(point));
      return hit ? world.get(hit.id).name : null;
    }, point);
  const points = [
    [0, 0, 1],
    [3.1, 0, -0.68],
    [0, 0, 0.5],
  ];
  expect(await Promise.all(points.map(picked))).toEqual(["loop", "bowl", null]);
  const frame = await sim.evaluate(({ lab }) => lab.stage.canvas.getBoundingClientRect().toJSON());
  for (const corner of [
    [-1.5, 0, 1.5],
    [3.6, 0, -0.2],
    [-1.5, 0, -1],
  ]) {
    const [x, y] = await screenPoint(sim, corner);
    expect([x > frame.left, x < frame.right, y > frame.top, y < frame.bottom]).toEqual([true, true, true, true]);
  }
});

test("in 3D a bowl is picked through its near wall, which is not drawn, and terrain where it is seen", async ({
  page,
}) => {
  const surfaces = [{ sweep: "revolve", curve: { path: "[sin(s), 0, -cos(s)]", from: 0, to: 1.5 } }];
  const bodies = [
    { shape: { type: "heightfield", heights: [-1, -1, 1, 1], size: [2, 2] }, position: [3, 0, 0], fixed: true },
  ];
  const view = { camera: { mode: "3d", target: [0, 0, -0.6], size: [10, 6], yaw: 0, pitch: 0 } };
  const sim = await openSite(page, { surfaces, bodies, view });
  const points = await sim.evaluate(({ lab: { stage, camera } }) =>
    [stage.pickSurface(camera.project([0, 0, -0.6])), stage.pick(camera.project([3, 0.5, 0.5]))].flatMap(
      (hit) => hit.point,
    ),
  );
  expect(points).toEqual([0, 0.8, -0.6, 3, 0.5, 0.5].map((x) => expect.closeTo(x, 3)));
});

test("the sandbox keeps surfaces through other edits, and selects, renames and deletes them", async ({ page }) => {
  const sim = await openSandbox(page);
  await page.locator('input[type="file"]').setInputFiles({ name: "surfaces.json", mimeType: "", buffer });
  await expect(sim.getByText("Opened")).toBeVisible();
  const { surfaces } = await sceneOf(sim);
  expect(surfaces.map(({ name }) => name)).toEqual(["loop", "bowl", "dome"]);
  await choose(page, "Selected", "box");
  await enter(page, "Mass (kg)", "2");
  expect((await sceneOf(sim)).surfaces).toEqual(surfaces);

  await click(page, [0, 1]);
  await expect(field(page, "Name")).toHaveValue("loop");
  await enter(page, "Name", "track");
  expect((await sceneOf(sim)).surfaces[0]).toEqual({ ...surfaces[0], name: "track" });
  await button(page, "Delete").click();
  expect((await sceneOf(sim)).surfaces).toEqual(surfaces.slice(1));
  await expect(sim.getByRole("alert")).toHaveCount(0);
});
