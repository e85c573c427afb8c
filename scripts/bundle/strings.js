// Leaves out of a bundle the strings that only other pages use, such as the editor's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../shell.js";

const LANGUAGE_FILE = /www[/\\]strings[/\\](?!index)[\w-]+\.js$/;

/**
 * Keeps each group of keys, such as `error.`, with which some string in the bundle's code begins.
 * @param {import("esbuild").Metafile} trial The same bundle with all of the strings.
 * @returns {import("esbuild").Plugin}
 */
export function usedStrings(trial) {
  const code = Object.keys(trial.inputs)
    .filter((path) => path.startsWith("www/") && !LANGUAGE_FILE.test(path))
    .map((path) => readFileSync(join(root, path), "utf8"));
  const groups = new Set(code.flatMap((text) => text.match(/(?<=["`])\w+(?=\.)/g) ?? []));
  return {
    name: "used strings",
    setup({ onLoad }) {
      onLoad({ filter: /strings/ }, async ({ path }) => {
        if (!LANGUAGE_FILE.test(path)) return undefined;
        const [[language, strings]] = Object.entries(await import(pathToFileURL(path).href));
        const kept = Object.entries(strings).filter(([key]) => groups.has(key.split(".")[0]));
        return { contents: `export const ${language} = ${JSON.stringify(Object.fromEntries(kept))};` };
      });
    },
  };
}
