/** The parts of an address that stay as the reader moves about the site. */
const KEPT = ["lang", "embed"];

/**
 * A relative link within the site, such as `linkTo({ lesson: "drag" })`.
 * @param {Record<string, string>} parameters
 */
export function linkTo(parameters = {}) {
  const kept = [...new URLSearchParams(location.search)].filter(([name]) => KEPT.includes(name));
  const query = new URLSearchParams({ ...Object.fromEntries(kept), ...parameters }).toString();
  return query ? `?${query}` : location.pathname;
}
