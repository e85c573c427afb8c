// A parameter: a slider for exploring, and a field for any value, inside the slider's range or not.

import { h } from "../ui/dom.js";
import { numberField } from "./field.js";
import { editable } from "./reading.js";

/**
 * @typedef {object} Range
 * @property {number} value
 * @property {number} min
 * @property {number} max
 * @property {number} [step] By default a round number near a hundredth of the range.
 * @property {boolean} [log] Spaces the slider by ratios. `min` must then be positive.
 */

/** How many stops a logarithmic slider has, and about how many a plain one has. */
const STOPS = 100;

const STYLES = `
.parameter { display: grid; grid-template-columns: 1fr auto; gap: 0 8px; align-items: center; }
.parameter > label { min-width: 0; overflow-wrap: anywhere; }
.parameter > .field { display: contents; }
.parameter .field-message { grid-column: 1 / -1; margin-top: 4px; }
.parameter > input { grid-column: 1 / -1; width: 100%; height: 24px; margin: 0; accent-color: var(--kl-accent); cursor: pointer; }
.parameter > input.beyond { opacity: 0.5; }`;

/**
 * @param {import("./field.js").Styled} lab
 * @param {import("./field.js").FieldOptions & Range} options
 */
export function parameter(lab, { label, unit = "", value, min, max, step, log = false, onChange }) {
  const stride = step ?? 10 ** Math.round(Math.log10((max - min) / STOPS));
  const stops = log ? STOPS : Math.max(1, Math.ceil((max - min) / stride - 1e-9));
  /** @param {number} stop */
  const valueAt = (stop) => {
    if (stop === 0 || stop === stops) return stop ? max : min;
    if (log) return Number((min * (max / min) ** (stop / stops)).toPrecision(3));
    const sum = min + stop * stride;
    return Math.abs(sum) < 1e-9 * stride ? 0 : Number(sum.toPrecision(12));
  };
  const slider = h("input", { type: "range", min: 0, max: stops, "aria-label": label });

  /** @param {number} shown */
  const place = (shown) => {
    const inside = Math.min(Math.max(shown, min), max);
    slider.value = String(log ? (stops * Math.log(inside / min)) / Math.log(max / min) : (inside - min) / stride);
    if (inside === max) slider.value = String(stops);
    slider.classList.toggle("beyond", inside !== shown);
    slider.setAttribute("aria-valuetext", `${editable(shown)} ${unit}`.trim());
  };

  const field = numberField(lab, {
    label,
    unit,
    value,
    onChange(next) {
      onChange(next);
      place(field.value);
    },
  });
  slider.addEventListener("input", () => field.offer(valueAt(slider.valueAsNumber)) || place(field.value));
  lab.adopt(STYLES);
  place(value);

  return {
    element: h("div", { class: "parameter" }, h("label", { for: field.input.id }, label), field.element, slider),
    input: field.input,
    slider,
    get value() {
      return field.value;
    },
    /** Shows a value without calling `onChange`. @param {number} next */
    set(next) {
      field.set(next);
      place(next);
    },
  };
}
