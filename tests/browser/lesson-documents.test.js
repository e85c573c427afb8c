// A lesson is a document: the sandbox opens it whole, and any scene can be one.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { compared, documentOf, fieldOf, run, setAll, violations } from "./course.js";
import { expect, frames, openHost, test, widget } from "./fixtures.js";
import { button, card, drawing, expectDigits, G, type } from "./instruments.js";
import { openSandbox } from "./sandbox.js";

const MANUAL = readFileSync(new URL("../../docs/lessons.md", import.meta.url), "utf8");
const example = () => JSON.parse(/```json\n(.*?)```/s.exec(MANUAL)[1]);

const hosted = (page, scene, attributes = "") =>
  openHost(
    page,
    `<kinelab-sim ${attributes}><script type="application/json">${JSON.stringify(scene).replaceAll("<", "\\u003c")}</script></kinelab-sim>`,
  );

test("the sandbox opens an experiment whole, and a student gets all of it from the link", async ({ page }) => {
  const sim = await openSandbox(page, "&from=friction/steady");
  await expect(sim.getByText("Opened “Friction: A steady push”")).toBeVisible();
  await expect(sim.locator(".compare")).toHaveCount(0);
  await page.getByRole("tab", { name: "Students" }).click();
  await expect(sim.locator(".tries > li")).toHaveCount(2);
  await expect(sim.locator(".equations math").first()).toBeVisible();
  expect((await drawing(sim)).labels).toContain("Area of contact 0.270 m²");
  expect(await violations(page)).toEqual([]);

  await page.getByRole("button", { name: "Share" }).click();
  await page.goto(await page.locator("#share-link").inputValue());
  await widget(page);
  await button(sim.locator(".challenge"), "Set it up").click();
  await sim.getByRole("combobox", { name: "Resting on its" }).selectOption("Narrow face");
  await setAll(sim, { push: 34 });
  await run(sim);
  await expect(sim.locator(".challenge-status")).toHaveText("✓ Challenge met. Friction: 34.00 N");
  const { rows, marks } = await sim.evaluate(({ lab }) => lab.session.view);
  expect([rows, marks.length]).toEqual([documentOf("friction", "steady").view.rows, 1]);
});

test("the sandbox does not take a lesson's plot for an instrument that the teacher chose", async ({ page }) => {
  const sim = await openSandbox(page, "&from=projectile");
  await page.getByRole("tab", { name: "Students" }).click();
  await expect(card(sim, "plot")).toHaveCount(1);
  await card(sim, "timeline")
    .getByRole("button", { name: /^Close/ })
    .click();
  const types = () => sim.evaluate(({ lab }) => lab.session.view.instruments.map((each) => each.type ?? each));
  await expect.poll(types).toEqual(["arrows", "strobe", "ghost"]);
  await page.getByRole("tab", { name: "Things" }).click();
  await expect(sim.locator(".compare, .lesson, .instrument")).toHaveCount(0);
});

test("the manual's example is a lesson, and its link can ask it predict-first", async ({ page }) => {
  const data = gzipSync(JSON.stringify(example())).toString("base64url");
  await page.goto(`/?predict#scene=1.${data.length}.${data}`);
  const sim = await widget(page);
  await expect(button(sim, "Edit")).toHaveCount(0);
  await button(sim.locator(".challenge"), "Set it up").click();
  await setAll(sim, { height: 2 * G });
  await type(sim.getByRole("textbox", { name: /Your prediction: Time to fall/ }), "2");
  await run(sim);
  await expect(sim.locator(".guess")).toContainText("✓");
  await expect(sim.locator(".challenge-status")).toContainText("Challenge met");
  const { predicted, measured } = await compared(sim, "fall");
  expectDigits([predicted, measured], [2, 2], 4);
  await button(sim, "Defaults").click();
  await expect(fieldOf(sim, "height")).toHaveValue("5");
});

test("a lesson's faults are named where they are, and its words and TeX stay text", async ({ page }) => {
  const scene = example();
  const markup = '<img src="x" onerror="window.ran = true">';
  Object.assign(scene.view, {
    laws: [String.raw`\href{javascript:alert(1)}{x}`, `\\oops ${markup}`],
    marks: [{ type: "flag", at: "bal.position" }],
    tries: [{ text: markup }],
    follow: [],
  });
  Object.assign(scene.view.rows[0], { label: markup, symbol: markup });
  const sim = await hosted(page, scene);
  await frames(page, 3);
  await expect(sim.locator(".lesson-faults > p")).toHaveText([/view\.follow/, /^view\.marks\[0\]\.at: .*"bal"/]);
  await expect(sim.locator(".compare tbody th")).toHaveText(markup);
  await expect(sim.locator("img, [href]")).toHaveCount(0);
  await run(sim);
  expect((await compared(sim, "fall")).mark).toBe("✓");
});
