// Snapshots along a run, which thin out as it grows.

/** @typedef {{ frame: number, snapshot: Uint8Array }} Checkpoint From before that frame's edits. */

/** The most bytes of snapshots in one run. Beyond that, every second one goes. */
const MOST_BYTES = 12 * 2 ** 20;

/** Steps between snapshots at first: the most that reaching a moment has to repeat. */
const FIRST_SPACING = 30;

export class Checkpoints {
  /** What the snapshots take. */
  bytes = 0;
  /** @type {Checkpoint[]} */
  #list = [];
  #spacing = FIRST_SPACING;

  /** The nearest from which a frame can be reached. @param {number} frame */
  before(frame) {
    return this.#list.findLast((point) => point.frame <= frame);
  }

  /**
   * Keeps a snapshot of a world that has just arrived at a frame, if one is due there.
   * @param {number} frame
   * @param {import("../../pkg/kinelab.js").World} world
   */
  offer(frame, world) {
    if (frame % this.#spacing !== 0) return;
    const index = this.#list.findLastIndex((point) => point.frame <= frame);
    if (this.#list[index]?.frame === frame) return;
    const snapshot = world.snapshot();
    this.#list.splice(index + 1, 0, { frame, snapshot });
    this.bytes += snapshot.length;
    while (this.bytes > MOST_BYTES && this.#list.some((point) => point.frame > 0)) {
      this.#spacing *= 2;
      this.keep((point) => point.frame % this.#spacing === 0);
    }
  }

  /** @param {(point: Checkpoint) => boolean} isKept */
  keep(isKept) {
    this.#list = this.#list.filter(isKept);
    this.bytes = this.#list.reduce((sum, { snapshot }) => sum + snapshot.length, 0);
  }
}
