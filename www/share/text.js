// A scene as JSON text that reads back bit for bit. `JSON.stringify` would lose the sign of a zero.

/**
 * On one line, with no spaces.
 * @param {unknown} value
 * @returns {string}
 */
export function compactText(value) {
  if (Object.is(value, -0)) return "-0.0";
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Symbol.iterator in value) return `[${Array.from(/** @type {unknown[]} */ (value), compactText).join(",")}]`;
  return `{${membersOf(value).map(([key, member]) => `${key}:${compactText(member)}`)}}`;
}

/**
 * @param {object} object
 * @returns {[quotedKey: string, value: unknown][]}
 */
const membersOf = (object) =>
  Object.entries(object).flatMap(([key, value]) => (value === undefined ? [] : [[JSON.stringify(key), value]]));

/**
 * For a file: a line for each setting, and one for each thing.
 * @param {object} scene
 */
export function fileText(scene) {
  const lines = membersOf(scene).map(([key, value]) => {
    const isList = Array.isArray(value) && typeof value[0] === "object";
    return `  ${key}: ${isList ? `[\n${value.map((item) => `    ${compactText(item)}`).join(",\n")}\n  ]` : compactText(value)}`;
  });
  return `{\n${lines.join(",\n")}\n}\n`;
}
