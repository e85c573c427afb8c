// Whole addresses on this site: making one for a scene or a lesson, and reading the scene out of one.

import { upgradedLink } from "../core/upgrade.js";
import { t } from "../strings/index.js";
import { decodeLink, encodeLink, LinkError } from "./link.js";
import { compactText } from "./text.js";

/**
 * @param {unknown} error
 * @returns {never}
 */
function inWords(error) {
  throw error instanceof LinkError ? new Error(t(`link.${error.problem}`, error.values)) : error;
}

/**
 * The address that opens something. It keeps a language that the present address states, and nothing else.
 * @param {import("./markup.js").Content} content
 */
export async function addressOf(content) {
  const address = new URL(location.href);
  const lang = address.searchParams.get("lang");
  const query = { ...("lesson" in content && content.lesson), ...(lang && { lang }) };
  address.search = new URLSearchParams(query).toString();
  const stated = "scene" in content ? content.scene : "set" in content && content.set;
  address.hash = stated ? await encodeLink(compactText(stated)).catch(inWords) : "";
  return address;
}

/**
 * @param {URL} address
 * @param {string} parameter Such as `embed`.
 */
export function withParameter(address, parameter) {
  const copy = new URL(address);
  copy.search = [parameter, address.search.slice(1)].filter(Boolean).join("&");
  return copy.href;
}

/**
 * The text of the scene in an address's `#` part, or an error that says what happened to the link.
 * @param {string} hash
 */
export const sceneTextIn = (hash) => decodeLink(hash).then(upgradedLink, inWords);
