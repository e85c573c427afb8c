// The peers' packages. They live in the user's cache, so that only those who run the benchmark download them.

import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { run } from "../../scripts/shell.js";

export const PACKAGES = [
  "@dimforge/rapier3d-simd-compat@0.21.0",
  "jolt-physics@1.1.2",
  "@babylonjs/havok@1.3.14",
  "cannon-es@0.20.0",
  "@mujoco/mujoco@4.1.0",
];

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kinelab", "peers");

/** Named for the versions, so that a change of version installs afresh. */
const home = join(cache, PACKAGES.map((name) => name.split("@").at(-1)).join("_"));

/** The path of a file of a peer's package. The first call installs them all. */
export function installed(file) {
  const path = join(home, "node_modules", file);
  if (!existsSync(path)) {
    console.error(`Installing ${PACKAGES.join(", ")} into ${home} (once)`);
    mkdirSync(home, { recursive: true });
    run("npm", ["install", "--prefix", home, "--silent", "--ignore-scripts", "--no-audit", "--no-fund", ...PACKAGES]);
  }
  return path;
}
