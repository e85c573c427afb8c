import { expect, test } from "./fixtures.js";
import { button, G, state, step } from "./instruments.js";
import { choose, click, enter, inspector, onScreen, openSandbox, place, sceneOf, tab, tick } from "./sandbox.js";

/** The colour that the stage shows at a point of the side view. */
async function colorAt(page, point) {
  const [x, y] = await onScreen(page, point);
  return (await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).toString("base64");
}

test("a photogate is built, seen through and picked through, and times a falling ball", async ({ page }) => {
  const sim = await openSandbox(page);
  await place(page, "Box", [4, 2]);
  await tick(page, "Sensor: things pass through it");
  await inspector(page).getByText("Collision groups").click();
  await enter(page, "Is in the groups", "gates,  timers, gates");
  const gate = (await sceneOf(sim)).bodies[0];
  expect(gate).toMatchObject({ sensor: true, fixed: true, groups: ["gates", "timers"] });

  const [x, , z] = gate.position;
  const empty = await colorAt(page, [x + 0.05, z + 0.05]);
  await place(page, "Ball", [x, z + 2]);
  await enter(page, "Radius (m)", "0.15");
  await enter(page, "Position z (m)", String(z));
  await choose(page, "Selected", "box");
  expect((await state(sim, "ball")).position[2]).toBe(z);
  await expect.poll(() => colorAt(page, [x + 0.05, z + 0.05])).not.toBe(empty);
  await click(page, [x, z]);
  await expect(inspector(page).getByRole("textbox", { name: "Name" })).toHaveValue("ball");
  await enter(page, "Position z (m)", String(z + 2));

  await tab(page, "Problem");
  await button(page, "Add a moment").click();
  await choose(page, "When", "a thing enters a sensor");
  expect((await sceneOf(sim)).moments[0].when).toBe("enter(ball, box)");
  await step(sim, 60);
  const fall = 2 - 0.15 - gate.shape.size[2] / 2;
  expect(await sim.evaluate(({ world }) => world.measure("at(moment, t)"))).toBeCloseTo(Math.sqrt((2 * fall) / G), 7);
});
