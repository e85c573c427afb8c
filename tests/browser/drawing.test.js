import { hull } from "../physics/cases/staging.js";
import { random, range, turn } from "../physics/math.js";
import { expect, openSite, test } from "./fixtures.js";
import { firstHit } from "./rays.js";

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
  hull(2, 2, 2),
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

for (const [mode, count] of [
  ["side", 450],
  ["3d", 450],
  ["3d", 40],
]) {
  test(`each pixel shows the nearest of ${count} bodies, in the ${mode} view`, async ({ page }) => {
    const next = random(count);
    const spread = (size) => size * (2 * next() - 1);
    const paints = { red: "#ff0000", green: "#00ff00", blue: "#0000ff" };
    const shapes = [
      SHAPES[0],
      { type: "box", size: [2.4, 1.5, 1] },
      { ...SHAPES[2], radius: 0.5, length: 2 },
      SHAPES[3],
    ];
    // They overlap each other, and every edge of the canvas.
    const bodies = range(count).map((n) => ({
      name: `${Object.keys(paints)[n % 3]} ${n}`,
      shape: shapes[n % 4],
      position: [spread(16), spread(6), spread(12)],
      orientation: turn([spread(1), spread(1), spread(1)], spread(3)),
      fixed: true,
    }));
    const paintOf = (body) => body?.name.split(" ")[0] ?? "grey";
    const colors = Object.fromEntries(bodies.map((body) => [body.name, paints[paintOf(body)]]));
    const view = { colors, grid: false, camera: { mode, target: [0, 0, 0], size: [26, 18] } };
    const sim = await openSite(page, { bodies, view });
    const places = range(600).map(() => [next(), next()]);
    const samples = await sim.evaluate(({ lab: { stage, camera } }, places) => {
      stage.draw();
      const { width, height } = stage.canvas;
      const { data } = stage.canvas.getContext("2d").getImageData(0, 0, width, height);
      return places.map(([across, down]) => {
        const [x, y] = [Math.floor(across * width), Math.floor(down * height)];
        const ray = (dx, dy) => {
          const screen = [(x + 0.5 + dx) / stage.ratio, (y + 0.5 + dy) / stage.ratio];
          return [camera.unproject(screen), camera.unproject(screen, camera.forward)];
        };
        const at = 4 * (y * width + x);
        return {
          color: [...data.subarray(at, at + 3)],
          rays: [ray(0, 0), ray(3, 0), ray(-3, 0), ray(0, 3), ray(0, -3)],
        };
      });
    }, places);
    // Pixels near an edge are left out, since edges are blended and a ball in perspective is drawn round.
    const clear = samples
      .map(({ color, rays }) => ({ color, hits: new Set(rays.map((ray) => firstHit(bodies, 1.6, ...ray))) }))
      .filter(({ hits }) => hits.size === 1);
    expect(clear.length).toBeGreaterThan(300);
    expect(clear.map(({ color }) => hue(color))).toEqual(clear.map(({ hits: [body] }) => paintOf(body)));
  });
}

test("the faces of a body meet with no seam, however it is turned", async ({ page }) => {
  const next = random(3);
  // A crowd has no outlines, which would cover a seam.
  const particles = range(400).map((n) => ({ position: [100, 0, n] }));
  const view = { grid: false, colors: { solid: "#0000ff" }, camera: { ...camera, mode: "side" } };
  const sim = await openSite(page);
  for (const shape of [SHAPES[1], SHAPES[3], SHAPES[4]]) {
    for (const angle of [0, Math.PI / 4, 3 * next(), 3 * next()]) {
      const orientation = turn(angle === Math.PI / 4 ? [0, 0, 1] : [next(), next(), next()], angle);
      const bodies = [{ name: "solid", shape, orientation, fixed: true }];
      await sim.evaluate((element, scene) => element.load(scene), { bodies, particles, view });
      // Each holds a ball of radius 1, and so covers this square.
      const mostRed = await sim.evaluate(({ lab: { stage, camera } }) => {
        stage.draw();
        const [[left, top], [right, bottom]] = [-0.68, 0.68].map((x) =>
          camera.project([x, 0, -x]).map((value) => Math.round(value * stage.ratio)),
        );
        const { data } = stage.canvas.getContext("2d").getImageData(left, top, right - left, bottom - top);
        return data.reduce((most, value, at) => (at % 4 === 0 ? Math.max(most, value) : most), 0);
      });
      expect(mostRed, `${shape.type} turned by ${angle}`).toBeLessThan(60);
    }
  }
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
