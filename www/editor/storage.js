// Keeps the draft, and its last few steps, through a reload. A browser may have no storage, or no room in it.

/** @import { Moment } from "./history.js" */

const KEY = "kinelab:draft:1";

/** A tab's own draft comes first, so that two tabs do not swap work. The other outlasts the tab. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** The most steps that are kept, and the most characters in the earlier ones. */
const MOST_STEPS = 20;
const MOST_CHARACTERS = 1e6;

/**
 * Tells whether a reload will find the draft.
 * @param {Moment[]} moments The present one is last.
 */
export function storeDraft(moments) {
  const kept = moments.slice(-MOST_STEPS);
  while (kept.slice(0, -1).reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS) kept.shift();
  const [isKept] = STORES.map((store) =>
    [kept, kept.slice(-1)].some((steps) => {
      try {
        window[store].setItem(KEY, JSON.stringify(steps));
        return true;
      } catch {
        return false;
      }
    }),
  );
  return isKept;
}

/** @returns {Moment[]} What was last stored, or nothing. */
export function storedDraft() {
  for (const store of STORES) {
    try {
      /** @type {Moment[]} */
      const moments = JSON.parse(window[store].getItem(KEY) ?? "");
      if (moments.every(({ text }) => typeof text === "string")) return moments;
    } catch {
      // There is nothing readable in this one.
    }
  }
  return [];
}
