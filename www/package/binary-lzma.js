// What stands in for binary.js in the one-file script. LZMA packs a fifth smaller than gzip, and unpacks more slowly.

import { decompress } from "lzma1";
import { embeddedBytes } from "./embedded.js";

/** @type {typeof import("./binary.js").ownBinary} */
export async function ownBinary() {
  return new Uint8Array(decompress(embeddedBytes())).buffer;
}
