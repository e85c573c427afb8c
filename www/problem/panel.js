// A scene's questions, from `view.questions`, in the side panel.

import { partOf } from "../document/check.js";
import { t } from "../strings/index.js";
import { h, setText } from "../ui/dom.js";
import { card } from "./card.js";
import { problemOf } from "./problem.js";
import { assignedSeed } from "./seed.js";

/** @import { Lab } from "../core/lab.js" */
/** @import { Problem } from "./problem.js" */

const STYLES = `
.questions, .questions > ol, .question { display: grid; gap: 8px; grid-template-columns: minmax(0, 1fr); }
.questions { padding: 14px 16px; border-bottom: 1px solid var(--kl-line); overflow-wrap: anywhere; }
.questions p { margin: 0; white-space: pre-line; }
.questions > ol { gap: 16px; margin: 0; padding: 0 0 0 1.7em; }
.questions > ol:has(> :only-child) { padding: 0; list-style: none; }
.questions li::marker { font-weight: 650; }
.questions .fault { color: var(--kl-danger); font-size: var(--kl-text-small); }
.questions progress { width: 100%; accent-color: var(--kl-accent); }
.answer { display: flex; gap: 8px; align-items: flex-start; }
.answer > .field { flex: 1; }
.answer .field-box { height: 34px; }
.verdict { color: var(--kl-muted); }
.verdict:empty { position: absolute; }
.verdict[data-mark="right"] { color: var(--kl-velocity); font-weight: 650; }
.verdict:is([data-mark="wrong"], [data-mark="sign"]) { color: var(--kl-danger); }
.reveal, .altered > button { justify-self: start; height: 28px; background: var(--kl-accent-soft); color: var(--kl-accent); }
.question summary { min-height: 24px; color: var(--kl-accent); cursor: pointer; }
.solution { display: grid; gap: 6px; grid-template-columns: minmax(0, 1fr); padding: 8px 10px; border-radius: 8px; background: var(--kl-sky); }
.worked { display: flex; flex-wrap: wrap; gap: 6px; align-items: center; padding: 2px 0; overflow: auto hidden; }
.worked > * { flex: none; }
.altered, .seed, .credit { color: var(--kl-muted); font-size: var(--kl-text-small); }
.altered { display: grid; gap: 4px; }
.seed { display: flex; gap: 8px; align-items: center; justify-content: space-between; }
.seed > input {
  width: 50%; height: 28px; padding: 0 8px; border: 1px solid var(--kl-line); border-radius: 7px;
  background: var(--kl-sky); color: var(--kl-ink); font: inherit;
}
@media (pointer: coarse) { .seed > input { font-size: 16px; } }`;

/** Shows whose numbers these are. A student may type another seed, unless the teacher has set one. @type {(lab: Lab, problem: Problem) => { element: HTMLElement, update: () => void }} */
function seedRow(lab, problem) {
  const input = h("input", { type: "text", dir: "auto", autocomplete: "off", spellcheck: "false" });
  const element = h("label", { class: "seed" }, t("question.seed"), input);
  const update = () => {
    element.hidden = problem.seed === undefined || problem.isInSet;
    Object.assign(input, { value: problem.seed ?? "", readOnly: assignedSeed(lab.element) !== undefined });
  };
  lab.listen(input, "change", () => (input.value.trim() ? problem.choose(input.value.trim()) : update()));
  return { element, update };
}

/** @param {Lab} lab */
export function questions(lab) {
  const problem = problemOf(lab);
  const seed = seedRow(lab, problem);
  const [list, fault] = [h("ol"), h("p", { class: "fault" })];
  const [statement, credit] = [h("p", { class: "statement", dir: "auto" }), h("p", { class: "credit", dir: "auto" })];
  const progress = h("progress", { "aria-label": t("question.working") });
  const back = h("button", { type: "button" }, t("question.restore"));
  const altered = h("div", { class: "altered" }, h("p", {}, t("question.altered")), back);
  const attributes = { class: "questions", role: "group", "aria-label": t("question.list") };
  const panel = h("div", attributes, seed.element, statement, fault, list, progress, altered, credit);
  /** @type {ReturnType<typeof card>[]} */
  let cards = [];

  const update = () => {
    if (!panel.parentNode) return;
    for (const each of cards) each.update();
    setText(statement, problem.statement);
    statement.hidden = !problem.statement;
    fault.textContent = problem.fault ?? (problem.waits ? problem.failure : undefined) ?? "";
    fault.hidden = !fault.textContent;
    Object.assign(progress, { hidden: problem.progress === undefined, value: problem.progress ?? 0 });
    altered.hidden = !problem.isAltered || problem.isGuessed || !problem.questions.some(({ terms }) => terms);
  };

  const build = () => {
    cards = problem.questions.map((posed, index) => card(lab, problem, posed, index + 1));
    list.replaceChildren(...cards.map(({ element }) => element));
    list.hidden = cards.length === 0;
    seed.update();
    setText(credit, partOf(lab.session.view, "credit").value ?? "");
    credit.hidden = !credit.textContent;
    const { side } = lab.slots;
    if (cards.length === 0 && !problem.fault && !problem.statement && problem.seed === undefined) panel.remove();
    else if (!panel.parentNode) side.insertBefore(panel, side.querySelector(":scope > :not(.scene-words)"));
    update();
  };

  const seeds = new MutationObserver(() => lab.guard(() => problem.deal()));
  seeds.observe(lab.element, { attributeFilter: ["seed"] });
  lab.on("dispose", () => seeds.disconnect());
  lab.listen(back, "click", () => problem.restore());
  lab.adopt(STYLES);
  problem.on("deal", build);
  problem.on("change", update);
  build();
}
