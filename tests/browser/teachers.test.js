import { readFileSync } from "node:fs";
import { expect, widget } from "./fixtures.js";
import { test } from "./host.js";
import { button, card, G, row, type } from "./instruments.js";
import { enter, openSandbox, place, share, tab, tick } from "./sandbox.js";

const PAGE = readFileSync("docs/teachers.md", "utf8");
const examples = (language) =>
  [...PAGE.matchAll(new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, "gs"))].map(([, code]) => code);

test("the first problem can be built as it is told, and has the stated answer", async ({ page }) => {
  const typed = (label) => new RegExp(`Type \`([^\`]+)\` in \\*\\*${label}\\*\\*`).exec(PAGE)[1];
  await openSandbox(page);
  await place(page, "Ramp", [1, 0], [6, 2]);
  await enter(page, "Slope angle (°)", typed("Slope angle"));
  await place(page, "Box", [4, 1.7]);
  await enter(page, "Kinetic friction", typed("Kinetic friction"));
  await tab(page, "Students");
  await enter(page, "Title", typed("Title"));
  await tick(page, "Forces");
  await page.goto((await share(page)).link);
  const forces = card(await widget(page), "forces");
  await expect(forces).toContainText("Net force");
  // The box has a mass of 1 kg.
  const [net] = await row(forces, "Net force", "N");
  expect(net).toBe(Number(/= ([\d.]+) m\/s²/.exec(PAGE)[1]));
});

test("the scene file in the element is a seconds pendulum at g / π² metres", async ({ page, host }) => {
  host.put("problem.json", examples("json")[0]);
  await page.goto(host.page(examples("html")[1]));
  const sim = await widget(page);
  await expect(button(sim, "Close Stopwatch")).toBeVisible();
  await type(sim.getByRole("textbox", { name: "string: Length" }), String(G / Math.PI ** 2));
  const swing = await sim.evaluate(({ world }) =>
    [0, 1, 2].map((second) => {
      while (world.time < second - 1e-9) world.step();
      return world.get("bob").position[0];
    }),
  );
  const amplitude = (G / Math.PI ** 2) * Math.sin(Math.atan(0.1));
  expect(swing).toEqual([1, -1, 1].map((sign) => expect.closeTo(sign * amplitude, 5)));
});

test("the frame shows a lesson", async ({ page, host }) => {
  await page.goto(host.page(examples("html")[0]));
  await expect(page.frameLocator("iframe").getByRole("heading", { level: 2, name: /Projectile/ })).toBeVisible();
});
