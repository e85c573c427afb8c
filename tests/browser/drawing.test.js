import { expect, openSite, test } from "./fixtures.js";

const camera = { target: [0, 0, 0], size: [10, 6] };

/** The red, green and blue drawn where each world point is. */
function colorsAt(sim, points) {
  return sim.evaluate(({ lab: { stage, camera } }, points) => {
    stage.draw();
    return points.map((point) => {
      const [x, y] = camera.project(point).map((value) => Math.floor(value * stage.ratio));
      return [...stage.canvas.getContext("2d").getImageData(x, y, 1, 1).data.subarray(0, 3)];
    });
  }, points);
}

/** "red", "green" or "blue" where one of them stands out. */
function hue(color) {
  const [most, next] = color.toSorted((a, b) => b - a);
  return most - next > 40 ? ["red", "green", "blue"][color.indexOf(most)] : "grey";
}

const SHAPES = [
  { type: "sphere", radius: 1 },
  { type: "box", size: [2, 2, 2] },
  { type: "capsule", radius: 1, length: 0.5 },
  { type: "cylinder", radius: 1, length: 2 },
  { type: "hull", points: [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [-1, 1].map((z) => [x, y, z]))) },
  { type: "compound", parts: [{ shape: { type: "box", size: [2, 2, 2] } }] },
  { type: "points", points: [{ position: [0, 0, 0], mass: 1, radius: 1 }] },
];

for (const mode of ["side", "3d"]) {
  test(`a rod through each shape is hidden inside it and seen in front of it, in the ${mode} view`, async ({
    page,
  }) => {
    const sim = await openSite(page);
    // The rod runs diagonally: it comes out on the viewer's side at +x, and goes in behind at −x.
    const turn = [0, 0, -Math.sin(0.55), Math.cos(0.55)];
    const along = (distance) => [distance * Math.cos(1.1), -distance * Math.sin(1.1), 0];
    for (const shape of SHAPES) {
      const bodies = [
        { name: "rod", shape: { type: "box", size: [8, 0.1, 0.1] }, orientation: turn, fixed: true },
        { name: "solid", shape, fixed: true },
      ];
      const view = { camera: { ...camera, mode, yaw: 0, pitch: 0 }, colors: { rod: "#ff0000", solid: "#0000ff" } };
      await sim.evaluate((element, scene) => element.load(scene), { bodies, view });
      const seen = await colorsAt(sim, [-3.5, -1.6, 0, 1.6].map(along));
      expect(seen.map(hue), shape.type).toEqual(["red", "blue", "blue", "red"]);
    }
  });
}

test("picking finds the nearest body and the point on its surface", async ({ page }) => {
  const bodies = [2, -2].map((y) => ({ name: `at ${y}`, shape: { type: "sphere", radius: 1 }, position: [1, y, 0] }));
  const sim = await openSite(page, { bodies, view: { camera: { ...camera, mode: "side" } } });
  const { name, point, miss } = await sim.evaluate(({ lab: { stage, camera }, world }) => {
    const { id, point } = stage.pick(camera.project([1.6, 0, 0]));
    return { name: world.get(id).name, point, miss: stage.pick(camera.project([1.9, 0, 0.9])) };
  });
  expect(name).toBe("at -2");
  expect(Math.hypot(point[0] - 1.6, point[1] + 2.8, point[2])).toBeLessThan(1e-3);
  expect(miss).toBeUndefined();
});

test("a ball's marking turns with it", async ({ page }) => {
  const bodies = [{ shape: { type: "sphere", radius: 2 }, angularVelocity: [0, Math.PI / 2, 0] }];
  const sim = await openSite(page, { gravity: [0, 0, 0], bodies, view: { camera: { ...camera, mode: "side" } } });
  const [before] = await colorsAt(sim, [[0.7, 0, 0.7]]);
  await sim.evaluate(({ lab }) => lab.session.step(1));
  const [after] = await colorsAt(sim, [[0.7, 0, 0.7]]);
  expect(Math.abs(before[0] - after[0])).toBeGreaterThan(40);
});

test("in 3D a shadow lies straight below its body", async ({ page }) => {
  const bodies = [{ shape: { type: "box", size: [1, 1, 1] }, position: [0, 0, 2] }];
  const sim = await openSite(page, { planes: [{}], bodies, view: { grid: false, camera: { ...camera, mode: "3d" } } });
  const [under, beside] = await colorsAt(
    sim,
    [0.4, 0.6].map((x) => [x, 0, 0]),
  );
  expect(under[0]).toBeLessThan(beside[0] - 20);
});

test("every particle of a crowd is drawn", async ({ page }) => {
  const positions = Array.from({ length: 600 }, (_, n) => [(n % 30) / 5 - 3, 0, Math.floor(n / 30) / 5 - 2]);
  const particles = positions.map((position) => ({ position }));
  const sim = await openSite(page, { particles, view: { camera: { ...camera, mode: "side" } } });
  expect(new Set((await colorsAt(sim, positions)).map(hue))).toEqual(new Set(["blue"]));
});

