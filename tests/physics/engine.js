// The built engine, loaded for Node.

import { existsSync, readFileSync } from "node:fs";

const binary = new URL("../../pkg/kinelab_bg.wasm", import.meta.url);
if (!existsSync(binary)) throw new Error("There is no pkg/kinelab_bg.wasm. Run `npm run wasm` first.");

const kinelab = await import("../../pkg/kinelab.js");

export const { memory } = await kinelab.default({ module_or_path: readFileSync(binary) });
export const { World } = kinelab;
