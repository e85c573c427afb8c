// Playwright's `test`, which here also fails on any error that reaches the page, and ways to open a widget.

import { test as base, expect } from "@playwright/test";

export { expect };

export const test = base.extend({
  page: async ({ page }, use) => {
    const uncaught = [];
    page.on("pageerror", (error) => uncaught.push(error.message));
    await use(page);
    expect(uncaught).toEqual([]);
  },
});

/** The page's first widget, once it is ready. */
export async function widget(page) {
  const sim = page.locator("kinelab-sim").first();
  await sim.evaluate(async (element) => {
    await customElements.whenDefined("kinelab-sim");
    await element.ready;
  });
  return sim;
}

/** Opens the site, on the opening scene or on another. */
export async function openSite(page, scene) {
  await page.goto("/");
  const sim = await widget(page);
  if (scene) {
    await sim.evaluate((element, scene) => {
      element.removeAttribute("autoplay");
      return element.load(scene);
    }, scene);
  }
  return sim;
}

/** Opens someone else's page, with this markup in its body. */
export async function openHost(page, markup, headers = {}) {
  const body = `<!doctype html><meta charset="utf-8"><script type="module" src="/www/kinelab.js"></script>${markup}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", headers, body }));
  await page.goto("/host.html");
  return widget(page);
}

/** The markup of a widget with a scene inside it. */
export function inline(scene, attributes = "") {
  return `<kinelab-sim ${attributes}><script type="application/json">${JSON.stringify(scene)}</script></kinelab-sim>`;
}

/** Where a world point is in the viewport. */
export function screenPoint(sim, point) {
  return sim.evaluate(({ lab }, point) => {
    const { left, top } = lab.stage.canvas.getBoundingClientRect();
    const [x, y] = lab.camera.project(point);
    return [left + x, top + y];
  }, point);
}

/** Waits for some animation frames. */
export function frames(page, count) {
  return page.evaluate(async (count) => {
    for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
  }, count);
}
