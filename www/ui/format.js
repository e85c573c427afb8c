// Numbers as the page shows them.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} exponent */
function power(exponent) {
  return (exponent < 0 ? "⁻" : "") + [...String(Math.abs(exponent))].map((d) => SUPERSCRIPTS[Number(d)]).join("");
}

/**
 * A number to so many significant digits, with a true minus sign. Only zero reads as 0.
 * @param {number} value
 * @param {number} digits
 */
export function significant(value, digits = 3) {
  if (value === 0 || !Number.isFinite(value)) return String(value);
  const [mantissa, exponentText] = value.toExponential(digits - 1).split("e");
  const exponent = Number(exponentText);
  const plain = exponent >= -3 && exponent < 6;
  const text = plain ? value.toFixed(Math.max(0, digits - 1 - exponent)) : `${mantissa}×10${power(exponent)}`;
  return text.replace("-", "−");
}

/**
 * A number and its unit, which stay on one line.
 * @param {number} value
 * @param {string} unit
 * @param {number} digits
 */
export function withUnit(value, unit, digits = 3) {
  return `${significant(value, digits)}\u00a0${unit}`;
}

/**
 * A round number, such as a grid line's, with no trailing zeros.
 * @param {number} value
 */
export function round(value) {
  return significant(value, 6)
    .replace(/(\.\d*?)0+(?=×|$)/, "$1")
    .replace(/\.(?=×|$)/, "");
}
