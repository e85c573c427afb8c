// The command line that the benchmark and the soak share.

import { parseArgs } from "node:util";
import { compileWasm } from "../scripts/compile.js";
import { Stop } from "../scripts/shell.js";

/**
 * Reads words and positive numbers, then brings pkg/ up to date unless `--no-build` is given.
 * `numbers` has each option's default; only those in `fractional` may be other than whole.
 */
export function begin(usage, numbers, { words = [], fractional = [] } = {}) {
  const options = Object.fromEntries(
    Object.entries(numbers).map(([key, value]) => [key, { type: "string", default: String(value) }]),
  );
  const refuse = (cause) => {
    throw new Stop(`${cause}\n\n${usage}`);
  };
  let parsed;
  try {
    parsed = parseArgs({
      allowPositionals: true,
      options: { ...options, "no-build": { type: "boolean" }, help: { type: "boolean" } },
    });
  } catch (error) {
    refuse(error.message);
  }
  if (parsed.values.help) {
    console.log(usage);
    process.exit(0);
  }
  const result = { names: parsed.positionals };
  for (const name of result.names) if (!words.includes(name)) refuse(`Nothing is named "${name}".`);
  for (const key of Object.keys(numbers)) {
    const [value, whole] = [Number(parsed.values[key]), !fractional.includes(key)];
    if (!(value > 0 && value < 2 ** 31 - 1) || (whole && !Number.isInteger(value))) {
      refuse(`--${key}: "${parsed.values[key]}" is not a positive ${whole ? "whole " : ""}number below 2³¹.`);
    }
    result[key] = value;
  }
  if (!parsed.values["no-build"]) compileWasm();
  return result;
}
