// A host page driving dist/: by attributes, methods and events, and by `postMessage` across a frame.

import { assertNumbers, example, thrownTo } from "../package/examples.js";
import { expect, frames, inline, widget } from "./fixtures.js";
import { SCRIPT, THROWN, test } from "./host.js";

const RECORDER = `<script>
  const heard = [];
  for (const name of ["ready", "play", "pause", "reset", "step", "error"]) {
    addEventListener("kinelab-" + name, ({ detail }) => heard.push([name, detail.message ?? detail.time]), true);
  }
</script>`;

const heard = (page) => page.evaluate(() => heard.splice(0));

test("methods act, and events tell of it", async ({ page, host }) => {
  await page.goto(host.page(RECORDER + SCRIPT + inline({ ...THROWN, timestep: 0.25 })));
  const sim = await widget(page);
  expect(await heard(page)).toEqual([["ready", 0]]);
  const playing = await sim.evaluate((element) =>
    ["play", "play", "step", "reset"].map((method) => {
      element[method]();
      return element.playing;
    }),
  );
  expect(playing).toEqual([true, true, false, false]);
  expect(await heard(page)).toEqual([
    ["play", 0],
    ["pause", 0],
    ["step", 0.25],
    ["reset", 0],
  ]);
  await sim.getByRole("button", { name: "Step forward" }).click();
  expect(await heard(page)).toEqual([["step", 0.25]]);
});

test("attributes load a scene, start it and choose its theme", async ({ page, host }) => {
  host.put("heavy.json", JSON.stringify({ particles: [{ name: "ball", mass: 7 }] }));
  await page.goto(host.page(RECORDER + SCRIPT + inline(THROWN)));
  const sim = await widget(page);
  const set = (name, value) =>
    sim.evaluate(
      async (element, [name, value]) => {
        heard.length = 0;
        element.setAttribute(name, value);
        await element.ready;
        return { mass: element.world?.get("ball").mass, heard: heard.slice() };
      },
      [name, value],
    );
  expect(await set("src", "missing.json")).toEqual({ heard: [["error", expect.stringContaining("404")]] });
  await set("autoplay", "");
  expect(await set("src", "heavy.json")).toEqual({
    mass: 7,
    heard: [
      ["ready", 0],
      ["play", 0],
    ],
  });
  await expect(sim.getByRole("alert")).toHaveCount(0);
  await set("theme", "dark");
  await expect(sim.locator(".lab")).toHaveCSS("color-scheme", "dark");
});

test("attributes choose a lesson and its numbers", async ({ page, host }) => {
  await page.goto(host.page(`${SCRIPT}<kinelab-sim lesson="projectile"></kinelab-sim>`));
  const sim = await widget(page);
  const velocity = await sim.evaluate(async (element) => {
    element.setAttribute("values", "speed: 12; angle: 30");
    await element.ready;
    return element.world.velocities().subarray(0, 3).join(" ");
  });
  assertNumbers(velocity, [6 * Math.sqrt(3), 0, 6]);
});

test("refresh draws what the host has changed in a paused world", async ({ page, host }) => {
  await page.goto(host.page(SCRIPT + inline(THROWN)));
  const sim = await widget(page);
  await frames(page, 5);
  const picture = () => sim.evaluate(({ shadowRoot }) => shadowRoot.querySelector("canvas").toDataURL());
  const before = await picture();
  await sim.evaluate((element) => {
    element.world.set("ball", { radius: 1 });
    element.refresh();
  });
  await expect.poll(async () => (await picture()) === before).toBe(false);
});

