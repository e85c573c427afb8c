// Finds or installs what compiles Rust to WebAssembly, and puts it on this process's `PATH`.

import { existsSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { attempt, locate, output, root, run, Stop, say } from "./shell.js";

const TARGET = "wasm32-unknown-unknown";

/** The Rust that conda-forge supplies when the system's own cannot gain the wasm target. */
const CONDA_RUST = "1.96.0";

/** In the user's cache, so that every clone shares it. */
const home = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kinelab", "toolchain");

function hasWasmTarget() {
  const folder = output("rustc", ["--print", "target-libdir", "--target", TARGET]);
  return folder !== undefined && existsSync(folder);
}

function installWasmTarget() {
  if (locate("rustup")) {
    say(`Adding Rust's ${TARGET} target with rustup`);
    if (attempt("rustup", ["target", "add", TARGET]) && hasWasmTarget()) return;
  }
  if (locate("micromamba")) {
    say(`Installing Rust ${CONDA_RUST} with the wasm target into ${home} (once; a minute or two)`);
    rmSync(home, { recursive: true, force: true });
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, "wasm-pack", "binaryen"];
    if (attempt("micromamba", ["create", "-y", "-p", home, "-c", "conda-forge", ...packages])) return;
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
  const what = ["wasm-bindgen-cli", "--version", version, "--bin", "wasm-bindgen"];
  run("cargo", ["install", ...what, "--locked", "--force", "--root", home]);
}

/** Makes `cargo` able to build for the browser. */
export function ensureRust() {
  const bin = join(home, "bin");
  if (!process.env.PATH?.startsWith(bin)) process.env.PATH = bin + delimiter + process.env.PATH;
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
  if (!locate("wasm-pack")) {
    say(`Compiling wasm-pack into ${home} (once; a few minutes)`);
    run("cargo", ["install", "wasm-pack", "--locked", "--root", home]);
  }
  installBindgen();
}
