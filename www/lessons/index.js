// The lessons that the `lesson` attribute and `?lesson=ID` can name, in the order of the course.

/**
 * @typedef {object} Lesson
 * @property {import("../core/session.js").Scene} scene What it opens on.
 * @property {import("../core/lab.js").Plugin} [plugin] Its text, controls and predictions; runs after the standard ones.
 */

/** @type {Record<string, () => Promise<Lesson>>} */
export const lessons = {};
