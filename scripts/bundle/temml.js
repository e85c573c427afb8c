// Bundles Temml from its source, without the parts of TeX that no lesson writes. A browser test checks that every
// lesson's equations come out as they do from the whole library.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../shell.js";

const TEMML = join(root, "node_modules/temml");

/** Files of Temml's `src/functions/`. Take one off this list to use its commands. */
const LEFT_OUT =
  `accentunder bordermatrix cancelto color def enclose envTag hbox horizBracket html includegraphics label
  lap multiscript pmb raise ref reflect rule sfrac smash tag vcenter verb`.split(/\s+/);

/** A row of the table of symbols, with its character and its name as string literals. */
const SYMBOL = /^defineSymbol\(\w+, \w+, ("(?:[^"\\]|\\.)*"), ("(?:[^"\\]|\\.)*")(?:, true)?\).*$/gm;

/** The text of every script in some folders. @param {string[]} folders */
const codeIn = (...folders) =>
  folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)))
    .filter((path) => path.endsWith(".js") && !path.endsWith("symbols.js"))
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");

/**
 * Keeps the symbols whose character the page has, or whose name is no word or is one that the page or Temml itself has.
 * @param {string} table
 */
function usedSymbols(table) {
  const page = codeIn(join(root, "www"));
  const commands = new Set((page + codeIn(join(TEMML, "src"))).match(/\\[a-zA-Z@]+/g));
  return table.replace(SYMBOL, (row, characterText, nameText) => {
    const [character, name] = [JSON.parse(characterText), JSON.parse(nameText)];
    const isNamed = !/^\\[a-zA-Z]+$/.test(name) || commands.has(name);
    return isNamed || page.includes(character) ? row : "";
  });
}

/** @type {import("esbuild").Plugin} */
export const leanTemml = {
  name: "lean Temml",
  setup({ onResolve, onLoad }) {
    // The ready-made module also has the chemistry and physics extensions.
    onResolve({ filter: /temml\.mjs$/ }, () => ({ path: join(TEMML, "temml.js") }));
    onLoad({ filter: /temml.src.functions\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^import "\.\/functions\/(\w+)".*$/gm, (line, name) =>
        LEFT_OUT.includes(name) ? "" : line,
      ),
    }));
    onLoad({ filter: /temml.src.symbols\.js$/ }, ({ path }) => ({ contents: usedSymbols(readFileSync(path, "utf8")) }));
  },
};
