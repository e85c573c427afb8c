// A copy of the part of a picture that stays the same from frame to frame.

import { canReadPixels } from "./paint.js";

/** @typedef {number[] | undefined} Key All that a painting depends on, or nothing if it changes with every frame. */

export class Backdrop {
  /** @type {CanvasRenderingContext2D | null} */
  #copy = null;
  /** @type {Key} */
  #key;
  /** @type {boolean | undefined} Whether the painter has the copy's pixels. Unknown until it is first asked. */
  #isLent;

  /** @param {Key} key */
  #has(key) {
    const known = this.#key;
    return key !== undefined && key.length === known?.length && key.every((number, index) => number === known[index]);
  }

  /**
   * Paints, or copies what was painted with the same key. A key seen only once costs no copy.
   * @param {CanvasRenderingContext2D} context
   * @param {Key} key
   * @param {() => void} paint
   */
  draw(context, key, paint) {
    const isSame = this.#has(key);
    this.#key = key;
    if (isSame && this.#copy) return context.drawImage(this.#copy.canvas, 0, 0);
    paint();
    [this.#copy, this.#isLent] = [null, undefined];
    if (!isSame) return;
    const { width, height } = context.canvas;
    this.#copy = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d", { alpha: false });
    this.#copy?.drawImage(context.canvas, 0, 0);
  }

  /**
   * Whether a painter has what was painted with this key. It is given it if that can be done.
   * @param {import("../../pkg/kinelab.js").Painter} painter
   * @param {Key} key
   */
  lend(painter, key) {
    if (!this.#copy || !this.#has(key)) return false;
    if (this.#isLent === undefined) {
      this.#isLent = canReadPixels();
      const { width, height } = this.#copy.canvas;
      if (this.#isLent) painter.setBackdrop(new Uint32Array(this.#copy.getImageData(0, 0, width, height).data.buffer));
    }
    return this.#isLent;
  }
}
