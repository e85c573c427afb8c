// Someone else's site, in a folder of its own that has dist/ and nothing else of the checkout.

import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { folderWith } from "../install/outside.js";
import { test as base } from "./fixtures.js";

const PATH = "courses/physics 101/";

export const SCRIPT = '<script src="kinelab.js"></script>';

export const THROWN = { particles: [{ name: "ball", radius: 0.1, velocity: [3, 0, 4] }] };

/** `host.put(name, text)` writes a file beside `kinelab.js` and `kinelab/`, and gives its address. */
export const test = base.extend({
  host: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const site = folderWith();
      const folder = join(site, PATH);
      cpSync(join(root, "dist"), join(folder, "kinelab"), { recursive: true });
      cpSync(join(root, "dist/kinelab.js"), join(folder, "kinelab.js"));
      const server = await serve(site);
      const url = (name) => new URL(PATH + name, server.url).href;
      const put = (name, text) => {
        writeFileSync(join(folder, name), text);
        return url(name);
      };
      const page = (markup) => put("host.html", `<!doctype html><meta charset="utf-8">${markup}`);
      await use({ url, put, page, file: (name) => pathToFileURL(join(folder, name)).href });
      server.close();
    },
    { scope: "worker" },
  ],
});

/** Runs in the page. Takes 30 steps from the start, and tells where the ball is and whether the stage shows anything. */
export async function throwBall(sim) {
  await sim.ready;
  sim.reset();
  for (let step = 0; step < 30; step++) sim.step();
  const canvas = sim.shadowRoot.querySelector("canvas");
  for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
  const { position } = sim.world.get("ball");
  const [x, y] = sim.lab.camera.project(position).map((pixels) => Math.round(pixels * devicePixelRatio));
  const pixel = (x) => String(canvas.getContext("2d").getImageData(x, y, 1, 1).data);
  const isGrey = ([r, g, b]) => Math.max(r, g, b) - Math.min(r, g, b) < 40;
  return { position, isDrawn: !isGrey(pixel(x).split(",")) && isGrey(pixel(x + 80).split(",")) };
}
