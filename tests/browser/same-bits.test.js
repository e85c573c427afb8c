// Chromium and Firefox end each scene in the same bits as Node, which tests/bits compares with the native build.

import { expect, test } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { findFirefox } from "../../scripts/browsers.js";
import { World } from "../api/engine.js";
import { hashes } from "../bits/runs.js";
import { SCENES } from "../bits/scenes.js";

/** Playwright's and Puppeteer's pages both have what this uses. */
async function expectSameBits(page, baseURL) {
  await page.goto(new URL("tests/bits/blank.html", baseURL).href);
  for (const { name, text } of SCENES) {
    const found = await page.evaluate(async (text) => {
      const [kinelab, runs] = await Promise.all([import("/pkg/kinelab.js"), import("/tests/bits/runs.js")]);
      await kinelab.default();
      return runs.hashes(kinelab.World, text);
    }, text);
    expect(found, name).toEqual(hashes(World, text));
  }
}

test("Chromium gives the same bits as Node", ({ page, baseURL }) => expectSameBits(page, baseURL));

test("Firefox gives the same bits as Node", async ({ baseURL }) => {
  test.slow();
  const executablePath = findFirefox();
  test.skip(!executablePath && !process.env.CI, "No Firefox was found. Install it, or set FIREFOX to its path.");
  // Playwright drives only its own build of Firefox.
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  try {
    await expectSameBits(await browser.newPage(), baseURL);
  } finally {
    await browser.close();
  }
});
