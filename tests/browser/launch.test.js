import { expect, frames, openSite, screenPoint, test } from "./fixtures.js";

const G = 9.8;

/** Records the state in which the next thing is launched, and its first impact. */
function watchLaunch(sim) {
  return sim.evaluate(({ lab }) => {
    window.flight = {};
    lab.on("launch", ({ id }) => {
      window.flight = { start: lab.session.world.get(id) };
    });
    lab.session.on("step", (events) => {
      const id = window.flight.start?.id;
      window.flight.impact ??= events.find(({ type, a, b }) => type === "impact" && (a === id || b === id));
    });
  });
}

/** Checks the first landing against vₓ (v_z + √(v_z² + 2 g h)) / g, and gives the launch state and that range. */
async function expectTextbookLanding(page) {
  await page.waitForFunction(() => window.flight.impact);
  const { start, impact } = await page.evaluate(() => window.flight);
  const [vx, , vz] = start.velocity;
  const h = start.position[2] - start.radius;
  const range = (vx * (vz + Math.sqrt(vz * vz + 2 * G * h))) / G;
  expect(impact.point[2]).toBeCloseTo(0, 6);
  expect(impact.point[0] - start.position[0]).toBeCloseTo(range, 6);
  return { start, range };
}

test("a drag launches a projectile that lands where the formula says", async ({ page }) => {
  const sim = await openSite(page);
  await watchLaunch(sim);
  const [x, y] = await screenPoint(sim, [0.5, 0, 1.5]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 50, y + 50, { steps: 4 });
  await page.mouse.up();

  const { start, range } = await expectTextbookLanding(page);
  expect(start.position[0]).toBeCloseTo(0.5, 1);
  expect(start.position[2]).toBeCloseTo(1.5, 1);
  expect(Math.atan2(start.velocity[2], start.velocity[0])).toBeCloseTo(Math.PI / 4, 9);
  await expect(sim.getByRole("status").first()).toContainText(`landed at ${range.toFixed(2)}`);
});

test("a throw stays in line with the scene after the view has moved in depth", async ({ page }) => {
  const sim = await openSite(page);
  await watchLaunch(sim);
  await sim.evaluate(({ lab }) => lab.camera.set({ target: [4, 3, 2] }));
  await page.mouse.move(...(await screenPoint(sim, [1, 0, 1])));
  await page.mouse.down();
  await page.mouse.move(...(await screenPoint(sim, [0.5, 0, 0.5])));
  await page.mouse.up();
  expect(await page.evaluate(() => window.flight.start.position[1])).toBe(0);
});

test("the keyboard aims and launches", async ({ page }) => {
  const launcher = { position: [0, 0, 2], speed: 5, angle: Math.PI / 6 };
  const sim = await openSite(page, { planes: [{}], view: { launcher } });
  await watchLaunch(sim);
  await sim.locator("canvas").first().focus();
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);

  const { start } = await expectTextbookLanding(page);
  expect(start.velocity[0]).toBeCloseTo(5 * Math.cos((32 * Math.PI) / 180), 12);
  expect(start.velocity[2]).toBeCloseTo(5 * Math.sin((32 * Math.PI) / 180), 12);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, deviceScaleFactor: 2.625 });

  test("a finger launches", async ({ page }) => {
    const sim = await openSite(page, { planes: [{}] });
    await watchLaunch(sim);
    const [x, y] = await screenPoint(sim, [-2, 0, 2]);
    const device = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => device.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x - 20, y: y + 20 });
    await touch("touchMove", { x: x - 40, y: y + 50 });
    await touch("touchEnd");
    const { range } = await expectTextbookLanding(page);
    expect(range).toBeGreaterThan(1);
  });

  test("the instruments' menu has its background behind every entry", async ({ page }) => {
    const sim = await openSite(page, {});
    await sim.getByRole("button", { name: "Instruments" }).click();
    const spill = await sim.getByRole("button", { name: "Timeline" }).evaluate((entry) => {
      const menu = entry.closest(".group > *");
      return entry.getBoundingClientRect().bottom - menu.getBoundingClientRect().bottom;
    });
    expect(spill).toBeLessThan(0);
  });

  test("every control fits, and the canvas has a pixel for each of the screen's", async ({ page }) => {
    const sim = await openSite(page);
    await frames(page, 2);
    const controls = await sim.locator("button:visible, select:visible").all();
    expect(controls.length).toBeGreaterThan(8);
    for (const control of controls) {
      const { x, width } = await control.boundingBox();
      expect(x).toBeGreaterThanOrEqual(0);
      expect(x + width).toBeLessThanOrEqual(360);
    }
    expect(await sim.evaluate(({ lab }) => lab.stage.canvas.width)).toBe(360 * 2.625);
  });
});

test("a click, a pull taken back and Escape launch nothing", async ({ page }) => {
  const sim = await openSite(page, { planes: [{}] });
  await page.mouse.click(400, 300);
  await page.mouse.down();
  await page.mouse.move(300, 400);
  await page.mouse.move(402, 301);
  await page.mouse.up();
  await page.mouse.down();
  await page.mouse.move(300, 400);
  await page.keyboard.press("Escape");
  await page.mouse.up();
  expect(await sim.evaluate(({ world }) => world.ids().length)).toBe(0);
});

test("every shape is launched with its centre of mass at the start of the arc", async ({ page }) => {
  const sim = await openSite(page, { view: { launcher: { position: [1, 0, 2] } } });
  await watchLaunch(sim);
  for (const type of ["sphere", "box", "capsule", "cylinder", "hull", "compound", "points"]) {
    await sim.getByLabel("What to launch").selectOption(type);
    await sim.locator("canvas").first().press("Enter");
    const { shape, centerOfMass } = await page.evaluate(() => window.flight.start);
    expect(shape.type).toBe(type);
    expect(Math.hypot(centerOfMass[0] - 1, centerOfMass[1], centerOfMass[2] - 2)).toBeLessThan(1e-9);
    await sim.evaluate((element) => element.reset());
  }
});
