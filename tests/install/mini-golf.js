// Plays examples/mini-golf with the mouse, on a clock that the test winds.

import assert from "node:assert/strict";

const VIEWPORT = { width: 480, height: 480 };

/** Where a point of the course is on the screen. The camera is at (0, 5, 5), looks at (0, 0, 0.5) and sees 45°. */
function pixelOf([x, y, z]) {
  const pitch = Math.atan2(5, 4.5);
  const depth = (5 - y) * Math.sin(pitch) + (5 - z) * Math.cos(pitch);
  const up = (y - 5) * Math.cos(pitch) + (5 - z) * Math.sin(pitch);
  const scale = VIEWPORT.height / 2 / Math.tan(Math.PI / 8) / depth;
  return [VIEWPORT.width / 2 + x * scale, VIEWPORT.height / 2 - up * scale];
}

export async function playMiniGolf(browser, url) {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.goto(url);
  await page.locator("canvas").waitFor();

  let clock = 0;
  /** Goes on to a time in frames of 0.25 s, and reads the score. */
  async function scoreAt(time) {
    for (; clock < time; clock += 0.25) await page.clock.fastForward(250);
    assert.deepEqual(errors, []);
    const text = await page.locator("output").textContent();
    const [strokes, left] = text.match(/\d+(\.\d+)?/g).map(Number);
    return { strokes, left, isHoled: text.includes("In the hole") };
  }
  const putt = (point) => page.mouse.click(...pixelOf(point));
  const near = (value, expected) => assert.ok(Math.abs(value - expected) < 0.04, `${value} m is not ${expected} m`);
  const bridgeAt = (time) => 0.65 * Math.sin(0.5 * time);

  near((await scoreAt(0.25)).left, 4.7);
  await putt([0, 5, 0]);
  assert.equal((await scoreAt(0.5)).strokes, 0, "a press on the sky is no stroke");

  // The ball stops at the point that was picked.
  await putt([0, 0, 0.8]);
  near((await scoreAt(3)).left, 3);

  // The bridge is far to the right, so this one is lost, and comes back with a penalty.
  await putt([-0.3, 0, -0.6]);
  const splashed = await scoreAt(5);
  assert.equal(splashed.strokes, 3);
  near(splashed.left, 3);

  // It stops on the bridge, at a place (x, z) that two readings give, and a third shows that it is carried.
  await putt([0.1, 0, 0]);
  const squared = async (time) => [bridgeAt(time), (await scoreAt(time)).left ** 2];
  const [[x0, d0], [x1, d1], [x2, d2]] = [await squared(7), await squared(9.5), await squared(12.5)];
  const across = (d1 - d2) / (2 * (x1 - x2)) - (x1 + x2) / 2;
  assert.ok(d1 - d2 > 0.2 && Math.abs(across) < 0.5, `it did not ride the bridge: ${[d0, d1, d2]}`);
  near(Math.sqrt(d0), Math.sqrt(d2 - (across + x2) ** 2 + (across + x0) ** 2));

  await putt([0, 0, -1.2]);
  await scoreAt(15.5);
  await putt([0, 0, -2.2]);
  const { strokes, isHoled } = await scoreAt(19);
  assert.deepEqual({ strokes, isHoled }, { strokes: 6, isHoled: true });

  await putt([0, 0, 0]);
  assert.deepEqual(await scoreAt(19.25), { strokes: 0, left: 4.7, isHoled: false });
  await page.close();
}
