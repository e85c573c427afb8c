import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { encodeLink } from "../../www/share/link.js";
import { expect, openSite, widget } from "./fixtures.js";
import { test } from "./host.js";
import { button, G, state, step, throwScene, type } from "./instruments.js";
import { buildRampProblem, choose, enter, openSandbox, sandboxOn, saved, share, tab } from "./sandbox.js";

/** The state's hash after each of 120 steps, which take the box down the ramp and onto the floor. */
const motionOf = (sim) =>
  sim.evaluate(async (element) => {
    await customElements.whenDefined("kinelab-sim");
    await element.ready;
    element.reset();
    return Array.from({ length: 120 }, () => {
      element.step();
      return element.world.stateHash();
    });
  });

/** Runs something on a page of a new browser profile, and tells what it asked the network for. */
async function inFreshProfile(browser, address, use, options = {}) {
  const context = await browser.newContext({ locale: "en-GB", ...options });
  const [page, requests, errors] = [await context.newPage(), [], []];
  page.on("request", (request) => request.url().startsWith("http") && requests.push(request.url()));
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(address);
  await use(page);
  await context.close();
  expect(errors).toEqual([]);
  return requests;
}

test("a ramp problem moves the same, bit for bit, from its link, its file and its snippets", async ({
  page,
  browser,
  host,
}, testInfo) => {
  await page.goto(host.url("kinelab/?page=sandbox"));
  const sim = await sandboxOn(page);
  const sent = [];
  page.on("request", (request) => sent.push(`${request.method()} ${request.url().split("/").at(-1)}`));
  await buildRampProblem(page);
  await tab(page, "Things");
  await step(sim, 60);
  const speed = Math.hypot(...(await state(sim, "box")).velocity);
  expect(speed).toBeCloseTo(G * (Math.sin(Math.PI / 6) - 0.2 * Math.cos(Math.PI / 6)), 8);
  const motion = await motionOf(sim);
  expect(new Set(motion).size).toBe(120);

  const { dialog, link, frame, element } = await share(page);
  const file = await saved(button(dialog, "HTML file"), testInfo);
  expect(new Set(sent)).toEqual(new Set(["GET kinelab.js", "GET NOTICES.txt"]));

  const check = async (scope) => {
    expect(await motionOf(scope.locator("kinelab-sim"))).toEqual(motion);
    await expect(scope.getByRole("heading", { name: "A box on a ramp" })).toBeVisible();
    await expect(scope.getByRole("slider", { name: "box: Kinetic friction" })).toBeVisible();
    await expect(scope.getByRole("group", { name: "Forces" })).toBeVisible();
  };
  await inFreshProfile(browser, link, check);
  expect(await inFreshProfile(browser, pathToFileURL(file).href, check, { offline: true })).toEqual([]);
  await inFreshProfile(browser, host.page(element), check);
  await inFreshProfile(
    browser,
    host.page(frame.replace("<iframe", '<iframe sandbox="allow-scripts"')),
    async (other) => {
      await check(other.frameLocator("iframe"));
      await expect(other.frameLocator("iframe").locator("header")).toHaveCount(0);
    },
  );
});

test("the playground shares its start with its sliders as set, or the present moment", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const sim = await openSite(page, throwScene({ sliders: [{ object: "ball", field: "mass", min: 1, max: 5 }] }));
  await type(sim.getByRole("textbox"), "4");
  await step(sim, 30);
  const now = await state(sim);
  const { dialog, link } = await share(page);
  await dialog.getByRole("radio", { name: "From this moment" }).check();
  await button(dialog, "Copy: Link").click();
  await expect(dialog.getByRole("status")).toHaveText("Copied: Link");

  // Only the # part changes, both times.
  const visit = async (address) => {
    await Promise.all([page.waitForEvent("load"), page.evaluate((address) => location.assign(address), address)]);
    return state(await widget(page));
  };
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(await visit(copied)).toMatchObject({ position: now.position, velocity: now.velocity, time: 0 });
  expect(await visit(link)).toMatchObject({ position: [0, 0, 1], mass: 4 });
  await button(page, "Edit").click();
  expect(await state(await sandboxOn(page))).toMatchObject({ position: [0, 0, 1], mass: 4 });
});

test("the picture is a PNG of the stage", async ({ page }, testInfo) => {
  const sim = await openSite(page, throwScene({ colors: { ball: "#ff0000" } }, { radius: 0.5 }));
  const { dialog } = await share(page);
  const png = readFileSync(await saved(button(dialog, "Picture (PNG)"), testInfo));
  expect(String(png.subarray(1, 4))).toBe("PNG");
  const [red, green] = await sim.evaluate(
    async ({ lab }, bytes) => {
      const image = await createImageBitmap(new Blob([Uint8Array.from(bytes)]));
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      return [...context.getImageData(...lab.camera.project([0, 0, 1]), 1, 1).data];
    },
    [...png],
  );
  expect(red - green).toBeGreaterThan(120);
});

