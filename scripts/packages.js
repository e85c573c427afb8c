// The npm packages, and the programs that they bring.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, run, say } from "./shell.js";

/** Installs the packages if they are missing or older than the lock file. */
export function ensurePackages() {
  const installed = join(root, "node_modules", ".package-lock.json");
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs) return;
  say("Installing npm packages");
  run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
}

/**
 * The script behind one of a package's programs, to run with Node.
 * @param {string} packageName
 * @param {string} program
 */
export function packageProgram(packageName, program) {
  ensurePackages();
  const folder = join(root, "node_modules", packageName);
  return join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin[program]);
}
