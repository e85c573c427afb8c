// The scene files, which between them use every tier, force, shape and joint.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/shell.js";

const folder = join(root, "tests", "bits", "scenes");

export const SCENES = readdirSync(folder).map((name) => {
  const path = join(folder, name);
  return { name, path, text: readFileSync(path, "utf8") };
});
