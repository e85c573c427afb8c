// The front page: one simulation, on a shared link's scene, one of the bank's problems or the opening scene.

import { loadProblem } from "../course/load.js";
import { KinelabSim } from "../kinelab.js";
import { wordsOf } from "../plugins/caption.js";
import { keptAnswers } from "../sets/alone.js";
import { sceneTextIn } from "../share/address.js";
import { sharing } from "../share/button.js";
import { isSceneLink } from "../share/link.js";
import { t } from "../strings/index.js";
import { h } from "../ui/dom.js";

/**
 * @param {HTMLElement} main
 * @param {URL} address
 */
export async function mount(main, address) {
  // Pasting another link over this one changes only the `#` part, for which a browser loads nothing.
  addEventListener("hashchange", () => [address.hash, location.hash].some(isSceneLink) && location.reload());
  const [problem, seed] = ["problem", "seed"].map((name) => address.searchParams.get(name));
  const shared = await (isSceneLink(address.hash)
    ? sceneTextIn(address.hash)
    : problem
      ? loadProblem(problem)
      : undefined);
  const sim = new KinelabSim();
  // Inside someone else's page, the reader's scrolling comes first.
  sim.toggleAttribute("standalone", window.parent === window);
  sim.toggleAttribute("autoplay", shared === undefined);
  if (seed) sim.setAttribute("seed", seed);
  const predict = sim.toggleAttribute("predict", address.searchParams.has("predict"));
  // Edit and Share would give the prediction away.
  sim.plugins = [...(predict ? [] : [sharing]), keptAnswers];
  if (shared !== undefined) sim.load(shared);
  main.append(h("h1", { class: "unseen" }, t("site.title")), sim);
  await sim.ready;
  document.title = wordsOf(sim.lab?.session.view, "title") || document.title;
}
