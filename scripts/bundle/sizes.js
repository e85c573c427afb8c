// What a reader downloads.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../shell.js";

/** Kilobytes of 1,000 bytes, gzipped. They catch an accident: when ordinary code passes one, raise it. */
export const GUARDS = { "dist/module/kinelab_bg.wasm": 1650, "dist/kinelab.js": 2150 };

/** @param {string} path */
export const gzippedKilobytes = (path) => gzipSync(readFileSync(join(root, path)), { level: 9 }).length / 1000;
