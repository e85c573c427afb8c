// Each prediction beside its measurement, live.

import { reading } from "../../controls/reading.js";
import { t } from "../../strings/index.js";
import { h, setText } from "../../ui/dom.js";
import { agrees, rowsOf } from "../model/lesson.js";
import { term, valueText } from "./words.js";

/** @import { Row } from "../model/lesson.js" */

/** A tick, or how far apart the two are. @type {(row: Row, predicted: number, measured: number) => string} */
function verdict(row, predicted, measured) {
  if (!Number.isFinite(predicted + measured)) return "";
  if (agrees(row, predicted, measured)) return "✓";
  const percent = 100 * Math.abs(measured / predicted - 1);
  return percent < 100 ? `${reading(percent, "", { digits: 2 })}%` : "≠";
}

/** @param {import("./study.js").Study} study */
export function table(study) {
  const { lab } = study;
  const body = h("tbody");
  const listed = () => rowsOf(study.part, study.p).filter(([, row]) => !row.unlisted);

  const show = () => {
    const { world } = lab.session;
    const predicted = study.isRevealed ? study.run.predicted(world.time) : {};
    const measured = study.isRevealed ? study.run.measured(world) : {};
    for (const [index, [id, row]] of listed().entries()) {
      const [, formula, engine, mark] = body.children[index].children;
      const text = verdict(row, predicted[id], measured[id]);
      setText(formula, study.isRevealed ? valueText(row, predicted[id]) : "?");
      setText(engine, valueText(row, measured[id]));
      setText(mark, text);
      mark.classList.toggle("agrees", text === "✓");
    }
  };
  const build = () => {
    body.replaceChildren(
      ...listed().map(([id, { color }]) => {
        const name = h("th", { scope: "row" }, term(id));
        if (color) name.style.setProperty("--ink", `var(--kl-${color})`);
        return h("tr", { "data-row": id }, name, h("td"), h("td"), h("td"));
      }),
    );
    show();
  };
  study.on("values", build);
  study.on("phase", show);
  study.on("moment", (name) => {
    if (name !== "end" || !study.isRevealed) return;
    show();
    const [label, predicted, measured] = [...body.children[0].children].map(({ textContent }) => textContent ?? "");
    lab.announce(t("course.result", { label, predicted, measured }));
  });
  study.refresh(show);
  build();

  /** @type {(key: import("../../strings/index.js").Key, isSeen?: boolean) => HTMLElement} */
  const column = (key, isSeen) => h("th", { scope: "col" }, h("span", { class: !isSeen && "unseen" }, t(key)));
  const columns = [column("course.quantity"), column("course.predicted", true), column("course.measured", true)];
  return h("table", { class: "compare" }, h("thead", {}, h("tr", {}, ...columns, column("course.agreement"))), body);
}
