/**
 * For each lab that is showing a lesson, the element's attributes that would open it again as it now stands.
 * @type {WeakMap<import("../../core/lab.js").Lab, () => Record<string, string>>}
 */
export const runningLessons = new WeakMap();
