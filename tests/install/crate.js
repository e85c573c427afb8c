// Uses the crate as a git dependency, outside the checkout, for the Rust example of docs/developers.md.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { assertNumbers, CLIFF_RANGE, example } from "../package/examples.js";
import { folderWith, gitCopy, runIn } from "./outside.js";

// With the checkout's profile and versions, the dependencies that its tests have compiled serve here too.
const manifest = (url) => `
[package]
name = "kinelab-consumer"
edition = "2024"

[dependencies]
kinelab = { git = "${url}" }

[profile.dev]
opt-level = 1
debug = "line-tables-only"

[profile.dev.package.kinelab]
opt-level = 0
debug = false
`;

const app = folderWith({
  "Cargo.toml": manifest(gitCopy()),
  "Cargo.lock": readFileSync(join(root, "Cargo.lock")),
  "src/main.rs": example("src/main.rs"),
});

test("a projectile lands where the formula says", () => {
  assertNumbers(runIn(app, "cargo", "run", "--quiet"), [CLIFF_RANGE]);
});

test("a native build has none of the browser's crates", () => {
  const crates = runIn(app, "cargo", "tree", "--prefix", "none");
  assert.match(crates, /^glam /m);
  assert.doesNotMatch(crates, /wasm-bindgen|js-sys|web-sys|console_error_panic_hook/);
});
