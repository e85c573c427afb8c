// The buttons and menus that every plug-in shares.

import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

/** Outlines on a 24 by 24 grid. */
export const ICONS = {
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7.5 5.5h2v13h-2zM14.5 5.5h2v13h-2z",
  step: "M6.5 6.5v11l8.5-5.5zM18 6v12",
  reset: "M5.2 13.5a7 7 0 1 0 1.5-6.1L4.5 9.5M4.5 5v4.5H9",
  plus: "M12 6v12M6 12h12",
  minus: "M6 12h12",
  close: "M7 7l10 10M17 7L7 17",
  frame: "M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4",
  trail: "M4 19v-.1M5.5 14v-.1M8 9.8v-.1M11.5 7.2v-.1M15 8.5a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0",
  launch: "M9.5 14.5L19 5M13 5h6v6M4 17a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
  hand: "M8 13V6.5a1.4 1.4 0 0 1 2.8 0V11V4.9a1.4 1.4 0 0 1 2.8 0V11V6a1.4 1.4 0 0 1 2.8 0v5.5V8.5a1.4 1.4 0 0 1 2.8 0V15c0 3.5-2.3 5.5-5.7 5.5c-2.6 0-4-1-5.3-3l-3.4-5c-.9-1.5 1-2.7 2.1-1.3z",
};

/** @param {string} outline A path, such as one of `ICONS`. */
export function icon(outline) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", outline);
  return svg;
}

/**
 * A button that shows an icon and is named by its label.
 * @param {string} outline
 * @param {string} label
 * @param {() => void} [onclick]
 */
export function iconButton(outline, label, onclick) {
  return h("button", { type: "button", class: "square", title: label, "aria-label": label, onclick }, icon(outline));
}

/**
 * A drop-down menu.
 * @param {string} label
 * @param {[value: string, text: string][]} choices
 * @param {(value: string) => void} onChoose
 */
export function menu(label, choices, onChoose) {
  const options = choices.map(([value, text]) => h("option", { value }, text));
  const select = h("select", { "aria-label": label, title: label }, ...options);
  select.addEventListener("change", () => onChoose(select.value));
  return select;
}
