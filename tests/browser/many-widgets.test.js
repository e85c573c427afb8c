// Many widgets from dist/kinelab.js: side by side, and one after another.

import { expect, frames, inline } from "./fixtures.js";
import { SCRIPT, THROWN, test } from "./host.js";

test("twenty share one instance; those off the screen wait, and a broken one harms none", async ({ page, host }) => {
  await page.addInitScript(() => {
    const { instantiate } = WebAssembly;
    window.instances = 0;
    WebAssembly.instantiate = (...args) => {
      window.instances++;
      return instantiate(...args);
    };
  });
  const scenes = Array.from({ length: 20 }, (_, index) => (index === 1 ? { particles: [{ mass: -1 }] } : THROWN));
  const widgets = scenes.map((scene) => inline(scene, "autoplay"));
  const styles = "<style>body { margin: 0 } kinelab-sim { float: left; width: 50%; height: 400px }</style>";
  // Two pasted snippets load the script twice.
  await page.goto(host.page(styles + SCRIPT + widgets.slice(0, 10).join("") + SCRIPT + widgets.slice(10).join("")));
  const all = page.locator("kinelab-sim");
  await all.evaluateAll((sims) => Promise.all([kinelab.init(), ...sims.map(({ ready }) => ready)]));
  const times = () => all.evaluateAll((sims) => sims.map(({ world }) => world?.time));
  const running = async () => {
    const before = await times();
    await frames(page, 6);
    return (await times()).flatMap((time, index) => (time > before[index] ? index : []));
  };

  await expect(page.getByRole("alert")).toHaveCount(1);
  await expect(all.nth(1).getByRole("alert")).toContainText("particles[0].mass: -1");
  await expect.poll(running).toEqual([0, 2, 3]);
  expect((await times()).slice(4)).toEqual(Array(16).fill(0));
  await page.evaluate(() => scrollTo(0, 4000));
  await expect.poll(running).toEqual([16, 17, 18, 19]);
  expect(await page.evaluate(() => window.instances)).toBe(1);
});

/** The live objects and functions. The heap's size would also count the code that the compiler goes on optimising. */
async function countObjects(devtools) {
  const chunks = [];
  const keep = ({ chunk }) => chunks.push(chunk);
  devtools.on("HeapProfiler.addHeapSnapshotChunk", keep);
  await devtools.send("HeapProfiler.takeHeapSnapshot");
  devtools.off("HeapProfiler.addHeapSnapshotChunk", keep);
  const { snapshot, nodes } = JSON.parse(chunks.join(""));
  const { node_fields: fields, node_types: types } = snapshot.meta;
  return nodes.filter((type, i) => i % fields.length === 0 && ["object", "closure"].includes(types[0][type])).length;
}

test("adding and removing one a thousand times does not grow memory", async ({ page, host }) => {
  test.slow();
  await page.goto(host.page(SCRIPT));
  const devtools = await page.context().newCDPSession(page);
  const cycle = (count) =>
    page.evaluate(
      async ([count, scene]) => {
        for (let index = 0; index < count; index++) {
          const sim = document.body.appendChild(document.createElement("kinelab-sim"));
          // One in ten has instruments and is drawn, one is broken, and one goes before it has loaded.
          const kind = ["drawn", "broken", "hasty"][index % 10];
          const view = { instruments: kind === "drawn" ? ["plot", "energy", "timeline"] : [] };
          sim.load(kind === "broken" ? "{" : { ...scene, view });
          if (kind !== "hasty") await sim.ready;
          if (Boolean(sim.world) === ["broken", "hasty"].includes(kind)) throw new Error(`widget ${index} is wrong`);
          sim.step();
          sim.play();
          if (kind === "drawn") for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
          sim.remove();
        }
      },
      [count, THROWN],
    );
  const measure = async () => {
    for (let pass = 0; pass < 3; pass++) {
      await frames(page, 2);
      await devtools.send("HeapProfiler.collectGarbage");
    }
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    const wasm = await page.evaluate(async () => (await kinelab.init()).memory.buffer.byteLength);
    return { objects: await countObjects(devtools), wasm, nodes, jsEventListeners };
  };

  await cycle(200);
  const { objects: objectsBefore, ...before } = await measure();
  await cycle(1000);
  const { objects, ...after } = await measure();
  expect(after).toEqual(before);
  // Less than one object for each widget of the rarest kind.
  expect(objects - objectsBefore).toBeLessThan(1000 / 10);
});
