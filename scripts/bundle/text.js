// The parts of a build that are made from other text: the site's page, the types and the licence notices.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { output, root, Stop } from "../shell.js";

/** @param {string[]} path */
const read = (...path) => readFileSync(join(root, ...path), "utf8");

/**
 * A file with some changes, each of which has to apply.
 * @param {string} path
 * @param {[from: string | RegExp, to: string][]} changes
 */
function rewritten(path, changes) {
  return changes.reduce((text, [from, to]) => {
    const changed = text.replace(from, () => to);
    if (changed === text) throw new Stop(`The build expects ${from} in ${path}.`);
    return changed;
  }, read(path));
}

/**
 * index.html for the built site. Every address in it is relative, so it works under any path.
 * @param {import("esbuild").Metafile} site
 */
export function sitePage(site) {
  const [script, styles] = [".js", ".css"].map((end) => Object.keys(site.outputs).find((path) => path.endsWith(end)));
  return rewritten("index.html", [
    ['"www/site/icon.svg"', '"icon.svg"'],
    ['"dist/kinelab.js"', '"kinelab.js"'],
    ['"www/site/site.css"', `"${basename(String(styles))}"`],
    ['type="module" src="www/site/main.js"', `defer src="${basename(String(script))}"`],
    [/\s*<script defer src="www\/site\/file-notice.js"><\/script>/, ""],
    [/\s*<p class="notice" id="file-notice".*?<\/p>/s, ""],
    [/\s*<!--.*?-->/gs, ""],
  ]);
}

/** The engine's types, from the same files that wasm-bindgen is given, without its raw exports or the painter. */
export function engineTypes() {
  const parts = [read("src/wasm/types/world.d.ts"), read("src/wasm/types/scene.d.ts")];
  const init = read("www/package/init-types.d.ts");
  return ['/// <reference lib="esnext.disposable" />', ...parts, init, "export default init;\n"].join("\n");
}

export const elementTypes = () => rewritten("www/package/element-types.d.ts", [["../../pkg/kinelab.js", "./index.js"]]);

/** The Rust crates inside the wasm, each with its licence and its source. */
function crateNotices() {
  const linked = ["--edges", "normal,no-proc-macro", "--target", "wasm32-unknown-unknown"];
  const tree = output("cargo", ["tree", "--locked", ...linked, "--prefix", "none", "--format", "{p}: {l}, {r}"]);
  if (!tree) throw new Stop("`cargo tree` failed, so the crates in the wasm cannot be credited.");
  const crates = tree
    .split("\n")
    .slice(1)
    .map((line) => line.replace(/ \(\*\)$/, ""));
  return `Rust crates in the WebAssembly\n\n${[...new Set(crates)].sort().join("\n")}\n`;
}

/**
 * kinelab's licence, and that of each npm package in these bundles.
 * @param {import("esbuild").Metafile[]} bundles
 */
export function notices(bundles) {
  const folders = bundles
    .flatMap((bundle) => Object.keys(bundle.inputs))
    .flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  const sections = [...new Set(folders)].sort().map((folder) => {
    const licence = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!licence) throw new Stop(`${folder} is bundled, and has no licence file.`);
    return `${folder.split("node_modules/").at(-1)}\n\n${read(folder, licence)}`;
  });
  return [`kinelab\n\n${read("LICENSE")}`, ...sections, crateNotices()].join(`\n${"-".repeat(80)}\n\n`);
}
