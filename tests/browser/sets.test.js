import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { cliff, rangeOf } from "../problem/cliff.js";
import { expect } from "./fixtures.js";
import { test } from "./host.js";
import { button, G } from "./instruments.js";
import { answer, box, question } from "./problem.js";
import { axeViolations, saved } from "./sandbox.js";

const TITLE = 'Week 3 <b>&"</script> 힘';
const OWN = cliff({ view: { title: "Mine", questions: [{ text: "How far?", answer: "range" }] } });

/** Collects a bucket that is pulled up, a cone, and a problem of the teacher's own. */
async function collect(page, host) {
  await page.goto(`${host.url("kinelab/")}?page=problems`);
  await expect(page.getByText("Shown: 73 of 73")).toBeVisible();
  await page.getByRole("checkbox", { name: "The centre of a cone" }).check();
  await page.getByRole("searchbox").fill("BUCKET newton");
  await expect(page.getByText("Shown: 1 of 73")).toBeVisible();
  await page.getByRole("checkbox").check();
  await button(page, "Move up: Lifting a bucket").click();
  await box(page, "Title").fill(TITLE);
  const buffer = Buffer.from(`\ufeff${JSON.stringify(OWN)}`);
  await page.locator('input[type="file"]').setInputFiles({ name: "mine.json", mimeType: "", buffer });
  await expect(button(page, "Remove: Mine")).toBeVisible();
}

const statedIn = async (scope) => (await scope.locator(".statement").textContent()).match(/\d+(\.\d+)?/g).map(Number);

async function liftBucket(scope) {
  await expect(scope.locator(".statement")).toContainText("bucket");
  const [mass, force] = await statedIn(scope);
  await answer(scope, 1, force / mass - G, "Right.");
}

test("a set is collected from the bank, and goes out as a link and as one file", async ({ page, host }, testInfo) => {
  await collect(page, host);
  await page.reload();
  await expect(page.locator(".tray li")).toHaveText([/Lifting a bucket/, /The centre of a cone/, /Mine/]);
  await page.getByRole("searchbox").fill("cone");
  expect(await axeViolations(page)).toEqual([]);
  const file = await saved(button(page, "HTML file"), testInfo);
  await button(page, "Copy its link").click();
  const link = await page.getByRole("textbox", { name: "The set’s link" }).inputValue();

  await page.goto(link);
  await expect(page.getByRole("heading", { name: TITLE })).toBeVisible();
  await liftBucket(page);
  await page.getByRole("button", { name: /^3 Mine/ }).click();
  await expect(question(page)).toContainText("How far?");
  await answer(page, 1, 1, "Not quite. Try again.");
  await button(page, "Show the solution").click();
  await answer(page, 1, rangeOf(5, 20), "Right.");
  await page.reload();
  await expect(page.getByText("Score: 1 of 3")).toBeVisible();
  await expect(question(page).locator(".solution")).toContainText(rangeOf(5, 20).toPrecision(4));
  expect(await axeViolations(page)).toEqual([]);

  await page.context().setOffline(true);
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(pathToFileURL(file).href);
  await liftBucket(page);
  await expect(page.getByText("Score: 1 of 3")).toBeVisible();
});

test("a problem by itself keeps each student's answers across a reload", async ({ page }) => {
  await page.goto("/?problem=5-6&seed=1");
  await liftBucket(page);
  await page.reload();
  await expect(question(page)).toContainText("Right.");
  await page.goto("/?problem=5-6&seed=2");
  await expect(page.locator(".statement")).toContainText("bucket");
  await expect(question(page)).not.toContainText("Right.");
});

test("a SCORM package gives each student their numbers, reports, resumes, and outlasts a failing commit", async ({
  page,
  host,
}, testInfo) => {
  await collect(page, host);
  const files = unzipSync(readFileSync(await saved(button(page, "SCORM package"), testInfo)));
  const { title, launch, version } = await page.evaluate((text) => {
    const manifest = new DOMParser().parseFromString(text, "application/xml");
    const item = manifest.querySelector("organization > item");
    return {
      title: item.querySelector("title").textContent,
      launch: manifest
        .querySelector(`resource[identifier="${item.getAttribute("identifierref")}"]`)
        .getAttribute("href"),
      version: manifest.querySelector("schemaversion").textContent,
    };
  }, strFromU8(files["imsmanifest.xml"]));
  expect([title, version]).toEqual([TITLE, "1.2"]);
  host.put(launch, files[launch]);
  host.put("scorm12.js", readFileSync(createRequire(import.meta.url).resolve("scorm-again/scorm12")));

  // The course system's server, which keeps what each commit brings.
  const gradebook = {};
  let isDown = false;
  await page.route("**/commit/*", (route) => {
    if (isDown) return route.fulfill({ status: 503, json: { result: false, errorCode: 101 } });
    gradebook[route.request().url().split("/").at(-1)] = route.request().postDataJSON().cmi;
    return route.fulfill({ json: { result: true, errorCode: 0 } });
  });
  const launchAs = async (student) => {
    const { suspend_data = "", core: { lesson_status = "not attempted" } = {} } = gradebook[student] ?? {};
    const cmi = { suspend_data, core: { student_id: student, lesson_status } };
    const start = `API = new Scorm12API({ lmsCommitUrl: "commit/${student}", logLevel: 5 }); API.loadFromJSON(${JSON.stringify({ cmi })});`;
    const frame = `<iframe src="${launch}" width="1200" height="700"></iframe>`;
    await page.goto(host.page(`<script src="scorm12.js"></script><script>${start}</script>${frame}`));
  };
  const course = page.frameLocator("iframe");
  const record = () => [gradebook.s17.core.lesson_status, gradebook.s17.core.score.raw];

  await launchAs("s17");
  await liftBucket(course);
  const numbers = await statedIn(course);
  await expect.poll(record).toEqual(["incomplete", "33.33"]);

  isDown = true;
  await course.getByRole("button", { name: /^2 / }).click();
  await expect(course.locator(".statement")).toContainText("cone");
  await answer(course, 1, (await statedIn(course))[1] / 4, "Right.");
  await expect(course.getByText("has not taken your latest answers")).toBeVisible();
  await launchAs("s17");
  await expect(course.getByText("Score: 2 of 3")).toBeVisible();
  expect(record()).toEqual(["incomplete", "33.33"]);
  isDown = false;
  await button(course, "Try now").click();
  await expect(course.getByText("has not taken your latest answers")).toBeHidden();
  expect(record()).toEqual(["incomplete", "66.67"]);

  // On another computer, the course system alone knows what was done.
  await page.evaluate(() => localStorage.clear());
  await launchAs("s17");
  await course.getByRole("button", { name: /^1 .*1 of 1 right/ }).click();
  await expect(question(course).getByRole("status")).toHaveText("Right.");
  await expect(course.locator(".statement")).toContainText("bucket");
  expect(await statedIn(course)).toEqual(numbers);
  await course.getByRole("button", { name: /^3 / }).click();
  await expect(question(course)).toContainText("How far?");
  await answer(course, 1, rangeOf(5, 20), "Right.");
  await expect.poll(record).toEqual(["completed", "100"]);

  await launchAs("s18");
  await expect(course.getByText("Score: 0 of 3")).toBeVisible();
  await expect(course.locator(".statement")).toContainText("bucket");
  expect(await statedIn(course)).not.toEqual(numbers);
});
