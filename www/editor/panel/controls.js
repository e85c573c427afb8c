// The kinds of row in the inspector, and the control for each.

import { numberField } from "../../controls/field.js";
import { icon } from "../../ui/controls.js";
import { h, messageOf } from "../../ui/dom.js";

/**
 * @template Value
 * @typedef {{ label: string, value: Value, change: (value: Value) => void }} Editable To refuse, `change` throws.
 */

/**
 * @typedef {Editable<number> & { kind: "number", unit?: string }} NumberRow
 * @typedef {Editable<boolean> & { kind: "flag", icon?: string }} FlagRow
 * @typedef {Editable<string> & { kind: "choice", choices: [value: string, text: string][] }} ChoiceRow
 * @typedef {Editable<string> & { kind: "text", lines?: number, isCode?: boolean }} TextRow
 * @typedef {Editable<string> & { kind: "color", choices: [css: string, value: string, name: string][] }} ColorRow
 * @typedef {{ kind: "action", label: string, icon?: string, run: () => void }} ActionRow
 * @typedef {{ kind: "note", label: string }} NoteRow
 * @typedef {{ kind: "group", label: string, layout: "section" | "folded" | "vector" | "pair" | "card" | "list", rows: Rows }} GroupRow
 * @typedef {NumberRow | FlagRow | ChoiceRow | TextRow | ColorRow | ActionRow | NoteRow | GroupRow} Row
 * @typedef {(Row | false | undefined)[]} Rows
 * @typedef {{ element: HTMLElement, update?: () => void }} Control
 */

/**
 * A labelled control with a place for the reason why its value was refused.
 * @param {string} className
 * @param {HTMLElement} input
 * @param {(Node | string | false | undefined)[]} parts
 * @param {() => void} change
 * @param {() => void} update
 * @returns {Control}
 */
function refusable(className, input, parts, change, update) {
  const message = h("div", { class: "refusal", role: "alert" });
  input.addEventListener("change", () => {
    try {
      message.replaceChildren();
      change();
    } catch (error) {
      message.replaceChildren(messageOf(error));
      // Text stays, so that it can be put right.
      if (className !== "text") update();
    }
  });
  return { element: h("div", { class: className }, h("label", {}, ...parts), message), update };
}

/** @type {{ [Kind in Exclude<Row["kind"], "group">]: (row: () => Extract<Row, { kind: Kind }>, styled: import("../../controls/field.js").Styled) => Control }} */
export const CONTROLS = {
  number(row, styled) {
    const field = numberField(styled, { ...row(), onChange: (value) => row().change(value) });
    const element = h("div", { class: "number" }, h("label", { for: field.input.id }, row().label), field.element);
    return { element, update: () => field.set(row().value) };
  },
  flag(row) {
    const input = h("input", { type: "checkbox" });
    const { label, icon: outline } = row();
    const update = () => Object.assign(input, { checked: row().value });
    return refusable(
      "flag",
      input,
      [input, outline ? icon(outline) : false, label],
      () => row().change(input.checked),
      update,
    );
  },
  choice(row) {
    const select = h("select", { "aria-label": row().label });
    let listed = "";
    const update = () => {
      const { choices, value } = row();
      if (listed !== JSON.stringify(choices))
        select.replaceChildren(...choices.map(([key, text]) => h("option", { value: key }, text)));
      listed = JSON.stringify(choices);
      select.value = value;
    };
    return refusable("choice", select, [h("span", {}, row().label), select], () => row().change(select.value), update);
  },
  text(row) {
    const { label, lines, isCode } = row();
    const attributes = { "aria-label": label, dir: "auto", spellcheck: isCode && "false", class: isCode && "code" };
    const input = lines ? h("textarea", { ...attributes, rows: lines }) : h("input", { ...attributes, type: "text" });
    /** @type {string | undefined} */
    let shown;
    const update = () => {
      if (shown !== row().value) input.value = shown = row().value;
    };
    return refusable("text", input, [h("span", {}, label), input], () => row().change(input.value), update);
  },
  color(row) {
    const swatches = row().choices.map(([css, value, name]) => {
      const swatch = h("input", { type: "radio", name: "color", value, title: name, "aria-label": name });
      swatch.style.background = css;
      swatch.addEventListener("change", () => row().change(value));
      return swatch;
    });
    const { label } = row();
    return {
      element: h(
        "div",
        { class: "colors", role: "radiogroup", "aria-label": label },
        h("span", {}, label),
        ...swatches,
      ),
      update() {
        for (const swatch of swatches) swatch.checked = swatch.value === row().value;
      },
    };
  },
  action(row) {
    const { label, icon: outline } = row();
    const attributes = { type: "button", class: "action", onclick: () => row().run() };
    return { element: h("button", attributes, outline ? icon(outline) : false, h("span", {}, label)) };
  },
  note: (row) => ({ element: h("p", {}, row().label) }),
};
