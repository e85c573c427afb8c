// Finds or installs what compiles Rust to WebAssembly, and puts it on this process's `PATH`.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, locate, output, root, run, Stop, say } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";

/** The Rust that conda-forge supplies when the system's own lacks the wasm target. */
const CONDA_RUST = "1.96.0";

/** The release of Binaryen, for its `wasm-opt`, that npm supplies where conda-forge is not at hand. */
const NPM_BINARYEN = "binaryen@121.0.0";

/** In the user's cache, so that every clone shares it. */
const home = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kinelab", "toolchain");

function hasWasmTarget() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

/**
 * Installs ready-built packages from conda-forge, if micromamba is there, and tells whether it did.
 * @param {string[]} packages
 */
function installFromConda(packages) {
  if (!locate("micromamba")) return false;
  say(`Installing ${packages.join(", ")} into ${home} (once; a minute or two)`);
  const exists = existsSync(join(home, "conda-meta"));
  if (!exists) rmSync(home, { recursive: true, force: true });
  return attempt("micromamba", [exists ? "install" : "create", "-y", "-p", home, "-c", "conda-forge", ...packages]);
}

/** conda-forge comes first, since it brings every tool ready-built and leaves the system's Rust as it is. */
function installWasmTarget() {
  if (installFromConda([`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, "wasm-pack", "binaryen"])) return;
  if (locate("rustup")) {
    say(`Adding Rust's ${TARGET} target with rustup`);
    if (attempt("rustup", ["target", "add", TARGET]) && hasWasmTarget()) return;
  }
  throw new Stop(
    `Rust's ${TARGET} target is missing. Install rustup (https://rustup.rs) or micromamba, and try again.`,
  );
}

/** The command-line tool has to be the very version of the library that the crate links. */
function installBindgen() {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))?.[1];
  if (!version) throw new Stop("Cargo.lock does not list wasm-bindgen. Run `cargo fetch`, and try again.");
  if (output("wasm-bindgen", ["--version"])?.split(" ")[1] === version) return;
  say(`Compiling wasm-bindgen ${version} into ${home} (once; about four minutes)`);
  // Not `--locked`: a registry mirror may lack a version that the tool's own lock file pins.
  const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
  run("cargo", ["install", ...what, "--force", "--root", home]);
}

/** Makes `cargo` able to build for the browser. */
export function ensureRust() {
  const ours = [join(home, "bin"), join(home, "node_modules", ".bin")].join(delimiter);
  if (!process.env.PATH?.startsWith(ours)) process.env.PATH = ours + delimiter + process.env.PATH;
  if (!hasWasmTarget()) installWasmTarget();
}

/** Makes `cargo fmt` and `cargo clippy` work. */
export function ensureRustLinters() {
  ensureRust();
  if (output("cargo", ["fmt", "--version"]) && output("cargo", ["clippy", "--version"])) return;
  if (!locate("rustup")) throw new Stop("rustfmt or clippy is missing. Install both the way you installed Rust.");
  say("Adding rustfmt and clippy with rustup");
  run("rustup", ["component", "add", "rustfmt", "clippy"]);
}

/** Makes `wasm-pack build` work. */
export function ensureWasmPack() {
  ensureRust();
  if (!locate("wasm-pack") || !locate("wasm-opt")) installFromConda(["wasm-pack", "binaryen"]);
  if (!locate("wasm-opt")) {
    say(`Installing wasm-opt into ${home}`);
    run("npm", ["install", "--prefix", home, "--no-audit", "--no-fund", NPM_BINARYEN]);
  }
  if (!locate("wasm-pack")) {
    say(`Compiling wasm-pack into ${home} (once; a few minutes)`);
    run("cargo", ["install", "wasm-pack", "--root", home]);
  }
  installBindgen();
}
