// Keeps the answers to a problem that is opened by itself, as those to a set of one.

import { problemOf } from "../problem/problem.js";
import { Sheet, stampOf } from "./sheet.js";
import { browserStore } from "./stores.js";

/** @param {import("../core/lab.js").Lab} lab */
export function keptAnswers(lab) {
  const problem = problemOf(lab);
  /** @type {import("../problem/problem.js").Posed[] | undefined} */
  let known;
  let keep = () => {};

  const resume = () => {
    if (known === problem.questions) return;
    [known, keep] = [problem.questions, () => {}];
    if (known.length === 0) return;
    /** @type {import("./set.js").ProblemSet} */
    const set = { set: 1, title: "", problems: [problem.shared] };
    const [store, seed] = [browserStore(stampOf(set)), problem.seed ?? ""];
    const sheet = new Sheet(set, store.read(seed));
    let kept = sheet.text;
    keep = () => {
      if (sheet.text !== kept) store.write(seed, sheet);
      kept = sheet.text;
    };
    problem.resume(sheet.attempts[0]);
  };
  problem.on("deal", resume);
  problem.on("change", () => keep());
  resume();
}
