// Errors against closed-form answers, beside the peers.

import { CASES, errorOf } from "../tests/physics/cases/index.js";
import { LABELS, load } from "./engines.js";
import { Unsupported } from "./peers/adapter.js";
import { judged, table } from "./table.js";

const ENGINES = ["kinelab", "rapier", "jolt", "havok", "cannon"];

/** A number, or a word for why there is none. */
function outcome(open, testCase, refine) {
  try {
    return errorOf((scene) => open(scene, { careful: true, refine }), testCase);
  } catch (error) {
    return error instanceof Unsupported ? "n/a" : "threw";
  }
}

const within = (error, limit) => typeof error === "number" && error <= limit;
const shown = (error) => (typeof error === "number" ? error.toExponential(0) : error);

export async function accuracy({ names, refine }) {
  const named = Object.keys(CASES).filter((name) => names.includes(name));
  const engines = await load(ENGINES);
  const note =
    `Relative error. kinelab runs at its defaults. The peers take ${refine} steps for each of its steps, with no ` +
    "damping, and with continuous collision and gyroscopic forces on where they have them.";
  const row = table("Accuracy", note, ["case", "limit", ...ENGINES.map((name) => LABELS[name])]);
  const results = (named.length > 0 ? named : Object.keys(CASES)).map((name) => {
    const { limit } = CASES[name];
    const errors = engines.map((open) => outcome(open, CASES[name], refine));
    row(name, shown(limit), judged(shown(errors[0]), within(errors[0], limit)), ...errors.slice(1).map(shown));
    return { errors, limit };
  });
  const tally = (passes) =>
    ENGINES.map((_, i) => results.filter(({ errors, limit }) => passes(errors[i], limit)).length);
  row("**cases that it can run**", "", ...tally((error) => error !== "n/a"));
  row("**within 1%**", "", ...tally((error) => within(error, 0.01)));
  row("**within the limit**", "", ...tally(within));
}