test("a link that is cut, damaged, newer or too large says which, and a saved one opens", async ({ page }) => {
  const link = String(readFileSync("tests/fixtures/v1/throw.link")).trim();
  const linkOf = (packed) => `#scene=1.${packed.toString("base64url").length}.${packed.toString("base64url")}`;
  const bomb = gzipSync(Buffer.alloc(2 ** 27 + 1, " "));
  const liar = Buffer.concat([bomb.subarray(0, -4), Buffer.from([0, 0, 0, 1])]);
  for (const [hash, words] of [
    [link.slice(0, 76), /cut short/],
    [`${link.slice(0, 76)}${[...link.slice(76)].reverse().join("")}`, /damaged/],
    [link.replace("=1.", "=7."), /format version 7/],
    [linkOf(bomb), /128 MB/],
    [linkOf(liar), /damaged/],
    [await encodeLink('{"version":9}'), /version.*9/],
  ]) {
    await page.goto("about:blank");
    await page.goto(`/?embed${hash}`);
    await expect(page.getByRole("alert")).toContainText(words);
  }
  await page.goto(`/${link}`);
  const sim = await widget(page);
  await step(sim, 60);
  expect((await state(sim, "café ball")).position[2]).toBeCloseTo(20 + 4 - G / 2, 10);
});

test("names and captions stay text in the page, the snippets, the file and the CSV", async ({
  page,
  host,
}, testInfo) => {
  const markup = `"'></script></title></iframe><!--<script><img src=x onerror="top.broken=1">&amp;$&`;
  const name = `=1+1 ${markup}`;
  const sliders = [{ object: name, field: "mass", min: 1, max: 5 }];
  const view = { title: markup, caption: markup, sliders, instruments: ["readouts", { type: "plot", of: name }] };
  const expectText = async (scope) => {
    await expect(scope.locator(".scene-words > *")).toHaveText([markup, markup]);
    await expect(scope.getByRole("slider", { name: `${name}: Mass` })).toBeVisible();
    await expect(page.locator('img[src="x"]').or(page.locator("kinelab-sim ~ :not(script, pre)"))).toHaveCount(0);
    expect(await page.evaluate(() => window.broken)).toBeUndefined();
  };

  const sim = await openSandbox(page, await encodeLink(JSON.stringify(throwScene(view, { name }))));
  await choose(page, "Selected", name);
  await enter(page, "Mass (kg)", "3");
  await tab(page, "Students");
  await expectText(sim);
  await step(sim, 5);
  const csv = String(readFileSync(await saved(button(sim, "Save as CSV"), testInfo)));
  expect(csv).toContain("=1+1");
  expect(csv).not.toMatch(/(^|[,\n\ufeff])"?=/);

  const { dialog, link, frame, element } = await share(page);
  const file = await saved(button(dialog, "HTML file"), testInfo);
  for (const address of [link, pathToFileURL(file).href]) {
    await page.goto(address);
    await expectText(page);
    await expect(page).toHaveTitle(markup);
  }
  await page.goto(host.page(element));
  await expectText(page);
  await page.goto(host.put("framed.html", `<!doctype html><meta charset="utf-8">${frame}`));
  await expect(page.locator("iframe")).toHaveAttribute("title", markup);
  await expectText(page.frameLocator("iframe"));
});

test("where the one-file script cannot be had, the dialog says what to do", async ({ page, host }) => {
  await page.route("**/dist/kinelab.js", (route) => route.fulfill({ contentType: "text/html", body: "<h1>Home</h1>" }));
  for (const [address, words] of [
    ["/", /npm run build/],
    [host.file("kinelab/index.html"), /opened from a file/],
  ]) {
    await page.goto(address);
    await widget(page);
    const { dialog, link } = await share(page);
    await button(dialog, "HTML file").click();
    await expect(dialog.getByRole("alert")).toContainText(words);
    expect(link).toContain("#scene=1.");
  }
});

test("a lesson is shared whole, also as a file, and its scene can be edited", async ({ page }, testInfo) => {
  await page.goto("/?lesson=incline");
  const motion = await motionOf(await widget(page));
  const { dialog, link, element } = await share(page);
  expect(link).toContain("?lesson=incline");
  expect(element).toContain('<kinelab-sim lesson="incline"');
  const file = await saved(button(dialog, "HTML file"), testInfo);
  await dialog.getByRole("link", { name: "Edit it in the sandbox" }).click();
  await expect((await sandboxOn(page)).getByText(/^Opened/)).toBeVisible();
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(file).href);
  await expect(page.locator("math").first()).toBeVisible();
  expect(await motionOf(await widget(page))).toEqual(motion);
});
