// One scene gives one state hash, natively and in Node, however it is stepped.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../../scripts/shell.js";
import { ensureRust } from "../../scripts/toolchain.js";
import { World } from "../api/engine.js";
import { hashes, STEPS } from "./runs.js";
import { SCENES } from "./scenes.js";

ensureRust();

function nativeHash(path) {
  const command = ["run", "--quiet", "--locked", "--example", "run_scene", "--", path, String(STEPS)];
  const { status, stderr } = spawnSync("cargo", command, { cwd: root, encoding: "utf8" });
  assert.equal(status, 0, stderr);
  return /state hash ([0-9a-f]{16})/.exec(stderr)[1];
}

for (const { name, path, text } of SCENES) {
  test(`${name} ends in the native build's bits, at any frame rate and across snapshots`, () => {
    const native = nativeHash(path);
    for (const [run, hash] of Object.entries(hashes(World, text))) assert.equal(hash, native, run);
  });
}

test("the hash tells apart runs that began one bit apart", () => {
  const [a, b] = [1, 1 + Number.EPSILON].map((x) =>
    hashes(World, JSON.stringify({ particles: [{ position: [x, 0, 0] }] })),
  );
  assert.notEqual(a["step by step"], b["step by step"]);
});
