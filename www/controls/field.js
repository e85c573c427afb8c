// A field for typing a number. It converts units, asks when the text could mean two things, and says why it refuses.

import { t } from "../strings/index.js";
import { h, messageOf } from "../ui/dom.js";
import { parseNumber } from "./parse.js";
import { editable } from "./reading.js";

/** @typedef {Pick<import("../core/lab.js").Lab, "adopt">} Styled A lab, or anything else that takes styles. */

/**
 * @typedef {object} FieldOptions
 * @property {string} label
 * @property {string} [unit] What values are in, `°` included.
 * @property {number} [value] Without one the field starts empty.
 * @property {(value: number) => void} onChange To refuse a value, throw an error that says why.
 */

const STYLES = `
.field { display: inline-flex; flex-direction: column; gap: 4px; min-width: 0; }
.field-box {
  display: flex; gap: 4px; align-items: center; height: 28px; padding: 0 8px; border: 1px solid var(--kl-line);
  border-radius: 7px; background: var(--kl-sky); color: var(--kl-muted); white-space: nowrap; cursor: text;
}
.field-box:focus-within { outline: 2px solid var(--kl-accent); outline-offset: -1px; }
.field-box:has([aria-invalid]) { border-color: var(--kl-danger); outline-color: var(--kl-danger); }
.field-box > input {
  flex: 1; width: 4.8em; min-width: 0; height: 26px; padding: 0; border: 0; outline: 0; background: none;
  color: var(--kl-ink); font: inherit; font-variant-numeric: tabular-nums; text-align: right; text-overflow: ellipsis;
}
.field-message {
  display: flex; flex-wrap: wrap; gap: 6px; align-items: center; color: var(--kl-danger);
  font-size: var(--kl-text-small); overflow-wrap: anywhere;
}
.field-message:empty { position: absolute; }
.field-message:has(button) { color: var(--kl-ink); }
.field-message > button { height: 26px; background: var(--kl-accent-soft); color: var(--kl-accent); }
@media (pointer: coarse) { .field-box > input { font-size: 16px; } }`;

let fieldsMade = 0;

/**
 * @param {Styled} lab
 * @param {FieldOptions} options
 */
export function numberField(lab, { label, unit = "", value = Number.NaN, onChange }) {
  const id = `field-${++fieldsMade}`;
  const name = unit ? `${label} (${unit})` : label;
  // The decimal keypad of a phone has no minus, no "e" and no units.
  const input = h("input", { id, type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  const message = h("div", { id: `${id}-message`, class: "field-message", "aria-live": "polite" });
  const box = h("span", { class: "field-box", onclick: () => input.focus() }, input, unit && h("span", {}, unit));
  let current = value;
  let isEdited = false;

  const show = () => {
    isEdited = false;
    input.value = editable(current);
    input.removeAttribute("aria-invalid");
    message.replaceChildren();
  };

  /** @param {(Node | string)[]} words */
  const refuse = (...words) => {
    input.setAttribute("aria-invalid", "true");
    message.replaceChildren(...words);
    return false;
  };

  /** Offers a value to `onChange`, and tells whether it was taken. @param {number} next */
  const offer = (next) => {
    const previous = current;
    current = next;
    try {
      onChange(next);
    } catch (error) {
      current = previous;
      return refuse(messageOf(error));
    }
    show();
    return true;
  };

  /** Reads what has been typed, and tells whether the field now holds a good value. */
  const commit = () => {
    if (!isEdited && Number.isFinite(current)) return true;
    const parsed = parseNumber(input.value, unit);
    if ("value" in parsed) return offer(parsed.value);
    if ("problem" in parsed) {
      const problem = parsed.problem === "wrongUnit" && !unit ? "noUnit" : parsed.problem;
      return refuse(t(`field.${problem}`, { text: input.value.trim().slice(0, 40), unit }));
    }
    const answer = (/** @type {number} */ choice) => {
      offer(choice);
      input.focus();
    };
    const buttons = parsed.choices.map((choice) =>
      h("button", { type: "button", onclick: () => answer(choice) }, editable(choice)),
    );
    return refuse(t("field.which"), ...buttons);
  };

  input.setAttribute("aria-label", name);
  input.setAttribute("aria-describedby", message.id);
  input.addEventListener("input", () => {
    isEdited = true;
    input.removeAttribute("aria-invalid");
  });
  // Asking again on the way out would replace the very button that the focus is moving to.
  input.addEventListener("change", () => isEdited && !input.hasAttribute("aria-invalid") && commit());
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter") commit();
    if (event.key !== "Escape" || !isEdited) return;
    event.preventDefault();
    show();
  });
  lab.adopt(STYLES);
  show();

  return {
    element: h("span", { class: "field" }, box, message),
    input,
    commit,
    offer,
    get value() {
      return current;
    },
    /** Shows a value without calling `onChange`. What is being typed is left alone. @param {number} next */
    set(next) {
      if (Object.is(next, current)) return;
      current = next;
      if (!isEdited || !input.matches(":focus")) show();
    },
  };
}
