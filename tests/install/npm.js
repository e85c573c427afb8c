// Installs the package as its users do, outside the checkout, and runs the examples of docs/developers.md on it.

import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "@playwright/test";
import Ajv from "ajv/dist/2020.js";
import { CHROMIUM_FLAGS, findChromium } from "../../scripts/browsers.js";
import { packageProgram } from "../../scripts/packages.js";
import { serve } from "../../scripts/server.js";
import { root } from "../../scripts/shell.js";
import { assertNumbers, CLIFF_RANGE, example, thrownTo } from "../package/examples.js";
import { playMiniGolf } from "./mini-golf.js";
import { folderWith, gitCopy, install, installPacked, runIn } from "./outside.js";

const EXAMPLES = ["projectile.js", "plain.html", "index.html", "main.ts", "worker.ts", "react.tsx"];

const BUNDLED = ["--module", "preserve", "--target", "es2022"];

const GOLF = JSON.parse(readFileSync(join(root, "examples/mini-golf/package.json"), "utf8"));

/** What the mini-golf and the React example need. */
const LIBRARIES = [
  ...Object.entries({ ...GOLF.dependencies, ...GOLF.devDependencies }).map((entry) => entry.join("@")),
  ...["react", "react-dom", "@types/react", "@types/react-dom"].map((name) => `${name}@19`),
];

/** Each puts kinelab and Vite into a project. The two versions of Vite bundle in different ways. */
const SOURCES = {
  "a tarball"(app) {
    installPacked(root, app, ...LIBRARIES);
  },
  "a git URL"(app) {
    try {
      install(app, `git+${gitCopy()}`, "vite@8");
    } finally {
      // Cargo goes by the times of files, and could take the copy's build for one of the checkout's.
      runIn(root, "cargo", "clean", "--package", "kinelab", "--release", "--target", "wasm32-unknown-unknown");
    }
  },
};

/** The text of each `<output>` on a page, once all have some. */
async function outputsAt(browser, url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  try {
    await page.goto(url);
    const filled = () => [...document.querySelectorAll("output")].every((output) => output.value);
    await page.locator("output").first().waitFor({ state: "attached" });
    await page.waitForFunction(filled, undefined, { timeout: 60_000 }).catch((error) => errors.push(error.message));
    assert.deepEqual(errors, []);
    return await page.locator("output").allTextContents();
  } finally {
    await page.close();
  }
}

function assertViteExample([landing, worker]) {
  assertNumbers(landing, [CLIFF_RANGE]);
  assertNumbers(worker, thrownTo([0, 0, 20], [8, 0, 6], 1));
}

