import { expect, test } from "./fixtures.js";
import { choose, close, enter, inspector, openSandbox, place, sceneOf, tick } from "./sandbox.js";

test("the inspector locks a body, gives a hinge a target and limits a ball joint", async ({ page }, testInfo) => {
  const sim = await openSandbox(page);
  const stateOf = (name) => sim.evaluate(({ world }, name) => world.get(name), name);
  const shoot = (name) => page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  await place(page, "Box", [2, 3]);
  await inspector(page).getByText("Locked axes").click();
  for (const name of ["No turning about z", "No travel along y", "No turning about x"]) await tick(page, name);
  expect((await stateOf("box")).lock).toEqual({ translation: ["y"], rotation: ["x", "z"] });
  await shoot("lock");

  await place(page, "Hinge", [2, 3]);
  await tick(page, "Motor");
  await tick(page, "Go to a position");
  await enter(page, "Target (°)", "0.3 * sin(2 * t)");
  await enter(page, "Top speed (rad/s)", "3");
  expect((await sceneOf(sim)).joints[0].motor).toEqual({
    speed: 0,
    target: "0.3 * sin(2 * t)",
    maxSpeed: 3,
    maxEffort: 100,
  });
  await enter(page, "Target (°)", "30");
  expect((await stateOf("hinge")).motor.target).toBeCloseTo(Math.PI / 6, 12);
  await shoot("servo");
  await tick(page, "Go to a position");
  expect((await stateOf("hinge")).motor).toEqual({ speed: 1, maxEffort: 100 });

  await place(page, "Box", [5, 3]);
  await place(page, "Ball joint", [5, 3]);
  await tick(page, "Limit its swing");
  await enter(page, "Widest swing (°)", "60");
  await tick(page, "Limit its twist");
  await enter(page, "Lowest (°)", "-90");
  const { swingLimit, twistLimits } = (await sceneOf(sim)).joints[1];
  expect([swingLimit, ...twistLimits]).toEqual(close([Math.PI / 3, -Math.PI / 2, Math.PI / 4]));
  await shoot("socket");
  for (const name of ["Limit its swing", "Limit its twist"]) await tick(page, name);
  expect((await sceneOf(sim)).joints[1]).not.toHaveProperty("axis");

  await choose(page, "Selected", "box");
  expect((await sceneOf(sim)).bodies[0].lock).toEqual({ translation: ["y"], rotation: ["x", "z"] });
  await expect(sim.getByRole("alert")).toHaveCount(0);
});
