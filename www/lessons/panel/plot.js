// Opens the part's plot, with each row's formula under its measured curve.

import { benchOf } from "../../instruments/bench.js";
import { term } from "./words.js";

/** @param {import("./study.js").Study} study */
export function plot(study) {
  const { lab } = study;
  /** @type {[number, number]} The open plot reads this array, so a new range is written into it. */
  const xRange = [0, 1];
  /** @type {{ part: import("../model/lesson.js").Part, close: () => void } | undefined} */
  let open;

  /** @param {import("../model/lesson.js").Plot} stated */
  const request = ({ x, y, range, curve }) => {
    const { part } = study;
    /** @type {(id: string, index?: number) => import("../../instruments/chart/series.js").Custom} */
    const series = (id, index) => {
      const { unit, color, measure, predict } = part.rows[id];
      const named = { label: term(id), unit, color };
      // The old plot hears of a new part's world before it is closed.
      const isCurrent = () => study.part === part;
      const formula = (index === 0 && curve) || (index !== undefined && !x && predict);
      return {
        ...named,
        read: (world) => (isCurrent() ? measure(world, study.run.evidence(world.time)) : Number.NaN),
        predicted: formula ? (at) => formula(study.p, at) : undefined,
      };
    };
    return { x: x ? series(x) : "time", y: y.map(series), xRange: range && xRange };
  };

  /** @param {import("../model/lesson.js").LogPlot} stated */
  const logRequest = ({ x, y }) => ({
    x: { label: term(x.id), unit: x.unit, read: () => Number.NaN },
    y: y.map(({ id, unit, color, points }) => ({
      label: term(id),
      unit,
      color,
      points: () => points(study.run.evidence(0)),
    })),
    log: true,
  });

  study.on("phase", () => {
    const { part, p, isRevealed } = study;
    lab.slots.bottom.classList.toggle("tall-plot", Boolean(part.logPlot));
    Object.assign(xRange, part.plot?.range?.(p));
    if (open?.part === part && isRevealed) return;
    open?.close();
    const axes = part.logPlot ? logRequest(part.logPlot) : part.plot && request(part.plot);
    open = axes && isRevealed ? { part, ...benchOf(lab).open({ type: "plot", compact: true, ...axes }) } : undefined;
  });
}
