// What stands in for binary.js in the built site. The browser's own gzip is the quickest to unpack.

import { embeddedBytes } from "./embedded.js";

/** @type {typeof import("./binary.js").ownBinary} */
export function ownBinary() {
  return new Response(new Response(embeddedBytes()).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
