import { expect, frames, openSite, screenPoint, test } from "./fixtures.js";
import {
  button,
  card,
  drawing,
  expectDigits,
  FLIGHT,
  G,
  openThrow,
  row,
  step,
  THROW,
  throwScene,
  toggle,
  type,
} from "./instruments.js";

const { height, vx, vz } = THROW;
const pathAt = (time) => [vx * time, 0, height + vz * time - (G * time ** 2) / 2];

async function drag(sim, name, point) {
  const { mouse } = sim.page();
  await sim.getByRole("button", { name }).hover();
  await mouse.down();
  await mouse.move(...(await screenPoint(sim, point)), { steps: 3 });
  await mouse.up();
  await frames(sim.page(), 2);
}

test("a ruler measures between grid points, and follows a thing that it is dropped on", async ({ page }) => {
  const sim = await openThrow(page, "ruler");
  await drag(sim, "Start of the ruler", [3, 0, 0]);
  await drag(sim, "End of the ruler", [7, 0, 3]);
  expect((await drawing(sim)).labels).toEqual(expect.arrayContaining(["5.00 m", "Δx 4.00 m  Δz 3.00 m"]));
  await drag(sim, "End of the ruler", [0.03, 0, height]);
  await step(sim, 30);
  const [x, , z] = pathAt(0.5);
  expect((await drawing(sim)).labels).toContain(`${Math.hypot(x - 3, z).toFixed(2)} m`);
});

test("a protractor reads the angle between its arms, and moves by keyboard", async ({ page }) => {
  const sim = await openThrow(page, { type: "protractor", at: [2, 0, 1], from: [4, 0, 1], to: [4, 0, 2] });
  const arm = sim.getByRole("button", { name: "Second arm" });
  await expect(arm).toHaveAccessibleName(/26\.6°/);
  await arm.press("Shift+ArrowUp");
  await expect(sim.getByRole("status")).toHaveText("45.0°");
  await arm.press("Enter");
  await expect(arm).toHaveAccessibleName(/180\.0°/);
});

test("a stopwatch counts simulated time, in laps, and stops at the very impact", async ({ page }) => {
  const sim = await openThrow(page, "stopwatch");
  await step(sim, 6);
  await button(sim, "Start").click();
  await sim.getByLabel("Stop at the next impact").check();
  await step(sim, 30);
  await button(sim, "Lap").click();
  await step(sim, 100);
  expect(await row(card(sim, "stopwatch"), "Lap 1", "s")).toEqual([0.5]);
  await expect(sim.getByRole("timer")).toHaveText(`${(FLIGHT - 0.1).toFixed(3)} s`);
});

test("a probe reads a point between two steps, and the keys move it along", async ({ page }) => {
  const sim = await openSite(page, throwScene());
  await step(sim, 80);
  await toggle(sim, "Trail probe");
  await page.mouse.click(...(await screenPoint(sim, pathAt(0.308))));
  await frames(page, 2);
  const probe = card(sim, "probe");
  const [time] = await row(probe, "Time", "s");
  expect(time).toBeCloseTo(0.308, 2);
  expectDigits((await row(probe, "Velocity", "m/s")).slice(1), [vx, 0, vz - G * time], 4);
  await sim.getByRole("button", { name: "Trail probe:" }).press("ArrowLeft");
  await frames(page, 2);
  expectDigits((await row(probe, "Position", "m")).slice(1), pathAt(0.3), 4);
  expect(await sim.evaluate(({ world }) => world.stats().particles)).toBe(1);
});

test("strobe marks are where the ball was at equal times", async ({ page }) => {
  const sim = await openThrow(page, "strobe");
  await step(sim, 65);
  await type(sim.getByLabel("Time between marks (s)"), "1/4");
  const marks = (await drawing(sim)).circles.filter(({ radius }) => radius === 1.5).map(({ point }) => point);
  expect(marks).toEqual([1, 0.75, 0.5, 0.25, 0].map((time) => pathAt(time).map((part) => expect.closeTo(part, 8))));
});

test("the ghost is where the previous run was at the same time", async ({ page }) => {
  const sim = await openSite(page, throwScene({ sliders: [{ object: "ball", field: "velocity.x", min: 0, max: 9 }] }));
  await step(sim, 60);
  for (const speed of ["5", "6"]) await type(sim.getByRole("textbox"), speed);
  await toggle(sim, "Previous run");
  await step(sim, 30);
  const { circles, labels } = await drawing(sim);
  expect(circles.map(({ point }) => point)).toEqual([pathAt(0.5).map((part) => expect.closeTo(part, 8))]);
  expect(labels).toContain("previous run");
});
