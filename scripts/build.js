// `npm run build [-- --no-wasm]`: writes dist/, and prints its sizes. `--no-wasm` takes pkg/ as it is.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { writeDist } from "./bundle/index.js";
import { compileWasm } from "./compile.js";
import { main, root, say } from "./shell.js";

/** Kilobytes of 1,000 bytes, gzipped. */
const BUDGETS = { "dist/module/kinelab_bg.wasm": 250, "dist/kinelab.js": 450 };

await main(async () => {
  if (!process.argv.includes("--no-wasm")) compileWasm();
  await writeDist();
  say("Wrote dist/: the site, the one-file script and the ES modules");
  for (const [path, budget] of Object.entries(BUDGETS)) {
    const size = gzipSync(readFileSync(join(root, path)), { level: 9 }).length / 1000;
    const verdict = size > budget ? `, over by ${(size - budget).toFixed(1)} KB` : "";
    console.log(`${path.padEnd(28)} ${size.toFixed(1)} KB gzipped (budget ${budget} KB${verdict})`);
  }
});
