// A stopwatch that counts simulated time, so slow motion and a slow device change nothing that it reads.

import { reading } from "../controls/reading.js";
import { t } from "../strings/index.js";
import { h, setText } from "../ui/dom.js";
import { flag } from "./kit/options.js";
import { checkbox, readingList } from "./kit/rows.js";

const MOST_LAPS = 5;

const STYLES = `
.stopwatch { margin: 0 0 4px; }
.stopwatch > [role="timer"] { margin-right: auto; font-size: var(--kl-text-large); font-variant-numeric: tabular-nums; font-weight: 600; }
.choices.stopwatch { column-gap: 6px; }`;

/** @type {import("./kit/kit.js").Instrument<{ running?: boolean, stopAtImpact?: boolean }>} */
export const stopwatch = {
  icon: "M5 13.5a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 13.5V10M10 3h4M12 3v3.5M17.5 8L19 6.5",
  options: { running: flag, stopAtImpact: flag },

  mount(kit, options) {
    const { lab, session, history } = kit;
    /** @type {{ from: number, to: number }[]} When it ran. A rewind shows what it read then. */
    let spells = [];
    /** @type {number[]} */
    let laps = [];

    const isRunning = () => spells.at(-1)?.to === Number.POSITIVE_INFINITY;
    const elapsed = (now = session.world.time) =>
      spells.reduce((sum, { from, to }) => sum + Math.max(0, Math.min(now, to) - from), 0);
    const rounding = () => ({ digits: 4, resolution: session.world.settings().timestep });

    /** @param {boolean} runs */
    const zero = (runs) => {
      spells = runs ? [{ from: session.world.time, to: Number.POSITIVE_INFINITY }] : [];
      laps = [];
    };
    /** Forgets what it did after the present moment. */
    const cut = () => {
      const { time } = session.world;
      spells = spells.filter(({ from }) => from <= time);
      laps = laps.filter((lap) => lap <= time);
      for (const spell of spells) if (spell.to > time) spell.to = Number.POSITIVE_INFINITY;
    };
    /** @param {number} time */
    const stop = (time) => {
      spells[spells.length - 1].to = Math.max(time, spells[spells.length - 1].from);
      lab.announce(`${t("instrument.stopwatch")}: ${reading(elapsed(), "s", rounding())}`);
    };
    const startOrStop = () => {
      if (isRunning()) return stop(session.world.time);
      const { time } = session.world;
      spells = spells.filter(({ from }) => from <= time).map(({ from, to }) => ({ from, to: Math.min(to, time) }));
      spells.push({ from: time, to: Number.POSITIVE_INFINITY });
    };

    /** @type {(text: string, action: () => unknown) => HTMLButtonElement} */
    const button = (text, action) => {
      const onclick = () => {
        lab.guard(action);
        show();
      };
      return h("button", { type: "button", onclick }, text);
    };
    const face = h("span", { role: "timer" });
    const toggle = button("", startOrStop);
    const lap = button(t("stopwatch.lap"), () => laps.push(session.world.time));
    const clear = button(t("stopwatch.zero"), () => zero(isRunning()));
    const atImpact = checkbox(kit, t("stopwatch.atImpact"), options.stopAtImpact ?? false);
    const list = readingList();

    const show = () => {
      setText(face, reading(elapsed(), "s", rounding()));
      setText(toggle, t(isRunning() ? "stopwatch.stop" : "stopwatch.start"));
      lap.disabled = !isRunning();
      const rows = laps.map((time, index) => ({
        label: `${t("stopwatch.lap")} ${index + 1}`,
        color: "line",
        value: elapsed(time) - (index > 0 ? elapsed(laps[index - 1]) : 0),
        unit: "s",
        rounding: rounding(),
      }));
      list.show(rows.slice(-MOST_LAPS));
    };

    lab.adopt(STYLES);
    const top = h("div", { class: "choices stopwatch" }, face, toggle, lap, clear);
    kit.card({}, top, list.element, h("div", { class: "choices" }, atImpact.element));
    kit.own(
      history.on("cut", cut),
      session.on("load", () => zero(isRunning() || options.running === true)),
      session.on("step", (events) => {
        const id = isRunning() && atImpact.input.checked ? kit.subject() : undefined;
        const impact = id && events.find(({ type, a, b }) => type === "impact" && (a === id || b === id));
        if (impact) stop(impact.time);
      }),
    );
    kit.refresh(show);
    zero(options.running === true);
    show();
  },
};
