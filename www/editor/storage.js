// Keeps the draft, and its last few steps, through a reload. A browser may have no storage, or no room in it.

const KEY = "kinelab:draft:1";

/** A tab's own draft comes first, so that two tabs do not swap work. The other outlasts the tab. */
const STORES = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** The most earlier steps that are kept. */
const MOST_STEPS = 20;

/**
 * Tells whether a reload will find the draft.
 * @param {string[]} texts The scene at each step, the present one last.
 */
export function storeDraft(texts) {
  const outcomes = STORES.map((store) =>
    [MOST_STEPS + 1, 2, 1].some((count) => {
      try {
        window[store].setItem(KEY, JSON.stringify(texts.slice(-count)));
        return true;
      } catch {
        return false;
      }
    }),
  );
  return outcomes[0];
}

/** @returns {string[]} What `storeDraft` was last given, or nothing. */
export function storedDraft() {
  for (const store of STORES) {
    try {
      const texts = JSON.parse(window[store].getItem(KEY) ?? "");
      if (texts.every((/** @type {unknown} */ text) => typeof text === "string")) return texts;
    } catch {
      // There is nothing readable in this one.
    }
  }
  return [];
}
