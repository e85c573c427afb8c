import { createRequire } from "node:module";
import { expect, frames, inline, openHost, openSite, test } from "./fixtures.js";
import { button, FLIGHT, hash, step, throwScene } from "./instruments.js";

const AXE = createRequire(import.meta.url).resolve("axe-core");

/** Opens every instrument, by keyboard alone. */
async function openAll(sim) {
  const { keyboard } = sim.page();
  await sim.locator(".instruments > button").press("Enter");
  for (const _ of await sim.locator(".tray > button").all()) {
    await keyboard.press("Tab");
    await keyboard.press("Space");
  }
  await keyboard.press("Escape");
  await expect(sim.locator('.tray > [aria-pressed="false"]')).toHaveCount(0);
  await sim.locator(".chart canvas").waitFor();
}

test("the opening scene moves bit for bit the same with every instrument reading it", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const hashes = [];
  for (const isMeasured of [false, true]) {
    const sim = await openSite(page);
    await sim.evaluate(({ world }) =>
      world.addParticle({ name: "shot", position: [4, 0, 1], velocity: [9, 0, 1], radius: 0.2 }),
    );
    await step(sim, 10);
    if (isMeasured) await openAll(sim);
    for (const name of ["shot", "block 1.1", "pendulum", "block 3.1", "weight"]) {
      if (isMeasured) await sim.evaluate(({ lab, world }, name) => lab.session.select(world.find(name)), name);
      await step(sim, 15);
      if (isMeasured) await button(sim, "Step back").click();
      if (isMeasured) await step(sim, 1);
    }
    await expect(sim.getByRole("alert")).toHaveCount(0);
    hashes.push(await hash(sim));
  }
  expect(hashes[1]).toBe(hashes[0]);
});

for (const [colorScheme, width] of [
  ["light", 1280],
  ["dark", 1280],
  ["light", 360],
  ["dark", 360],
]) {
  test(`axe finds nothing with every instrument open: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const sim = await openSite(page, throwScene({ sliders: [{ object: "ball", field: "mass", min: 1, max: 5 }] }));
    await openAll(sim);
    await step(sim, 50);
    await page.addScriptTag({ path: AXE });
    const violations = () =>
      page.evaluate(async () =>
        (await axe.run()).violations.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
      );
    expect(await violations()).toEqual([]);
    await button(sim, "Instruments").click();
    expect(await violations()).toEqual([]);
    const widths = await sim
      .locator(".instrument")
      .evaluateAll((cards) => cards.map((card) => card.scrollWidth - card.clientWidth));
    expect(Math.max(...widths)).toBe(0);
  });
}

test("every instrument works in an empty scene, and when its subject is taken away", async ({ page }) => {
  const sim = await openSite(page, {});
  await openAll(sim);
  await button(sim, "Next apex").click();
  await step(sim, 2);
  await sim.evaluate(({ lab, world }) => lab.session.select(world.addParticle({ name: "ball" })));
  await step(sim, 2);
  await expect(sim.getByRole("group", { name: "Forces" })).toContainText("9.80 N");
  await sim.evaluate(({ world }) => world.remove("ball"));
  await step(sim, 2);
  await button(sim, "Reset").click();
  await frames(page, 2);
  await expect(sim.getByRole("alert")).toHaveCount(0);
  await sim.evaluate((element) => element.load({}));
  await expect(sim.locator(".instrument, .handle")).toHaveCount(0);
});

test("a screen reader is given the scene and its events", async ({ page }) => {
  const sim = await openSite(page, throwScene());
  const canvas = sim.locator("canvas").first();
  await expect(canvas).toHaveAccessibleDescription(
    /Particles: 1, Planes: 1\. ball .*moving at \(3\.00, 0, 7\.00\)\sm\/s/,
  );
  await canvas.press("]");
  await step(sim, 50);
  await expect(sim.locator(".narration")).toHaveText("ball passed its highest point at about 0.72 s.");
  await step(sim, 50);
  await expect(sim.locator(".narration")).toHaveText(`ball hit floor at ${FLIGHT.toFixed(2)} s.`);
  await canvas.press("i");
  await expect(sim.getByRole("status")).toContainText("The scene at 1.67 s");
});

test("a widget that the reader is not in keeps quiet, and stops when motion is to be reduced", async ({ page }) => {
  const sim = await openHost(page, inline(throwScene(), "autoplay"));
  await step(sim, 120);
  await expect(sim.locator(".narration")).toBeEmpty();
  await expect(button(sim, "Pause")).toBeVisible();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(button(sim, "Play")).toBeVisible();
});
