// `npm test` runs every stage. `npm test -- biome types` runs only those named.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { ensureBrowsers } from "./browsers.js";
import { writeDist } from "./bundle/index.js";
import { compileWasm } from "./compile.js";
import { ensurePackages, packageProgram } from "./packages.js";
import { rustfmt } from "./rustfmt.js";
import { main, root, run, Stop, say } from "./shell.js";
import { ensureRust, ensureRustLinters } from "./toolchain.js";

/** @param {string[]} args */
const node = (...args) => run(process.execPath, args);

function nodeTestFiles() {
  const folder = join(root, "tests");
  const names = existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: "utf8" }) : [];
  const files = names.filter((name) => name.endsWith(".test.js") && !/^browser[/\\]|node_modules/.test(name));
  if (files.length === 0) throw new Stop("There is no *.test.js under tests/.");
  return files.sort().map((name) => join("tests", name));
}

/** @type {Record<string, () => unknown>} */
const STAGES = {
  rustfmt() {
    rustfmt("--check");
  },
  biome() {
    node(packageProgram("@biomejs/biome", "biome"), "check", "--error-on-warnings");
  },
  clippy() {
    ensureRustLinters();
    run("cargo", ["clippy", "--locked", "--all-targets", "--", "-D", "warnings"]);
    run("cargo", ["clippy", "--locked", "--lib", "--target", "wasm32-unknown-unknown", "--", "-D", "warnings"]);
  },
  rust() {
    ensureRust();
    run("cargo", ["test", "--locked"]);
  },
  crate() {
    ensureRust();
    node("--test", "tests/install/crate.js");
    run("cargo", ["rustdoc", "--locked", "--lib", "--", "-D", "warnings"]);
  },
  wasm() {
    compileWasm();
  },
  types() {
    compileWasm();
    for (const project of ["www", "scripts", "tests/api"])
      node(packageProgram("typescript", "tsc"), "--project", project);
  },
  async node() {
    compileWasm();
    await writeDist();
    node("--test", `--test-concurrency=${availableParallelism()}`, ...nodeTestFiles());
  },
  browser() {
    compileWasm();
    ensureBrowsers();
    node(packageProgram("@playwright/test", "playwright"), "test");
  },
  install() {
    ensurePackages();
    ensureRust();
    compileWasm();
    ensureBrowsers();
    node("--test", "--test-concurrency=2", ...["git", "pkg", "tarball"].map((name) => `tests/install/${name}.js`));
  },
};

/**
 * Compiles the wasm in another process, since most of that takes one core, as the native stages do. If it fails, the
 * `wasm` stage tries again and says why.
 */
function buildAside() {
  ensureRustLinters();
  const child = spawn(process.execPath, ["scripts/wasm.js"], { cwd: root, stdio: "ignore" });
  process.on("exit", () => child.kill());
  return once(child, "exit");
}

await main(async () => {
  const all = Object.keys(STAGES);
  const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
  const unknown = chosen.find((name) => !all.includes(name));
  if (unknown) throw new Stop(`There is no stage "${unknown}". The stages are: ${all.join(", ")}.`);
  const building = chosen === all ? buildAside() : undefined;
  for (const name of chosen) {
    say(`Checking: ${name}`);
    if (name === "wasm") await building;
    await STAGES[name]();
  }
  say(`Passed: ${chosen.join(", ")}`);
});
