import { expect, frames, openSite, test } from "./fixtures.js";
import {
  ARRIVAL,
  button,
  card,
  drawing,
  expectDigits,
  G,
  openThrow,
  row,
  slopeScene,
  step,
  THROW,
  throwScene,
  toggle,
} from "./instruments.js";

const { height, vx, vz, mass, restitution } = THROW;

test("the free-body diagram of a block held on a slope is to scale and sums to zero", async ({ page }) => {
  const [angle, weight] = [0.4, 3 * G];
  const sim = await openSite(
    page,
    slopeScene(angle, 0.8, { instruments: [{ type: "forces", components: "surface" }] }),
  );
  await step(sim, 20);
  const forces = card(sim, "forces");
  const [along, across] = [weight * Math.sin(angle), weight * Math.cos(angle)];
  expectDigits(await row(forces, "Weight", "N"), [weight, -along, 0, -across], 3);
  expectDigits(await row(forces, "Normal force", "N"), [across, 0, 0, across], 3);
  expectDigits(await row(forces, "Static friction", "N"), [along, along, 0, 0], 3);
  expect(await row(forces, "Net force", "N")).toEqual([0, 0, 0, 0]);

  const { arrows, labels } = await drawing(sim);
  const pixels = (color) =>
    arrows.filter((arrow) => arrow.color === color && !arrow.dash).map(({ dx, dz }) => Math.hypot(dx, dz))[0];
  expect(pixels("normal") / pixels("gravity")).toBeCloseTo(Math.cos(angle), 5);
  expect(pixels("staticFriction") / pixels("gravity")).toBeCloseTo(Math.sin(angle), 5);
  expect(arrows.filter(({ dash }) => dash)).toHaveLength(2);
  expect(labels).toContain("Weight 29.4 N");
});

test("a sliding block's net force is m g (sin θ − μ cos θ)", async ({ page }) => {
  const sim = await openSite(page, slopeScene(0.5, 0.2, { instruments: ["forces"] }));
  await step(sim, 20);
  const net = 3 * G * (Math.sin(0.5) - 0.2 * Math.cos(0.5));
  expectDigits(
    await row(card(sim, "forces"), "Net force", "N"),
    [net, -net * Math.cos(0.5), 0, -net * Math.sin(0.5)],
    3,
  );
  const arrow = (await drawing(sim)).arrows.find(({ color }) => color === "net");
  expect(arrow.dz / arrow.dx).toBeCloseTo(Math.tan(0.5), 5);
});

test("readouts and arrows follow a throw", async ({ page }) => {
  const sim = await openThrow(page, "readouts", "arrows");
  await step(sim, 30);
  const [z, climb] = [height + vz / 2 - G / 8, vz - G / 2];
  const readouts = card(sim, "readouts");
  expectDigits(await row(readouts, "Position", "m"), [Math.hypot(vx / 2, z), vx / 2, 0, z], 4);
  expectDigits(
    await row(readouts, "Momentum", "kg·m/s"),
    [Math.hypot(vx, climb), vx, 0, climb].map((v) => mass * v),
    4,
  );
  expectDigits(await row(readouts, "Kinetic energy", "J"), [(mass * (vx ** 2 + climb ** 2)) / 2], 4);
  const { arrows } = await drawing(sim);
  expect(arrows.map(({ color }) => color)).toEqual(["velocity", "acceleration"]);
  expect(arrows[0].dz / arrows[0].dx).toBeCloseTo(climb / vx, 6);
});

test("a spin along the line of sight is marked, with L = I ω", async ({ page }) => {
  const wheel = { shape: { type: "sphere", radius: 0.5 }, mass: 5, angularVelocity: [0, 4, 0] };
  const instruments = [{ type: "arrows", show: ["angularVelocity", "angularMomentum"] }];
  const sim = await openSite(page, {
    gravity: [0, 0, 0],
    bodies: [wheel],
    view: { camera: { mode: "side" }, instruments },
  });
  expect((await drawing(sim)).labels).toEqual(expect.arrayContaining(["ω 4.00 rad/s", "L 2.00 kg·m²/s"]));
});

test("a slow drift does not read 0, and a stack at rest does", async ({ page }) => {
  const drifting = throwScene({ instruments: ["readouts"] }, { position: [0, 0, 0], velocity: [2e-7, 0, 0] });
  let sim = await openSite(page, drifting);
  await step(sim, 120);
  expectDigits(await row(card(sim, "readouts"), "Velocity", "m/s"), [2e-7, 2e-7, 0, 0], 4);

  const bodies = [0, 1, 2].map((level) => ({
    shape: { type: "box", size: [1, 1, 1] },
    position: [0.1 * level, 0, level + 0.5],
  }));
  const view = { instruments: ["readouts", "forces", "energy"] };
  sim = await openSite(page, { sleep: false, material: { staticFriction: 0.5 }, planes: [{}], bodies, view });
  await step(sim, 60);
  for (const [label, unit] of [
    ["Velocity", "m/s"],
    ["Acceleration", "m/s²"],
    ["Angular velocity", "rad/s"],
  ]) {
    expect(await row(card(sim, "readouts"), label, unit), label).toEqual([0, 0, 0, 0]);
  }
  expect(await row(card(sim, "forces"), "Net force", "N")).toEqual([0, 0, 0, 0]);
  await expect(card(sim, "forces")).not.toContainText("friction");
  expect(await row(card(sim, "energy"), "Kinetic", "J")).toEqual([0]);
});

test("a bounce moves energy to the dissipated bar and leaves the total", async ({ page }) => {
  const sim = await openThrow(page, "energy");
  await step(sim, 110);
  const energy = card(sim, "energy");
  const [lost, total] = [(mass * ARRIVAL ** 2 * (1 - restitution ** 2)) / 2, (mass * (ARRIVAL ** 2 + vx ** 2)) / 2];
  expectDigits(await row(energy, "Dissipated", "J"), [lost], 4);
  expectDigits(await row(energy, "Total", "J"), [total], 4);
  const width = (name) =>
    energy
      .locator(`[data-bar="${name}"] .bar`)
      .evaluate((bar) => Number.parseFloat(getComputedStyle(bar, "::before").width));
  expect((await width("dissipated")) / (await width("total"))).toBeCloseTo(lost / total, 2);
});

test("an instrument follows the selection unless the scene names its subject", async ({ page }) => {
  const scene = throwScene({ instruments: [{ type: "forces", of: "ball" }] });
  scene.particles.push({ name: "<b>rock</b>", mass: 7, position: [2, 0, 3] });
  const sim = await openSite(page, scene);
  await toggle(sim, "Readouts");
  await card(sim, "readouts").getByLabel("What to measure").selectOption("<b>rock</b>");
  await frames(page, 2);
  expect(await row(card(sim, "readouts"), "Mass", "kg")).toEqual([7]);
  expectDigits(await row(card(sim, "forces"), "Weight", "N"), [mass * G, 0, 0, -mass * G], 3);

  await button(sim, "Close Forces").click();
  await expect(card(sim, "forces")).toHaveCount(0);
  await toggle(sim, "Forces");
  await expect(card(sim, "forces").locator(".subject")).toHaveText("ball");
});
