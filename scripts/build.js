// `npm run build [-- --no-wasm]`: writes dist/, and prints its sizes. `--no-wasm` takes pkg/ as it is.

import { writeDist } from "./bundle/index.js";
import { BUDGETS, gzippedKilobytes } from "./bundle/sizes.js";
import { compileWasm } from "./compile.js";
import { main, say } from "./shell.js";

await main(async () => {
  if (!process.argv.includes("--no-wasm")) compileWasm();
  await writeDist();
  say("Wrote dist/: the site, the one-file script and the ES modules");
  for (const [path, budget] of Object.entries(BUDGETS)) {
    const size = gzippedKilobytes(path);
    const verdict = size > budget ? `, over by ${(size - budget).toFixed(1)} KB` : "";
    console.log(`${path.padEnd(28)} ${size.toFixed(1)} KB gzipped (budget ${budget} KB${verdict})`);
  }
});
