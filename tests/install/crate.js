// Uses the crate as a git dependency, outside the checkout, for the Rust example of docs/developers.md.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { after, test } from "node:test";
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

const repository = gitCopy();
const app = folderWith({
  "Cargo.toml": manifest(repository),
  "Cargo.lock": readFileSync(join(root, "Cargo.lock")),
  "src/main.rs": example("src/main.rs"),
});

// Cargo keeps a clone of each repository, and this one's name is new on every run.
after(() => {
  const caches = ["db", "checkouts"].map((name) =>
    join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "git", name),
  );
  for (const cache of caches.filter(existsSync)) {
    const clones = readdirSync(cache).filter((name) =>
      name.toLowerCase().startsWith(`${basename(repository).toLowerCase()}-`),
    );
    for (const name of clones) rmSync(join(cache, name), { recursive: true, force: true });
  }
});

test("a projectile lands where the formula says", () => {
  assertNumbers(runIn(app, "cargo", "run", "--quiet"), [CLIFF_RANGE]);
});

test("a native build has none of the browser's crates", () => {
  const crates = runIn(app, "cargo", "tree", "--prefix", "none");
  assert.match(crates, /^glam /m);
  assert.doesNotMatch(crates, /wasm-bindgen|js-sys|web-sys|console_error_panic_hook/);
});
