// npm's `prepare`: builds dist/ for `npm pack`, and when kinelab is installed from a git URL.

import { resolve } from "node:path";
import { writeDist } from "./bundle/index.js";
import { compileWasm } from "./compile.js";
import { main, root } from "./shell.js";

// npm also runs this after a plain `npm install` in a checkout, which should not need Rust or take minutes.
const { npm_command: command = "", npm_config_local_prefix: project } = process.env;
const isOwnInstall = /install|^ci$/.test(command) && project !== undefined && resolve(project) === resolve(root);

await main(async () => {
  if (isOwnInstall) return;
  compileWasm();
  await writeDist();
});