test("the canvas follows the reader's light or dark setting", async ({ page }) => {
  const sim = await openSite(page, { view: { camera, grid: false } });
  const lightness = async () => (await colorsAt(sim, [[0, 0, 0]]))[0][1];
  expect(await lightness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(lightness).toBeLessThan(50);
});

test("marks such as trails are given the colour that their thing is painted in", async ({ page }) => {
  const bodies = [0, 1, 2, 3, 4].map((z) => ({
    shape: { type: "box", size: [0.8, 0.8, 0.8] },
    position: [0, 0, z - 2],
  }));
  const sim = await openSite(page, { gravity: [0, 0, 0], bodies, view: { camera } });
  const places = bodies.map(({ position }) => position);
  const usual = await colorsAt(sim, places);
  expect(new Set(usual.map(String)).size).toBe(5);
  await sim.evaluate(({ world, lab: { stage } }) => {
    for (const id of world.ids()) stage.setColor(id, stage.chosenColor(id) ?? "transparent");
  });
  expect(await colorsAt(sim, places)).toEqual(usual);
});

test("a shadow stands out from the floor in the dark theme too", async ({ page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  const view = { grid: false, camera: { ...camera, mode: "3d" } };
  const sim = await openSite(page, { planes: [{}], particles: [{ position: [0, 0, 2], radius: 0.5 }], view });
  const [shadow, floor] = await colorsAt(
    sim,
    [0, 2].map((x) => [x, 0, 0]),
  );
  expect(floor[1] - shadow[1]).toBeGreaterThan(18);
});

test("a playing crowd looks as it does paused, whatever overlays come and go", async ({ page }) => {
  const bodies = Array.from({ length: 420 }, (_, n) => ({
    shape: SHAPES[n % 4],
    position: [3 * (n % 21) - 30, 3 * Math.floor(n / 21) - 30, 9],
    velocity: [60, 0, 0],
  }));
  const view = { launcher: false, camera: { mode: "3d", target: [0, 0, 0], size: [120, 80] } };
  const sim = await openSite(page, { planes: [{}], bodies, view });
  const runs = await sim.evaluate(({ lab: { session, stage } }) => {
    const { canvas, painter } = stage;
    const picture = () => {
      stage.draw();
      return canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data;
    };
    const { drawOnBackdrop } = painter;
    let isDirect = false;
    painter.drawOnBackdrop = (...args) => {
      isDirect = true;
      drawOnBackdrop.apply(painter, args);
    };
    const blot = (pen) => pen.circle([canvas.clientWidth / 2, 0], 0.7 * canvas.clientHeight, { color: "#ff0000" });
    return [[], ["under"], ["over"], ["under", "gone"], ["over", "gone"]].map(([layer, gone]) => {
      const remove = layer && stage.addOverlay(layer, blot);
      session.play();
      for (let frame = 0; frame < 6; frame++) {
        if (gone && frame === 4) remove();
        session.step();
        stage.draw();
      }
      isDirect = false;
      const playing = picture();
      session.pause();
      const difference = picture().reduce((most, value, at) => Math.max(most, Math.abs(value - playing[at])), 0);
      remove?.();
      return { isDirect, difference };
    });
  });
  expect(runs.map(({ isDirect }) => isDirect)).toEqual([true, false, true, true, true]);
  // The two ways round a channel at each of a few blends.
  for (const { difference } of runs) expect(difference).toBeLessThanOrEqual(4);
});

test("a capsule that leans toward the eye has the depth of its tube", async ({ page }) => {
  const orientation = [Math.sin(0.6), 0, 0, Math.cos(0.6)];
  const bodies = [{ shape: { type: "capsule", radius: 1, length: 6 }, orientation }];
  const sim = await openSite(page, { bodies, view: { camera: { ...camera, mode: "side" } } });
  const { point } = await sim.evaluate(({ lab: { stage, camera } }) => stage.pick(camera.project([0.6, 0, 0])));
  // On the tube, 0.8 m from the axis in the plane x = 0.6, where the axis is 1.2 rad from upright.
  expect(point[1]).toBeCloseTo(-0.8 / Math.cos(1.2), 3);
});

test("no camera and no size of thing makes drawing or picking fail", async ({ page }) => {
  const bodies = SHAPES.map((shape, n) => ({ name: `b${n}`, shape, position: [3 * n, 0, 1 + 1e5 * (n % 2)] }));
  const links = { springs: [{ a: "b0", b: "b1", stiffness: 1 }], joints: [{ type: "rope", a: "b2", b: "b3" }] };
  const sim = await openSite(page, { planes: [{}], bodies, ...links });
  await sim.evaluate(({ lab: { stage, camera } }) => {
    for (const mode of ["side", "3d"]) {
      for (const size of [1e-15, 1e-9, 1e-4, 0.3, 10, 1e6, 1e24]) {
        for (const x of [0, 1, 6, 1e20]) {
          camera.set({ mode, target: [x, 0, 1], size: [size, size], yaw: x, pitch: x });
          stage.draw();
          stage.pick(camera.center);
        }
      }
    }
  });
  await expect(sim.getByRole("alert")).toHaveCount(0);
});
