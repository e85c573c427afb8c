import assert from "node:assert/strict";
import { test } from "node:test";
import { footprint } from "../../benches/footprint.js";
import { everything, memory, run, World } from "./engine.js";

test("100,000 named particles take under 250 bytes each, loading and stepping included", () => {
  const particles = Array.from({ length: 100_000 }, (_, i) => ({ name: `p${i}`, position: [i, 0, 5] }));
  const before = memory.buffer.byteLength;
  const world = run(new World({ planes: [{}], particles }), 2);
  const each = (memory.buffer.byteLength - before) / particles.length;
  assert.ok(each < 250, `${each} bytes`);
  assert.equal(world.get("p99999").position[0], 99_999);
  world.free();
});

test("a pile of 1,500 bodies takes at most 4 KB each, contacts and unread events included", async () => {
  for (const seed of [1, 2]) {
    const [{ bytes, count }] = await footprint("pile", { scale: 1, seed }, [200]);
    assert.ok(bytes / count <= 4096, `${bytes / count} bytes with seed ${seed}`);
  }
});

test("freed and refused worlds give their memory back", () => {
  const view = "x".repeat(1e6);
  const cycle = () => {
    run(new World({ ...everything(), view }), 1).free();
    assert.throws(() => new World({ ...everything(), view, forces: [{ on: "nobody" }] }));
  };
  cycle();
  const before = memory.buffer.byteLength;
  for (let i = 0; i < 100; i++) cycle();
  assert.equal(memory.buffer.byteLength, before);
});
