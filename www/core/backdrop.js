// A copy of the part of a picture that stays the same from frame to frame.

export class Backdrop {
  /** @type {HTMLCanvasElement | undefined} */
  #copy;
  /** @type {string | undefined} */
  #key;

  /**
   * Paints, or copies what was painted with the same key. A key seen only once costs no copy.
   * @param {CanvasRenderingContext2D} context
   * @param {string | undefined} key All that the painting depends on, or nothing if it changes with every frame.
   * @param {() => void} paint
   */
  draw(context, key, paint) {
    const isSame = key !== undefined && key === this.#key;
    this.#key = key;
    if (isSame && this.#copy) return context.drawImage(this.#copy, 0, 0);
    paint();
    this.#copy = undefined;
    if (!isSame) return;
    const { width, height } = context.canvas;
    this.#copy = Object.assign(document.createElement("canvas"), { width, height });
    this.#copy.getContext("2d", { alpha: false })?.drawImage(context.canvas, 0, 0);
  }
}
