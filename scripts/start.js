// `npm start [-- --dev] [-- --no-open]`: builds the engine, serves the page and opens it. `PORT` picks the port.

import { spawn } from "node:child_process";
import { writeDist } from "./bundle/index.js";
import { compileWasm } from "./compile.js";
import { ensurePackages } from "./packages.js";
import { serve } from "./server.js";
import { main, root, Stop, say } from "./shell.js";

const USUAL_PORT = 8080;

async function listen() {
  if (!process.env.PORT) return serve(root, USUAL_PORT).catch(() => serve(root));
  return serve(root, Number(process.env.PORT)).catch((error) => {
    throw new Stop(`Cannot serve on PORT=${process.env.PORT}: ${error.message}`);
  });
}

/** @param {string} url */
function openInBrowser(url) {
  const opener = process.platform === "darwin" ? "open" : process.platform === "win32" ? "explorer" : "xdg-open";
  spawn(opener, [url], { stdio: "ignore", detached: true })
    .on("error", () => console.log("Open that address in a browser."))
    .unref();
}

await main(async () => {
  ensurePackages();
  compileWasm({ dev: process.argv.includes("--dev") });
  // Sharing needs the one-file script.
  await writeDist();
  const { url } = await listen();
  say(`kinelab is at ${url} (Ctrl+C stops it)`);
  if (process.stdout.isTTY && !process.argv.includes("--no-open")) openInBrowser(url);
});