for (const name of ["ready", "play", "step", "pause", "reset"]) {
  test(`a listener for kinelab-${name} may load another scene`, async ({ page, host }) => {
    await page.goto(host.page(SCRIPT + inline(THROWN, "autoplay")));
    const sim = await widget(page);
    await sim.evaluate(
      async (element, [name, first]) => {
        const second = () => element.load({ particles: [{ name: "second" }] });
        element.addEventListener(`kinelab-${name}`, second, { once: true });
        await element.load(first);
        if (name === "pause" || name === "reset") element.reset();
      },
      [name, THROWN],
    );
    await expect.poll(() => sim.evaluate(({ world }) => world?.find("second") && world.time)).toBeGreaterThan(0);
    await expect(sim.getByRole("alert")).toHaveCount(0);
  });
}

/** Opens the manual's example, whose `call` the tests go on to use. */
async function openFrame(page, host) {
  const recorder = "<script>const heard = []; addEventListener('message', ({ data }) => heard.push(data));</script>";
  await page.goto(host.put("frame.html", example("frame.html") + recorder));
  await expect(page.locator("output")).not.toBeEmpty();
  return (...args) => page.evaluate((args) => call(...args), args);
}

test("the manual's frame example drives a sandboxed frame", async ({ page, host }) => {
  const call = await openFrame(page, host);
  assertNumbers(await page.locator("output").textContent(), thrownTo([0, 0, 0], [3, 0, 4], 1 / 60));
  expect(await call("reset")).toEqual({ time: 0, playing: false });
  const id = await call("world.addParticle", { mass: 2 });
  await call("world.applyImpulse", id, [6, 0, 0]);
  expect((await call("world.get", id)).velocity).toEqual([3, 0, 0]);
  const place = { shape: { type: "sphere", radius: 1e-3 }, position: (await call("world.get", id)).position };
  expect(await call("world.overlaps", place)).toContain(id);
  expect(await call("world.overlaps", { ...place, filter: { exclude: id } })).not.toContain(id);
  expect((await call("world.totals")).kinetic).toBeCloseTo(25 / 2 + 9, 12);
  expect((await call("play")).playing).toBe(true);
  await expect.poll(async () => (await call("state")).time).toBeGreaterThan(0.1);
});

test("a frame answers in order, and posts the events that were asked for", async ({ page, host }) => {
  const call = await openFrame(page, host);
  expect(new Set((await heard(page)).map(({ type }) => type))).toEqual(new Set(["kinelab-ready", "kinelab-reply"]));
  await call("subscribe", "kinelab-step");
  const scene = { timestep: 1, planes: [{}], particles: [{ position: [0, 0, 1] }] };
  const replies = await page.evaluate(
    (scene) => Promise.all([call("load", scene), call("step"), call("state")]),
    scene,
  );
  expect(replies.map(({ time }) => time)).toEqual([0, 1, 1]);
  const step = (await heard(page)).findLast(({ type }) => type !== "kinelab-reply");
  expect(step).toMatchObject({ type: "kinelab-step", time: 1 });
  expect(step.events[0].time).toBeCloseTo(Math.sqrt(2 / 9.8), 9);
});

test("a frame answers a bad call with its cause, and goes on", async ({ page, host }) => {
  const call = await openFrame(page, host);
  await expect(call("world.free")).rejects.toThrow(/"world.free" is no method/);
  await expect(call("subscribe", "step")).rejects.toThrow(/"step" is no event/);
  await expect(call("load")).rejects.toThrow(/expected a scene/);
  await expect(call("world.set", "ball", { mass: -1 })).rejects.toThrow(/mass: -1/);
  expect((await call("world.get", "ball")).mass).toBe(1);
  await expect(call("load", { gravty: [0, 0, 0] })).rejects.toThrow(/did you mean "gravity"/);
  expect((await call("load", THROWN)).time).toBe(0);
});

test("a frame obeys only its parent", async ({ page, host }) => {
  const call = await openFrame(page, host);
  const body = page.frameLocator("iframe").locator("body");
  await body.evaluate(async () => {
    const delivered = new Promise((resolve) => addEventListener("message", resolve));
    postMessage({ type: "kinelab-call", method: "play" }, "*");
    await delivered;
  });
  expect((await call("state")).playing).toBe(false);
});
