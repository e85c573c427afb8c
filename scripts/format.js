// `npm run format`: formats the Rust and the JavaScript, and applies Biome's safe fixes.

import { packageProgram } from "./packages.js";
import { main, run } from "./shell.js";
import { ensureRustLinters } from "./toolchain.js";

await main(() => {
  ensureRustLinters();
  run("cargo", ["fmt"]);
  run(process.execPath, [packageProgram("@biomejs/biome", "biome"), "check", "--write"]);
});
