// A scene's text as the `#` part of a link, and back. docs/links.md has the format. This also runs in Node.

const PREFIX = "scene=";
export const VERSION = 1;

/** The most bytes of scene text, as for a file. */
export const MOST_BYTES = 128 * 1024 * 1024;

/** Text that says it has more bytes than this is counted before any of it is kept, in case it has still more. */
const MOST_TRUSTED = 4 * 1024 * 1024;

/** Bytes unpacked at a time. A browser unpacks all that it is given at once, and each byte can become a thousand. */
const SLICE = 2048;

/** No gzip unpacks to more than this many times its size. */
const MOST_RATIO = 1032;

/** The header and the trailer of gzip. */
const GZIP_FRAME = 18;

/** A link that cannot be made or opened. The page has words for each `problem`. */
export class LinkError extends Error {
  /**
   * @param {"cut" | "damaged" | "newer" | "tooLarge"} problem
   * @param {Record<string, string | number>} values
   */
  constructor(problem, values = {}) {
    super(`link: ${problem}`);
    this.problem = problem;
    this.values = values;
  }
}

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let binary = "";
  for (let at = 0; at < bytes.length; at += SLICE) binary += String.fromCharCode(...bytes.subarray(at, at + SLICE));
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} text */
function fromBase64(text) {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/**
 * Unpacks gzip piece by piece, and gives up as soon as there is more than it said there would be.
 * @param {Uint8Array<ArrayBuffer>} packed
 * @param {number} size
 * @param {(piece: Uint8Array) => void} take
 */
async function unpack(packed, size, take) {
  let fed = 0;
  const slices = new ReadableStream({
    pull(stream) {
      if (fed >= packed.length) stream.close();
      else stream.enqueue(packed.subarray(fed, fed + SLICE));
      fed += SLICE;
    },
  });
  const reader = slices.pipeThrough(new DecompressionStream("gzip")).getReader();
  let count = 0;
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    count += piece.value.length;
    if (count > size) {
      await reader.cancel();
      throw new LinkError("damaged");
    }
    take(piece.value);
  }
  if (count !== size) throw new LinkError("damaged");
}

/**
 * The `#` part, with the `#`, for a scene's text.
 * @param {string} text
 */
export async function encodeLink(text) {
  const plain = new Blob([text]);
  if (plain.size > MOST_BYTES) throw new LinkError("tooLarge");
  const packed = await new Response(plain.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  const data = toBase64(new Uint8Array(packed));
  return `#${PREFIX}${VERSION}.${data.length}.${data}`;
}

/**
 * Without what a mail program adds: spaces, line breaks and needless escapes.
 * @param {string} hash
 */
const tidied = (hash) =>
  hash
    .replace(/^#/, "")
    .replace(/%([0-7][0-9a-f])/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)))
    .replace(/\s/g, "");

/**
 * Whether a `#` part is a scene's, or what is left of one.
 * @param {string} hash
 */
export function isSceneLink(hash) {
  const start = tidied(hash.slice(0, 40)).slice(0, PREFIX.length);
  return start !== "" && PREFIX.startsWith(start);
}

/**
 * The scene's text in a `#` part. It throws a `LinkError` and nothing else.
 * @param {string} hash
 */
export async function decodeLink(hash) {
  if (!isSceneLink(hash)) throw new LinkError("damaged");
  const rest = tidied(hash).slice(PREFIX.length);
  const version = Number(/^\d{1,9}(?=\.)/.exec(rest)?.[0]);
  if (version > VERSION) throw new LinkError("newer", { version, known: VERSION });
  const header = /^1\.(\d{1,10})\./.exec(rest);
  if (!header) throw new LinkError(/^\d*(\.\d*)?$/.test(rest) ? "cut" : "damaged");
  const length = Number(header[1]);
  // Whatever follows the stated length, such as a sentence's full stop, is no part of the link.
  const data = rest.slice(header[0].length, header[0].length + length);
  if (data.length < length) throw new LinkError("cut");
  try {
    const packed = fromBase64(data);
    if (packed.length < GZIP_FRAME) throw new LinkError("damaged");
    const size = new DataView(packed.buffer).getUint32(packed.length - 4, true);
    if (size > MOST_RATIO * packed.length) throw new LinkError("damaged");
    if (size > MOST_BYTES) throw new LinkError("tooLarge");
    if (size > MOST_TRUSTED) await unpack(packed, size, () => {});
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let text = "";
    await unpack(packed, size, (piece) => {
      text += decoder.decode(piece, { stream: true });
    });
    return text + decoder.decode();
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}
