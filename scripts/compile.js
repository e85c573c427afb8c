// Compiles the crate into pkg/, unless what is there came from the same sources.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./shell.js";
import { ensureWasmPack } from "./toolchain.js";

/**
 * A hash of a build's inputs and outputs. With the outputs in it, a build made by hand since then shows too.
 * @param {string} folder
 * @param {string[]} flags
 */
function fingerprint(folder, flags) {
  const sources = readdirSync(join(root, "src"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.\w+$/.test(name))
    .map((name) => join("src", name));
  const outputs = [join(folder, "kinelab.js"), join(folder, "kinelab_bg.wasm")];
  const hash = createHash("sha256").update(flags.join(" "));
  for (const name of ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", ...sources.sort(), ...outputs]) {
    if (existsSync(join(root, name))) hash.update(name).update(readFileSync(join(root, name)));
  }
  return hash.digest("hex");
}

/**
 * @param {string} folder
 * @param {string[]} flags
 */
function compileInto(folder, flags) {
  const stamp = join(root, folder, ".fingerprint");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === fingerprint(folder, flags)) return;
  ensureWasmPack();
  say(`Compiling the engine to WebAssembly in ${folder}/ (a minute or two the first time)`);
  run("wasm-pack", ["build", "--out-dir", folder, ...flags]);
  writeFileSync(stamp, fingerprint(folder, flags));
}

/** @param {{ dev?: boolean }} options `dev` compiles sooner and runs slower. */
export function compileWasm({ dev = false } = {}) {
  compileInto("pkg", ["--target", "web", dev ? "--dev" : "--release"]);
}

/** What a bare `wasm-pack build` writes, for the test that the page loads that too. */
export function compileBundlerWasm() {
  compileInto("target/pkg-bundler", ["--no-opt"]);
}
