// The compressed WebAssembly that the build writes into a script, in base 64.
//
// Base 64 hides the repeats in raw bytes from a server's gzip. On bytes that are compressed already it costs about
// one percent. It is also plain ASCII, which no page's encoding can damage, and it needs no fetch.

export function embeddedBytes() {
  const text = atob(PACKED_WASM);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
