import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { decodeLink, encodeLink, isSceneLink, LinkError, MOST_BYTES } from "../../www/share/link.js";
import { compactText, fileText } from "../../www/share/text.js";
import { read, run, World } from "../api/engine.js";

const TEXT = JSON.stringify({ particles: [{ name: "공 🎈 café", velocity: [3, 0, 4] }], view: { title: "A & B" } });

/** A link made as the docs say, with Node's own gzip. */
function linkOf(packed) {
  const data = packed.toString("base64url");
  return `#scene=1.${data.length}.${data}`;
}

const problemOf = (hash) =>
  decodeLink(hash).then(
    () => "none",
    (error) => (error instanceof LinkError ? error.problem : error),
  );

test("a link is gzip in base 64, both ways", async () => {
  const [, length, data] = /^#scene=1\.(\d+)\.([\w-]+)$/.exec(await encodeLink(TEXT));
  assert.equal(data.length, Number(length));
  assert.equal(String(gunzipSync(Buffer.from(data, "base64url"))), TEXT);
  assert.equal(await decodeLink(linkOf(gzipSync(TEXT))), TEXT);
});

test("a large scene keeps the letters that straddle its pieces", async () => {
  const text = "공a🎈".repeat(700_000);
  assert.ok((await decodeLink(await encodeLink(text))) === text);
});

test("a link cut at any place says that it was cut", async () => {
  const hash = await encodeLink(TEXT);
  for (let end = 2; end < hash.length; end++) assert.equal(await problemOf(hash.slice(0, end)), "cut", `${end}`);
});

test("a link survives wrapping, escaping and a full stop after it", async () => {
  const hash = await encodeLink(TEXT);
  const mailed = [hash.replace(/.{30}/g, "$&%0D%0A%20"), `#${encodeURIComponent(hash.slice(1))}`, `${hash}).`];
  for (const each of mailed) assert.equal(await decodeLink(each), TEXT);
});

test("other # parts are not scenes", () => {
  for (const hash of ["", "#", "#top", "#scenery"]) assert.equal(isSceneLink(hash), false);
});

test("a newer version is refused by name, whatever follows it", async () => {
  await assert.rejects(decodeLink("#scene=2.anything"), { problem: "newer", values: { version: 2, known: 1 } });
});

test("more than 128 MB is refused without being kept, whatever size it claims", async () => {
  const bomb = gzipSync(Buffer.alloc(MOST_BYTES + 1, " "));
  const { decode } = TextDecoder.prototype;
  let kept = 0;
  TextDecoder.prototype.decode = function (bytes, options) {
    kept += bytes?.length ?? 0;
    return decode.call(this, bytes, options);
  };
  try {
    assert.equal(await problemOf(linkOf(bomb)), "tooLarge");
    for (const claim of [MOST_BYTES, 50e6, 100_000]) {
      bomb.writeUInt32LE(claim, bomb.length - 4);
      assert.equal(await problemOf(linkOf(bomb)), "damaged");
    }
  } finally {
    TextDecoder.prototype.decode = decode;
  }
  assert.ok(kept > 0 && kept <= 100_000, `${kept} bytes were kept`);
});

test("a mangled link gives its own scene or a named problem, and never another scene", async () => {
  let state = 5;
  const random = (below) => {
    state = (state * 48271) % 2147483647;
    return state % below;
  };
  const text = String(read("tests/fixtures/v1/throw.json"));
  const hash = await encodeLink(text);
  const pieces = [..."AZaz019-_.=+/%# \n공", "%2", "%00", "\ud800", "scene=", "99999999999", ""];
  const seen = { same: 0, cut: 0, damaged: 0, newer: 0 };
  for (let round = 0; round < 3000 * Number(process.env.KINELAB_FUZZ ?? 1); round++) {
    let mangled = hash;
    for (let faults = 1 + random(3); faults > 0; faults--) {
      const at = random(random(4) ? mangled.length : 16);
      mangled = mangled.slice(0, at) + pieces[random(pieces.length)] + mangled.slice(at + random(3));
    }
    const outcome = await decodeLink(mangled).catch((error) => error);
    assert.ok(outcome === text || outcome instanceof LinkError, `${mangled}: ${outcome}`);
    assert.notEqual(outcome.problem, "tooLarge", mangled);
    seen[outcome.problem ?? "same"]++;
  }
  assert.ok(Math.min(...Object.values(seen)) > 0, JSON.stringify(seen));
});

test("a scene's text keeps every bit, and takes typed arrays", () => {
  const scene = { gravity: [-0, 5e-324, 0.1 + 0.2], planes: [{ name: '"\\\n' }, {}], joints: [], view: { a: null } };
  for (const write of [compactText, fileText]) {
    assert.deepEqual(JSON.parse(write({ ...scene, material: undefined })), scene);
    assert.deepEqual(JSON.parse(write({ gravity: Float64Array.of(1, 2, 3) })), { gravity: [1, 2, 3] });
  }
});

test("the saved version 1 links still hold their scenes", async () => {
  for (const name of ["throw", "everything"]) {
    const world = new World(await decodeLink(String(read(`tests/fixtures/v1/${name}.link`))));
    const expected = new World(read(`tests/fixtures/v1/${name}.json`));
    assert.deepEqual(run(world, 30).toScene(), run(expected, 30).toScene());
  }
});

test("the program in the docs makes a link", async () => {
  const [, program] = /```js\n(.*?)```/s.exec(read("docs/links.md"));
  const hash = execFileSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" });
  assert.deepEqual(new World(await decodeLink(hash)).get("ball").velocity, [3, 0, 4]);
});
