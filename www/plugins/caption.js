// A scene's own words: `view.title` and `view.caption`, as plain text at the top of the side panel.

import { h, setText } from "../ui/dom.js";

const STYLES = `
.scene-words { display: grid; gap: 6px; padding: 16px; border-bottom: 1px solid var(--kl-line); overflow-wrap: anywhere; }
.scene-words > h2 { margin: 0; font-size: var(--kl-text-large); font-weight: 650; line-height: 1.3; }
.scene-words > p { margin: 0; white-space: pre-line; }`;

/**
 * A scene's title or caption, or "" if it has none.
 * @param {unknown} view
 * @param {"title" | "caption"} key
 */
export function wordsOf(view, key) {
  const words = /** @type {Record<string, unknown> | undefined} */ (view)?.[key];
  return typeof words === "string" ? words.trim() : "";
}

/** @param {import("../core/lab.js").Lab} lab */
export function caption(lab) {
  const { session } = lab;
  const parts = { title: h("h2", { dir: "auto" }), caption: h("p", { dir: "auto" }) };
  const panel = h("div", { class: "scene-words" }, parts.title, parts.caption);
  const refresh = () => {
    for (const key of /** @type {const} */ (["title", "caption"])) {
      setText(parts[key], wordsOf(session.view, key));
      parts[key].hidden = !parts[key].textContent;
    }
    if (!panel.textContent) panel.remove();
    else if (!panel.parentNode) lab.slots.side.prepend(panel);
  };
  lab.adopt(STYLES);
  session.on("load", refresh);
  session.on("change", refresh);
  refresh();
}
