// Markdown tables, printed a row at a time as the results come.

/** Prints a heading, a note and a table's head, and returns the function that prints a row. */
export function table(title, note, columns) {
  const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${note}\n`);
  row(...columns);
  row(...columns.map((_, i) => (i === 0 ? "---" : "---:")));
  return row;
}

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export const count = (value) => value.toLocaleString("en");

/** A figure beside its target. A miss also makes the command fail. */
export function judged(text, met) {
  if (!met) process.exitCode = 1;
  return met ? text : `${text} (missed)`;
}
