// The course: its index, or with `?lesson=ID` one lesson, with links to its neighbours.

import { COURSE } from "../course/index.js";
import { lessonSummary, lessonTitle, loadExperiment } from "../course/load.js";
import { loadEngine } from "../engine.js";
import { drawPicture } from "../lessons/series/picture.js";
import { sharing } from "../share/button.js";
import { t } from "../strings/index.js";
import { icon } from "../ui/controls.js";
import { h, sheet } from "../ui/dom.js";
import { linkTo } from "./links.js";

const IDS = Object.keys(COURSE);

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

const INDEX_STYLES = `
.course { max-width: 1180px; margin: 0 auto; padding: 32px 20px 48px; word-break: keep-all; }
.course h1 { margin: 0; font-size: 28px; font-weight: 650; line-height: 1.2; letter-spacing: -0.02em; }
.course > p { max-width: 42em; margin: 8px 0 26px; color: var(--kl-muted); font-size: 16px; }
.course ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(240px, 1fr)); gap: 18px; margin: 0; padding: 0; list-style: none; }
.course a { display: block; height: 100%; overflow: hidden; border: 1px solid var(--kl-line); border-radius: 12px; color: inherit; text-decoration: none; }
.course a:hover { border-color: var(--kl-accent); box-shadow: 0 4px 16px #00000014; }
.course canvas { display: block; width: 100%; aspect-ratio: 360 / 220; border-bottom: 1px solid var(--kl-line); background: var(--kl-sky); }
.course h2 { margin: 10px 14px 2px; font-size: 16px; font-weight: 600; }
.course h2 > span { margin-right: 4px; color: var(--kl-muted); font-weight: 400; }
.course a p { margin: 0 14px 12px; color: var(--kl-muted); }
@media (max-width: 540px) {
  .course { padding: 20px 12px 32px; }
  .course h1 { font-size: 22px; }
  .course ol { grid-template-columns: 1fr 1fr; gap: 10px; }
  .course h2 { margin: 8px 10px 2px; font-size: var(--kl-text); }
  .course a p { margin: 0 10px 10px; font-size: var(--kl-text-small); }
}`;

const NEIGHBOUR_STYLES = `
.neighbours { display: flex; align-items: center; margin-left: auto; font-size: var(--kl-text-small); white-space: nowrap; }
.neighbours > * { display: flex; align-items: center; justify-content: center; min-width: 32px; height: 32px; border-radius: 8px; color: var(--kl-muted); text-decoration: none; }
.neighbours > .place { padding: 0 6px; }
.neighbours > a:hover { background: var(--kl-hover); color: var(--kl-ink); }`;

/**
 * @param {HTMLElement} main
 * @param {Record<string, string>} mode What each link passes on.
 */
async function mountIndex(main, mode) {
  const canvases = IDS.map(() => h("canvas", { "aria-hidden": "true" }));
  const cards = IDS.map((id, index) => {
    const name = h("h2", {}, h("span", {}, `${index + 1} `), lessonTitle(id));
    const summary = h("p", {}, lessonSummary(id));
    return h("li", {}, h("a", { href: linkTo({ lesson: id, ...mode }) }, canvases[index], name, summary));
  });
  document.title = `${t("nav.lessons")} · kinelab`;
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet(INDEX_STYLES)];
  main.append(
    h("div", { class: "course" }, h("h1", {}, t("course.title")), h("p", {}, t("course.lead")), h("ol", {}, ...cards)),
  );

  const loading = IDS.map((id) => loadExperiment(id, COURSE[id].picture.of));
  const [engine, ...scenes] = await Promise.all([loadEngine(), ...loading]);
  const paint = async () => {
    for (const [index, scene] of scenes.entries()) {
      drawPicture(canvases[index], engine, scene, COURSE[IDS[index]].picture, prefersDark.matches ? "dark" : "light");
      await new Promise((resolve) => setTimeout(resolve));
    }
  };
  prefersDark.addEventListener("change", paint);
  await paint();
}

/**
 * @param {Record<string, string>} mode
 * @returns {import("../core/lab.js").Plugin}
 */
const neighbours = (mode) => (lab) => {
  const index = IDS.indexOf(String(lab.element.getAttribute("lesson")));
  /** @type {(way: "previous" | "next", other: string | undefined, outline: string) => HTMLElement} */
  const link = (way, other, outline) => {
    if (!other) return h("span");
    const label = t(`course.${way}`, { title: lessonTitle(other) });
    return h("a", { href: linkTo({ lesson: other, ...mode }), title: label, "aria-label": label }, icon(outline));
  };
  const place = t("course.place", { number: index + 1, count: IDS.length });
  lab.adopt(NEIGHBOUR_STYLES);
  lab.slots.top
    .querySelector(".lesson-top")
    ?.append(
      h(
        "nav",
        { class: "neighbours", "aria-label": t("course.order") },
        link("previous", IDS[index - 1], "M14 7l-5 5 5 5"),
        h("a", { class: "place", href: linkTo({ page: "lessons", ...mode }), title: t("course.all") }, place),
        link("next", IDS[index + 1], "M10 7l5 5-5 5"),
      ),
    );
};

/**
 * @param {HTMLElement} main
 * @param {URL} address
 */
export function mount(main, { searchParams: query }) {
  const lesson = query.get("lesson");
  const predict = query.has("predict");
  /** @type {Record<string, string>} */
  const mode = predict ? { predict: "" } : {};
  if (!lesson) return mountIndex(main, mode);

  // Inside someone else's page, the reader's scrolling comes first.
  const standalone = window.parent === window;
  const attributes = { lesson, predict, standalone, experiment: query.get("experiment"), values: query.get("values") };
  const sim = /** @type {import("../element/sim.js").KinelabSim} */ (h("kinelab-sim", attributes));
  if (IDS.includes(lesson)) document.title = `${lessonTitle(lesson)} · kinelab`;
  // A shared scene has every instrument, and so would give a homework's answer away.
  sim.plugins = [...(predict ? [] : [sharing]), ...(query.has("embed") ? [] : [neighbours(mode)])];
  main.append(h("h1", { class: "unseen" }, document.title), sim);
}
