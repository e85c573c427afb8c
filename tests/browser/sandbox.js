// What the tests of the sandbox and of sharing have in common: using the editor as a teacher would.

import { createRequire } from "node:module";
import { expect, screenPoint, widget } from "./fixtures.js";
import { button, type } from "./instruments.js";

export async function sandboxOn(page) {
  await expect(page.locator(".sandbox:not([aria-busy])")).toBeVisible();
  return widget(page);
}

export async function openSandbox(page, query = "") {
  await page.goto(`/?page=sandbox${query}`);
  return sandboxOn(page);
}

async function onScreen(page, [x, z]) {
  const sim = page.locator("kinelab-sim");
  await sim.evaluate(({ lab }) => lab.stage.canvas.scrollIntoView({ block: "nearest" }));
  return screenPoint(sim, [x, 0, z]);
}

/** Clicks a point of the side view, given as `[x, z]`. */
export const click = async (page, point) => page.mouse.click(...(await onScreen(page, point)));

export async function drag(page, from, to, { release = true } = {}) {
  await page.mouse.move(...(await onScreen(page, from)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(page, to)), { steps: 3 });
  if (release) await page.mouse.up();
}

/** Picks a tool, and clicks or drags with it. */
export async function place(page, tool, from, to) {
  await button(page.getByRole("toolbar"), tool).click();
  await (to ? drag(page, from, to) : click(page, from));
}

export const inspector = (page) => page.getByRole("tabpanel");
export const field = (page, name) => inspector(page).getByRole("textbox", { name, exact: true });
export const enter = (page, name, text) => type(field(page, name), text);
export const tick = (page, name) => inspector(page).getByRole("checkbox", { name, exact: true }).click();
export const tab = (page, name) => page.getByRole("tab", { name }).click();
export const choose = (page, name, label) =>
  inspector(page).getByRole("combobox", { name, exact: true }).selectOption({ label });

export const sceneOf = (sim) => sim.evaluate(({ world }) => world.toScene());
export const close = (numbers, digits = 12) => numbers.map((number) => expect.closeTo(number, digits));

/** A 2 kg box on a 30° ramp with μ = 0.2, a question, a free-body diagram and a slider for the friction. */
export async function buildRampProblem(page) {
  await place(page, "Ramp", [1, 0], [6, 2]);
  await place(page, "Box", [5, 1.9]);
  await enter(page, "Mass (kg)", "2");
  await enter(page, "Kinetic friction", "0,2");
  await click(page, [5.5, 0.5]);
  await enter(page, "Slope angle (°)", "30");
  await tab(page, "Students");
  await enter(page, "Title", "A box on a ramp");
  await field(page, "Question or caption").fill("How fast does the box speed up?");
  await tick(page, "Forces");
  await choose(page, "Thing", "box");
  await choose(page, "Parameter", "Kinetic friction");
  await button(page, "Add a slider").click();
}

/** Opens the Share dialog, and reads its three texts. */
export async function share(page) {
  await button(page, "Share").click();
  const dialog = page.getByRole("dialog", { name: "Share" });
  const text = (name) => dialog.getByRole("textbox", { name }).inputValue();
  return { dialog, link: await text(/^Link/), frame: await text(/^Embed code/), element: await text(/^Element/) };
}

/** Presses a button, and gives the path of the file that it saves. */
export async function saved(control, testInfo) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const path = testInfo.outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export async function axeViolations(page) {
  if (!(await page.evaluate(() => "axe" in window))) {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  }
  return page.evaluate(async () => (await axe.run()).violations.map(({ id, nodes }) => [id, nodes.map((n) => n.html)]));
}
