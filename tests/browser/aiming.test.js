import { expect, frames, openSite, test, widget } from "./fixtures.js";
import { G } from "./instruments.js";
import { words } from "./writing.js";

const [HEIGHT, RADIUS, SPEED] = [2, 0.4, 8];
const [VX, VZ] = [SPEED * Math.cos(Math.PI / 6), SPEED * Math.sin(Math.PI / 6)];
const metres = (value) => `${value.toPrecision(3)} m`;

/** The level distance at which the centre comes down to a height. */
const distanceAt = (z) => (VX * (VZ + Math.sqrt(VZ ** 2 + 2 * G * (HEIGHT - z)))) / G;

/** Aims at 30° with the keyboard, and gives the stage's words. */
async function aim(sim, scene, shape = "particle") {
  const launcher = { position: [0, 0, HEIGHT], speed: SPEED, angle: Math.PI / 6, radius: RADIUS };
  const view = { launcher, grid: false, camera: { mode: "side", target: [4, 0, 2], size: [12, 7] } };
  await sim.evaluate((element, scene) => element.load(scene), { planes: [{}], ...scene, view });
  await sim.getByLabel("What to launch").selectOption(shape);
  for (const key of ["ArrowUp", "ArrowDown"]) await sim.locator("canvas").first().press(key);
  return words(sim);
}

const box = (size, position, more) => ({ name: "crate", shape: { type: "box", size }, position, ...more });

test("apex and drop are measured from one zero, so they differ by v² / 2g", async ({ page }) => {
  const sim = await openSite(page, {});
  for (const floor of [0, -1.5]) {
    const drop = HEIGHT - RADIUS - floor;
    expect(await aim(sim, { planes: [{ point: [0, 0, floor] }] })).toEqual(
      expect.arrayContaining([
        `drop ${drop} m`,
        `apex ${metres(drop + VZ ** 2 / (2 * G))}`,
        `range ${metres(distanceAt(floor + RADIUS))}`,
      ]),
    );
  }
});

test("the arc stops where the projectile's surface first meets something", async ({ page }) => {
  const sim = await openSite(page, {});
  const wall = (x) => ({ planes: [{}, { point: [x, 0, 0], normal: [-1, 0, 0] }] });
  expect(await aim(sim, wall(6))).toContain(`blocked after ${metres(6 - RADIUS)}`);
  expect(await aim(sim, wall(6), "box")).toContain(`blocked after ${metres(6 - 0.9 * RADIUS)}`);
  expect((await aim(sim, wall(2))).join()).not.toMatch(/apex|range/);

  const sheet = box([0.002, 1, 4], [4.001, 0, 2]);
  expect(await aim(sim, { ...wall(6), bodies: [sheet] })).toContain(`hits crate after ${metres(4 - RADIUS)}`);
  const table = box([6, 2, 1], [7, 0, 0.5], { fixed: true });
  expect(await aim(sim, { bodies: [table] }, "sphere")).toContain(`hits crate after ${metres(distanceAt(1 + RADIUS))}`);

  const shelf = {
    name: "shelf",
    sweep: "extrude",
    curve: {
      points: [
        [4, 0, 1],
        [9, 0, 1],
      ],
    },
  };
  expect(await aim(sim, { surfaces: [shelf] })).toContain(`hits shelf after ${metres(distanceAt(1 + RADIUS))}`);
  const ghosts = { bodies: [{ ...sheet, sensor: true, fixed: true }] };
  expect(await aim(sim, { ...wall(6), ...ghosts })).toContain(`blocked after ${metres(6 - RADIUS)}`);

  // Beside the centre's path: just within the projectile's radius, and just beyond it.
  const beside = (gap) => ({ bodies: [box([1, 1, 4], [4.5, 0.5 + gap, 2])] });
  expect(await aim(sim, beside(0.3))).toContain(`hits crate after ${metres(4 - Math.sqrt(RADIUS ** 2 - 0.3 ** 2))}`);
  expect(await aim(sim, beside(0.41))).toContain(`range ${metres(distanceAt(RADIUS))}`);
  expect(await sim.evaluate(({ world }) => [world.time, world.ids().length])).toEqual([0, 1]);
});

test("a fast rock, which would tumble on after it hits, is stopped where it first touches", async ({ page }) => {
  const launcher = { position: [0, 0, 1], speed: 90, angle: Math.PI / 6, radius: 0.2, shape: "hull" };
  const bodies = [box([1, 4, 9], [4.5, 0, 4.5], { fixed: true })];
  const sim = await openSite(page, { planes: [{}], bodies, view: { launcher } });
  await sim.locator("canvas").first().press("ArrowUp");
  // The rock's foremost corner is 1.2 radii ahead of its centre.
  await expect(sim.getByRole("status").first()).toContainText(`hits crate after ${(4 - 1.2 * 0.2).toFixed(2)}`);
});

test("a screen reader hears what is in the way, and a throw from inside something promises nothing", async ({
  page,
}) => {
  const sim = await openSite(page, {});
  await aim(sim, { bodies: [box([1, 1, 4], [4.5, 0, 2])] });
  await expect(sim.getByRole("status").first()).toContainText("hits crate after 3.60");
  expect(await aim(sim, { bodies: [box([1, 1, 4], [0.6, 0, 2])] })).toEqual(["8 m/s at 30°"]);
});

test("every stress scene can be thrown at", async ({ page }) => {
  await page.goto("/?page=stress&scene=gas&count=1");
  const sim = await widget(page);
  const things = () => sim.evaluate(({ world }) => world.ids().length);
  for (const choice of await sim.getByRole("group", { name: "Scene" }).getByRole("button").all()) {
    await choice.click();
    await expect(sim.locator(".about")).not.toContainText("Building");
    const before = await things();
    await page.mouse.move(120, 250);
    await page.mouse.down();
    await page.mouse.move(30, 260, { steps: 2 });
    await frames(page, 2);
    await page.mouse.up();
    await frames(page, 4);
    expect(await things()).toBe(before + 1);
    await expect(sim.getByRole("alert")).toHaveCount(0);
  }
});
