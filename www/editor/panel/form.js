// Shows a list of rows as controls. While the rows stay the same, only their values change, so typing is not disturbed.

import { h } from "../../ui/dom.js";
import { CONTROLS } from "./controls.js";

/** @import { Control, GroupRow, Row, Rows } from "./controls.js" */

/** @type {(layout: GroupRow["layout"], label: string, ...rows: Rows) => GroupRow} */
export const group = (layout, label, ...rows) => ({ kind: "group", layout, label, rows });

/** @param {Rows} rows */
const present = (rows) => rows.filter((row) => row !== false && row !== undefined);

/** Every row, each group before its members. @type {(rows: Rows) => Row[]} */
const flattened = (rows) => present(rows).flatMap((row) => [row, ...(row.kind === "group" ? flattened(row.rows) : [])]);

export class Form {
  element = h("div", { class: "form" });
  /** @type {Row[]} */
  #rows = [];
  /** @type {Control[]} */
  #controls = [];
  /** @type {Map<string, boolean>} The sections that the reader has folded or unfolded. */
  #unfolded = new Map();
  #signature = "";
  #styled;

  /** @param {import("../../controls/field.js").Styled} styled */
  constructor(styled) {
    this.#styled = styled;
  }

  /**
   * @param {string} subject What the rows are about. What was being typed about another subject is dropped.
   * @param {Rows} rows
   */
  show(subject, rows) {
    this.#rows = flattened(rows);
    const signature = JSON.stringify([
      subject,
      this.#rows.map((row) => [row.kind, row.label, "unit" in row && row.unit]),
    ]);
    if (signature !== this.#signature) {
      const focusable = () => [...this.element.querySelectorAll("input, select, textarea, button, summary")];
      const focused = focusable().findIndex((element) => element.matches(":focus"));
      this.#signature = signature;
      this.#controls = [];
      this.element.replaceChildren(...present(rows).map((row) => this.#build(row)));
      const next = focusable();
      if (focused >= 0) /** @type {HTMLElement} */ (next[focused] ?? next.at(-1))?.focus({ preventScroll: true });
    }
    for (const control of this.#controls) control.update?.();
  }

  /**
   * @param {Row} row
   * @returns {HTMLElement}
   */
  #build(row) {
    if (row.kind === "group") return this.#group(row);
    const [index, signature] = [this.#rows.indexOf(row), this.#signature];
    // A field that loses the focus as it is taken away still reports what was typed in it.
    const latest = () => (signature === this.#signature ? this.#rows[index] : { ...row, change() {} });
    const control = CONTROLS[row.kind](/** @type {never} */ (latest), this.#styled);
    this.#controls.push(control);
    return control.element;
  }

  /** @param {GroupRow} row */
  #group({ layout, label, rows }) {
    const members = present(rows).map((row) => this.#build(row));
    if (layout !== "section" && layout !== "folded") {
      const heading = (layout === "vector" || layout === "card") && h("span", { class: "heading" }, label);
      return h("div", { class: layout, role: "group", "aria-label": label }, heading, ...members);
    }
    const open = this.#unfolded.get(label) ?? layout === "section";
    const summary = h("summary", { onclick: () => this.#unfolded.set(label, !section.open) }, label);
    const section = h("details", { open }, summary, h("div", { class: "rows" }, ...members));
    return section;
  }
}
