// Things to try, the last of them a challenge that is judged on what the world did.

import { t } from "../../strings/index.js";
import { h, setText } from "../../ui/dom.js";
import { defaultsOf } from "../model/lesson.js";
import { term, valueText, words } from "./words.js";

/** @param {import("./study.js").Study} study */
export function tries(study) {
  const { lab, id, lesson } = study;
  const { challenge } = lesson;
  /** @type {import("../model/lesson.js").Attempt[]} */
  const attempts = [];
  const status = h("p", { class: "challenge-status", role: "status" });
  const banner = lab.slots.notes.appendChild(h("p", { class: "note won", "aria-hidden": "true" }));
  let isTaken = false;

  /** @type {(name: string, setting: { part: string, set?: Record<string, number> }) => (Node | string)[]} */
  const item = (name, { part, set }) => {
    const text = h("span", { id: name }, words(`lesson.${id}.${name}`));
    const button = h("button", { type: "button", "aria-describedby": name }, t("course.setUp"));
    lab.listen(button, "click", () => {
      isTaken ||= name === "challenge";
      study.set({ ...defaultsOf(lesson.parts[part]), ...set }, part);
      lab.stage.canvas.scrollIntoView({ block: "nearest" });
    });
    return [text, " ", button];
  };

  const goal = h("li", { class: "challenge" }, h("strong", {}, `${t("course.challenge")} `));
  goal.append(...item("challenge", challenge), status);

  study.on("moment", (name) => {
    if (name !== "end" || study.partId !== challenge.part) return;
    const attempt = { p: study.p, measured: study.run.measured(lab.session.world) };
    const altered = Object.entries(challenge.set ?? {}).find(([key, value]) => study.p[key] !== value)?.[0];
    if (altered) return isTaken && setText(status, t("course.altered", { name: term(altered) }));
    const isMet = challenge.isMet(attempt, attempts);
    const value = valueText(study.part.rows[challenge.row], attempt.measured[challenge.row]);
    attempts.push(attempt);
    if (!isMet && !isTaken) return;
    goal.dataset.state = isMet ? "met" : "missed";
    setText(status, t(isMet ? "course.met" : "course.missed", { name: term(challenge.row), value }));
    // The list may be scrolled out of sight.
    setText(banner, status.textContent ?? "");
    banner.classList.toggle("won", isMet);
  });
  lab.session.on("load", () => setText(banner, ""));
  // The last result could be the answer to the next question.
  study.on("phase", () => study.phase === "asking" && setText(status, ""));

  const items = lesson.tries.map((setting, index) => h("li", {}, ...item(`try${index + 1}`, setting)));
  return h("ol", { class: "tries" }, ...items, goal);
}
