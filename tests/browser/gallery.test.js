import { STRESS_SCENES } from "../../www/scenes/stress.js";
import { expect, frames, test, widget } from "./fixtures.js";

const things = (sim) => sim.evaluate(({ world }) => world.ids().length);

test("every scene runs, with its step and draw times", async ({ page }) => {
  await page.goto("/?page=stress&scene=gas&count=1");
  const sim = await widget(page);
  const buttons = sim.getByRole("group", { name: "Scene" }).getByRole("button");
  await expect(buttons).toHaveCount(7);
  for (const [index, [name, { build, count }]] of Object.entries(STRESS_SCENES).entries()) {
    await buttons.nth(index).click();
    await expect(buttons.nth(index)).toHaveAttribute("aria-pressed", "true");
    await expect(page).toHaveURL(new RegExp(`scene=${name}`));
    const { particles, bodies } = build(Math.round(count / 32), 1);
    expect(await things(sim)).toBe((particles ?? bodies).length);
    await expect.poll(() => sim.evaluate(({ world }) => world.time)).toBeGreaterThan(0.05);
    await expect(sim.getByRole("alert")).toHaveCount(0);
  }
  await expect(sim.locator(".gallery .rows")).toContainText(/One step[\d.]*[1-9].*ms.*Drawing a frame[\d.]*[1-9].*ms/);
});

test("the slider sizes the scene from the keyboard, and the address keeps that", async ({ page }) => {
  await page.goto("/?page=stress&scene=cluster&count=125");
  const sim = await widget(page);
  const slider = sim.getByRole("slider", { name: "Size" });
  for (let press = 0; press < 4; press++) await slider.press("ArrowRight");
  await expect.poll(() => things(sim)).toBe(250);
  await expect(slider).toBeFocused();
  await expect(slider).toHaveAttribute("aria-valuetext", "250 particles");
  await page.reload();
  expect(await things(await widget(page))).toBe(250);
});

test("when steps are too slow, time slows, the page says so, and frames and clicks go on", async ({ page }) => {
  await page.goto("/?page=stress&scene=cluster&count=60");
  const sim = await widget(page);
  await sim.evaluate(({ lab }) => {
    // A slow device on any machine: 40 ms for a step of 1/60 s.
    window.steps = 0;
    window.stepsInFrames = new Set();
    lab.session.on("beforestep", () => {
      window.steps++;
      for (const end = performance.now() + 40; performance.now() < end; );
    });
    lab.on("frame", () => {
      window.stepsInFrames.add(window.steps);
      window.steps = 0;
    });
  });
  await expect(sim.locator(".lag")).toContainText("cannot keep up");
  await frames(page, 5);
  expect(await page.evaluate(() => Math.max(...window.stepsInFrames))).toBe(1);
  await sim.getByRole("button", { name: "Pause" }).click();
  await expect(sim.locator(".lag")).toBeEmpty();
});

test("an unknown scene is named", async ({ page }) => {
  await page.goto("/?page=stress&scene=<b>soup");
  await expect(page.getByRole("alert")).toContainText("“<b>soup”");
});
