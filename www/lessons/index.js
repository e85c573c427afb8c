// The lessons that the `lesson` attribute and `?lesson=ID` can name, in the order of the course.

/**
 * @typedef {object} Lesson
 * @property {import("../core/session.js").Scene} scene What it opens on. Once it runs, `session.scene` is its present one.
 * @property {import("../core/lab.js").Plugin} [plugin] Its text, controls and predictions; runs after the standard ones.
 */

/** @type {Record<string, () => Promise<{ lesson: import("./model/lesson.js").Definition }>>} */
export const definitions = {
  // One line a lesson.
  projectile: () => import("./projectile.js"),
  drag: () => import("./drag.js"),
  newton: () => import("./newton.js"),
  incline: () => import("./incline.js"),
  friction: () => import("./friction.js"),
  spring: () => import("./spring.js"),
  bounce: () => import("./bounce.js"),
  collisions: () => import("./collisions.js"),
  orbits: () => import("./orbits.js"),
  integrators: () => import("./integrators.js"),
  inertia: () => import("./inertia.js"),
  torque: () => import("./torque.js"),
  tumbling: () => import("./tumbling.js"),
  rolling: () => import("./rolling.js"),
  impacts: () => import("./impacts.js"),
  pendulums: () => import("./pendulums.js"),
};

/** @type {Record<string, () => Promise<Lesson>>} */
export const lessons = Object.fromEntries(
  Object.entries(definitions).map(([id, load]) => [
    id,
    async () => {
      const [{ present }, { lesson }] = await Promise.all([import("./panel/index.js"), load()]);
      return present(id, lesson);
    },
  ]),
);
