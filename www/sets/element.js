// <kinelab-set>: a set's problems one at a time, with the student's score. The set is the JSON inside it.

import { inlineJson } from "../element/source.js";
import { wordsOf } from "../plugins/caption.js";
import { problemOf } from "../problem/problem.js";
import { assignedSeed, keepSeed, ownSeed } from "../problem/seed.js";
import { chooseLanguage, language, t } from "../strings/index.js";
import { h, messageOf, setText, sheet as styles } from "../ui/dom.js";
import { STYLES as SHARED_STYLES } from "../ui/styles.js";
import { checkedSet } from "./set.js";
import { Sheet, stampOf } from "./sheet.js";
import { browserStore, courseStore, findApi } from "./stores.js";

/** @import { KinelabSim } from "../element/sim.js" */
/** @import { ProblemSet } from "./set.js" */

/** Milliseconds after which a sheet that was not taken is sent again. */
const RETRY = 15_000;

const STYLES = `
.lab.set { display: flex; flex-direction: column; }
.set-top { display: flex; flex-wrap: wrap; gap: 4px 14px; align-items: center; padding: 6px 12px; border-bottom: 1px solid var(--kl-line); }
.set-top h2 { margin: 0; font-size: var(--kl-text-large); overflow-wrap: anywhere; }
.set-top h2:empty { display: none; }
.set-top nav { display: flex; flex: 1 1 200px; gap: 2px; min-width: 0; padding: 3px; overflow-x: auto; }
.set-top nav > button { min-width: 34px; gap: 2px; }
.set-top [aria-current] { background: var(--kl-accent-soft); color: var(--kl-accent); font-weight: 650; }
.set-top [role="status"] { font-weight: 600; }
.set-top label { display: flex; gap: 8px; align-items: center; color: var(--kl-muted); font-size: var(--kl-text-small); }
.set-top input { width: 8em; height: 28px; padding: 0 8px; border: 1px solid var(--kl-line); border-radius: 7px; background: var(--kl-sky); color: var(--kl-ink); font: inherit; font-size: 16px; }
.set-trouble { display: flex; gap: 10px; align-items: center; padding: 6px 12px; border-bottom: 1px solid var(--kl-line); color: var(--kl-danger); }
.set-trouble > button { background: var(--kl-accent-soft); color: var(--kl-accent); }
.set-trouble:has(> span:empty) { position: absolute; padding: 0; border: 0; }
.set-trouble > span:empty + button { display: none; }
.set > kinelab-sim { flex: 1 1 auto; min-height: 0; }`;

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * Shows a set until the signal aborts.
 * @param {HTMLElement} host
 * @param {HTMLElement} frame
 * @param {ProblemSet} set
 * @param {AbortSignal} signal
 */
function show(host, frame, set, signal) {
  const api = host.hasAttribute("scorm") ? findApi() : undefined;
  const store = api ? courseStore(api, stampOf(set)) : browserStore(stampOf(set));
  const standing = host.hasAttribute("scorm") && !api ? t("set.noCourse") : "";
  const assigned = store.seed ?? assignedSeed(host);
  let seed = assigned ?? ownSeed();
  let sheet = new Sheet(set, store.read(seed));
  /** @type {string | undefined} */
  let kept;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  const sim = /** @type {KinelabSim} */ (
    h("kinelab-sim", { standalone: host.hasAttribute("standalone"), theme: host.getAttribute("theme") })
  );
  const [score, trouble] = [h("span", { role: "status" }), h("span", { role: "alert" }, standing)];
  const buttons = set.problems.map((_, index) => h("button", { type: "button", onclick: () => open(index) }));
  const name = h("input", { type: "text", dir: "auto", autocomplete: "off", value: seed, readonly: Boolean(assigned) });
  const retry = h("button", { type: "button", hidden: !api, onclick: () => keep() }, t("set.retry"));

  const keep = () => {
    clearTimeout(timer);
    const failure = store.write(seed, sheet);
    kept = sheet.text;
    setText(trouble, failure ?? standing);
    if (failure && api) timer = setTimeout(keep, RETRY);
  };

  const update = () => {
    for (const [index, button] of buttons.entries()) {
      const own = sheet.attempts[index];
      const [right, count] = [own.filter(({ state }) => state === "right").length, own.length];
      const title = wordsOf(set.problems[index].view, "title");
      setText(button, `${index + 1}${count > 0 && right === count ? " ✓" : ""}`);
      button.setAttribute("aria-label", t("set.problem", { number: index + 1, title, right, count }));
      if (index === sheet.place) button.setAttribute("aria-current", "step");
      else button.removeAttribute("aria-current");
    }
    setText(score, t("set.score", { right: sheet.score.right, count: sheet.score.count }));
    if (sheet.text !== kept) keep();
  };

  /** @param {number} index */
  const open = (index) => {
    const attempts = sheet.attempts[index];
    sheet.place = index;
    sim.plugins = [
      (lab) => {
        const problem = problemOf(lab);
        problem.isInSet = true;
        problem.resume(attempts);
        problem.on("change", update);
      },
    ];
    sim.setAttribute("seed", seed);
    sim.load(set.problems[index]);
    update();
  };

  name.addEventListener("change", () => {
    seed = name.value = name.value.trim() || seed;
    keepSeed(seed);
    sheet = new Sheet(set, store.read(seed));
    open(sheet.place);
  });
  const leave = () => {
    keep();
    clearTimeout(timer);
    store.close();
  };
  signal.addEventListener("abort", leave);
  addEventListener("pagehide", leave, { signal });
  // A page that comes back from the browser's cache has already ended its session.
  addEventListener("pageshow", ({ persisted }) => persisted && api && location.reload(), { signal });

  open(sheet.place);
  frame.append(
    h(
      "div",
      { class: "set-top" },
      h("h2", { dir: "auto" }, set.title),
      h("nav", { "aria-label": t("set.problems") }, ...buttons),
      !api && h("label", {}, t("question.seed"), name),
      score,
    ),
    h("div", { class: "set-trouble" }, trouble, retry),
    sim,
  );
}

export class KinelabSet extends HTMLElement {
  #root = this.attachShadow({ mode: "open" });
  /** @type {AbortController | undefined} */
  #life;

  async connectedCallback() {
    this.#life = new AbortController();
    const { signal } = this.#life;
    // Whoever has just connected the element may be about to give it its child.
    await chooseLanguage(this);
    const text = await inlineJson(this);
    if (signal.aborted) return;
    const frame = h("div", { class: "lab set", lang: language });
    const dress = () => {
      frame.dataset.theme = this.getAttribute("theme") ?? (prefersDark.matches ? "dark" : "light");
    };
    prefersDark.addEventListener("change", dress, { signal });
    dress();
    this.#root.adoptedStyleSheets = [styles(SHARED_STYLES), styles(STYLES)];
    this.#root.replaceChildren(frame);
    try {
      show(this, frame, checkedSet(JSON.parse(text || "null")), signal);
    } catch (error) {
      frame.replaceChildren(h("div", { class: "set-trouble" }, h("span", { role: "alert" }, messageOf(error))));
    }
  }

  disconnectedCallback() {
    this.#life?.abort();
  }
}