/** Declares the tests for one of the sources. Each has a file of its own, so that they run side by side. */
export function installedFrom(source) {
  describe(`installed from ${source}`, () => {
    let app;
    let browser;
    const resolve = (name) => createRequire(join(app, "package.json")).resolve(name);
    const vite = () => import(pathToFileURL(resolve("vite")));
    const tsc = (...args) =>
      runIn(app, process.execPath, packageProgram("typescript", "tsc"), "--strict", "--noEmit", ...args);

    before(async () => {
      app = folderWith({
        "package.json": JSON.stringify({ private: true, type: "module" }),
        "consumer.ts": readFileSync(new URL("consumer.ts", import.meta.url)),
        "server.ts": 'import init, { World } from "kinelab";\nawait init();\nnew World().step();\n',
        "react.html": '<!doctype html><body><script type="module" src="./react.tsx"></script>',
        ...Object.fromEntries(EXAMPLES.map((name) => [name, example(name)])),
      });
      SOURCES[source](app);
      browser = await chromium.launch({ executablePath: findChromium(), args: CHROMIUM_FLAGS });
    });
    after(() => browser?.close());

    test("a projectile lands where the formula says, in Node", () => {
      assertNumbers(runIn(app, process.execPath, "projectile.js"), [CLIFF_RANGE, CLIFF_RANGE]);
    });

    test("it runs in a plain page", async (t) => {
      const server = await serve(app);
      t.after(server.close);
      const [position] = await outputsAt(browser, `${server.url}plain.html`);
      assertNumbers(position, thrownTo([0, 0, 0], [8, 0, 6], 0.5));
    });

    test("the element and a worker run on Vite's dev server", async (t) => {
      const options = { root: app, logLevel: "error", server: { host: "127.0.0.1", port: 0 } };
      const server = await (await vite()).createServer(options);
      t.after(() => server.close());
      await server.listen();
      assertViteExample(await outputsAt(browser, server.resolvedUrls.local[0]));
    });

    test("the element and a worker run in Vite's build", async (t) => {
      runIn(app, process.execPath, "node_modules/vite/bin/vite.js", "build");
      const server = await serve(join(app, "dist"));
      t.after(server.close);
      assertViteExample(await outputsAt(browser, server.url));
    });

    test("its types accept the examples and refuse mistakes, with and without the DOM", () => {
      tsc(...BUNDLED, "--exactOptionalPropertyTypes", "consumer.ts", "main.ts", "worker.ts");
      const nodeTypes = ["--typeRoots", join(root, "node_modules/@types"), "--types", "node"];
      tsc("--module", "nodenext", "--target", "es2022", "--lib", "es2022", ...nodeTypes, "server.ts");
    });

    test("it has the scene's schema and the one-file script", () => {
      const schema = JSON.parse(readFileSync(resolve("kinelab/scene.schema.json"), "utf8"));
      const isValid = new Ajv({ strict: false }).compile(schema);
      assert.ok(isValid({ particles: [{ mass: 1 }] }));
      assert.ok(!isValid({ particles: [{ mass: -1 }] }));
      const isDocument = new Ajv({ strict: false }).compile(
        JSON.parse(readFileSync(resolve("kinelab/document.schema.json"))),
      );
      assert.ok(isDocument({ view: { questions: [{ text: "How far?", answer: "range" }] } }));
      assert.ok(!isDocument({ view: { questions: [{ text: "How far?", anwser: "range" }] } }));
      assert.match(readFileSync(resolve("kinelab/kinelab.js"), "utf8"), /kinelab-sim/);
    });

    if (source !== "a tarball") return;

    /** Builds a page with Vite, and serves it until the test ends. */
    async function built(t, folder, page) {
      const [outDir, rollupOptions] = [join(app, "built"), { input: join(folder, page) }];
      const build = { outDir, emptyOutDir: true, minify: false, rollupOptions };
      await (await vite()).build({ root: folder, logLevel: "error", esbuild: { jsx: "automatic" }, build });
      const server = await serve(outDir);
      t.after(server.close);
      return server.url + page;
    }

    test("its mini-golf is short and well typed, and can be played to the end", async (t) => {
      const folder = join(app, "golf");
      cpSync(join(app, "node_modules/kinelab/examples/mini-golf"), folder, { recursive: true });
      const lines = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n"));
      assert.ok(lines.length < 200, `it has ${lines.length} lines`);
      tsc(...BUNDLED, "--skipLibCheck", "golf/main.ts");
      await playMiniGolf(browser, await built(t, folder, "index.html"));
    });

    test("React sets the element's scene, and rendering again does not start it afresh", async (t) => {
      tsc(...BUNDLED, "--jsx", "react-jsx", "react.tsx");
      const [landing] = await outputsAt(browser, await built(t, app, "react.html"));
      assertNumbers(landing, [CLIFF_RANGE]);
    });

    test("it has every file that its docs link to", () => {
      const folder = join(app, "node_modules/kinelab");
      const pages = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".md"));
      const links = pages.flatMap((page) => {
        const text = readFileSync(join(folder, page), "utf8").replace(/```.*?```|`.*?`/gs, "");
        assert.doesNotMatch(readFileSync(join(folder, page), "utf8"), /^import .* from "[^"]*pkg\//m, page);
        return [...text.matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, path]) => join(dirname(page), path));
      });
      assert.ok(links.length > 100);
      assert.deepEqual(
        links.filter((path) => !existsSync(join(folder, path))),
        [],
      );
    });
  });
}
