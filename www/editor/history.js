// Undo and redo, over whole scenes as text.

/** @typedef {{ text: string, selection?: number, isCut?: boolean }} Moment A cut is another scene, with its own view. */

/** The most steps back, and the most characters in all of them together. */
const MOST_STEPS = 200;
const MOST_CHARACTERS = 50e6;

export class History {
  /** @type {Moment[]} Oldest first. */
  past = [];
  /** @type {Moment[]} */
  future = [];

  /** @param {Moment} moment What is about to be replaced. */
  record(moment) {
    this.future = [];
    this.past.push(moment);
    let size = this.past.reduce((sum, { text }) => sum + text.length, 0);
    while (this.past.length > MOST_STEPS || (size > MOST_CHARACTERS && this.past.length > 1)) {
      size -= this.past.shift()?.text.length ?? 0;
    }
  }

  /**
   * The moment to go to, if there is one.
   * @param {"undo" | "redo"} way
   * @param {(isCut?: boolean) => Moment} present
   */
  travel(way, present) {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    if (from.length > 0) to.push(present(from.at(-1)?.isCut));
    return from.pop();
  }
}
