// The front page: one simulation, on the opening scene or on the lesson that `?lesson=ID` names.

import { t } from "../strings/index.js";
import { h } from "../ui/dom.js";

/**
 * @param {HTMLElement} main
 * @param {URL} address
 */
export function mount(main, address) {
  const lesson = address.searchParams.get("lesson");
  // Inside someone else's page, the reader's scrolling comes first.
  const standalone = window.parent === window;
  main.append(
    h("h1", { class: "unseen" }, t("site.title")),
    h("kinelab-sim", { lesson, standalone, autoplay: !lesson }),
  );
}
