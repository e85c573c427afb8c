// Colours, in the form that the engine's painter takes.

import { colorOf } from "../ui/tokens.js";

const PARTICLE = "blue";
const BODIES = ["gold", "blue", "teal", "violet", "rose"];

/** The tokens for the painter's roles, in its order. */
const PALETTE = ["sky", "grid", "terrain", "terrain-edge", "shadow", "fixed", "link", "ink", PARTICLE, ...BODIES];

/**
 * The token that the painter gives a moving thing with no colour of its own.
 * @param {number} id
 * @param {boolean} isBody
 */
export const usualColor = (id, isBody) => (isBody ? BODIES[id % BODIES.length] : PARTICLE);

/** @type {CanvasRenderingContext2D | undefined} */
let reader;

/**
 * A CSS colour as an `ImageData` pixel. The browser reads it, so every notation works.
 * @param {string} color
 */
function pixelOf(color) {
  reader ??= /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
  );
  // Hexadecimal is read directly: it is the usual case, and privacy settings may scramble a canvas's pixels.
  const hex = /^#([0-9a-f]{6})([0-9a-f]{2})?$/i.exec(color);
  if (hex) return new Uint32Array(Uint8Array.from((hex[1] + (hex[2] ?? "ff")).match(/../g) ?? [], fromHex).buffer)[0];
  if (color === "transparent") return 0;
  reader.clearRect(0, 0, 1, 1);
  reader.fillStyle = color;
  reader.fillRect(0, 0, 1, 1);
  return new Uint32Array(reader.getImageData(0, 0, 1, 1).data.buffer)[0];
}

/** Whether a canvas gives back the pixels that were drawn on it. */
export const canReadPixels = () => pixelOf("rgb(18 52 86)") === pixelOf("#123456");

/** @param {string} digits */
const fromHex = (digits) => Number.parseInt(digits, 16);

/**
 * The arguments of `Painter.setColors`.
 * @param {Map<number, string>} chosen A token or a CSS colour for each id that has its own.
 * @param {import("../ui/tokens.js").Theme} theme
 * @returns {[Uint32Array, Uint32Array]}
 */
export function paintsFor(chosen, theme) {
  const pixels = new Map([...new Set([...PALETTE, ...chosen.values()])].map((c) => [c, pixelOf(colorOf(c, theme))]));
  const pairs = [...chosen].sort(([a], [b]) => a - b).flatMap(([id, color]) => [id, pixels.get(color) ?? 0]);
  return [Uint32Array.from(PALETTE, (name) => pixels.get(name) ?? 0), Uint32Array.from(pairs)];
}
