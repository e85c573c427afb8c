// `npm run screenshot`: takes the README's picture, with one throw under way and the next being aimed.

import { join } from "node:path";
import { CHROMIUM_FLAGS, ensureBrowsers, findChromium } from "./browsers.js";
import { compileWasm } from "./compile.js";
import { ensurePackages } from "./packages.js";
import { serve } from "./server.js";
import { main, root, say } from "./shell.js";

const FILE = join("docs", "screenshot.png");

/** Steps from the first throw to the picture. */
const STEPS = 52;

await main(async () => {
  ensurePackages();
  compileWasm();
  ensureBrowsers();
  const { chromium } = await import("@playwright/test");
  const server = await serve(root);
  const browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
  try {
    const viewport = { width: 1200, height: 700 };
    const page = await browser.newPage({ viewport, deviceScaleFactor: 1.5, reducedMotion: "reduce", locale: "en" });
    await page.goto(server.url);
    await page.evaluate(`(async () => {
      const sim = await new Promise(function find(found) {
        const element = document.querySelector("kinelab-sim");
        element ? found(element) : requestAnimationFrame(() => find(found));
      });
      await sim.ready;
      let steps = 0;
      sim.lab.session.on("step", () => ++steps === ${STEPS} && sim.pause());
    })()`);
    /** @type {(x: number, y: number, back: number, down: number) => Promise<void>} */
    const pull = async (x, y, back, down) => {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x - back, y + down);
    };
    await pull(280, 460, 150, 62);
    await page.mouse.up();
    await page.getByRole("button", { name: "Play", exact: true }).waitFor();
    await pull(250, 400, 66, 98);
    await page.screenshot({ path: join(root, FILE) });
    say(`Wrote ${FILE}`);
  } finally {
    await browser.close();
    server.close();
  }
});
