// What a scene of version 1 could state, and a later one cannot.

/**
 * The scene without the `velocity` and `angularVelocity` of its fixed things, which version 1 passed over.
 * @template {object} T
 * @param {T} scene
 * @returns {T}
 */
export function withoutFixedRates(scene) {
  /** @param {Record<string, unknown> | null} thing */
  const stopped = (thing) => {
    if (String(thing?.fixed).toLowerCase() !== "true" || thing?.motion) return thing;
    const { velocity: _velocity, angularVelocity: _angularVelocity, ...rest } = { ...thing };
    return rest;
  };
  const lists = Object.entries(scene).filter(([key, list]) => /^(particles|bodies)$/.test(key) && Array.isArray(list));
  return { ...scene, ...Object.fromEntries(lists.map(([key, list]) => [key, list.map(stopped)])) };
}

/**
 * The text of a link's scene, as it is read today. Only the page of version 1 made links that state no version.
 * @param {string} text
 */
export function upgradedLink(text) {
  if (text.includes('"version"') || !text.includes('"fixed"')) return text;
  try {
    return JSON.stringify(withoutFixedRates(JSON.parse(text)));
  } catch {
    // The engine reads more than JSON, and says what is wrong with the rest.
    return text;
  }
}
