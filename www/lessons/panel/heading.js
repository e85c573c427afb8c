// The bar over the stage: the lesson's title, and a button for each of its parts.

import { t } from "../../strings/index.js";
import { h } from "../../ui/dom.js";
import { lessonTitle, words } from "./words.js";

/** @param {import("./study.js").Study} study */
export function heading(study) {
  const { lab, id, lesson } = study;
  const buttons = Object.keys(lesson.parts).map((part) => {
    const button = h("button", { type: "button", "data-part": part }, words(`lesson.${id}.${part}`));
    lab.listen(button, "click", () => study.set({}, part));
    return button;
  });
  const show = () => {
    for (const button of buttons) button.setAttribute("aria-pressed", String(button.dataset.part === study.partId));
  };
  study.on("part", show);
  show();
  return h(
    "div",
    { class: "lesson-top" },
    h("h2", {}, lessonTitle(id)),
    buttons.length > 1 && h("div", { class: "parts", role: "group", "aria-label": t("course.parts") }, ...buttons),
  );
}
