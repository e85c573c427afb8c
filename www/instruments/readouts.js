// A thing's numbers, with units and components.

import { t } from "../strings/index.js";
import { h } from "../ui/dom.js";
import { oneOf, some } from "./kit/options.js";
import { readingList } from "./kit/rows.js";
import { measure, moverOf, NAMES, QUANTITIES } from "./record/quantities.js";

/** @import { Mover, Name } from "./record/quantities.js" */

/** @type {Name[]} */
const OF_PARTICLE = ["position", "velocity", "acceleration", "momentum", "kinetic", "mass"];

/** @type {Name[]} */
const OF_BODY = OF_PARTICLE.toSpliced(4, 0, "angularVelocity", "angularMomentum");

/**
 * @param {import("../core/lab.js").Lab} lab
 * @param {import("../core/session.js").World} world
 * @param {Mover | undefined} thing
 * @param {Name[]} names
 * @param {number} [digits]
 * @returns {import("./kit/rows.js").Row[]}
 */
export function rowsOf({ camera }, world, thing, names, digits) {
  return names.flatMap((name) => {
    const { unit, color } = QUANTITIES[name];
    const value = measure(name, world, thing);
    // Far from the origin, three digits would stand still while the thing is seen to move.
    const resolution = name === "position" ? 2 / camera.zoom : name === "time" ? world.settings().timestep : undefined;
    const label = t(`quantity.${name}`);
    return value === undefined ? [] : [{ label, color, value, unit, rounding: { digits, resolution } }];
  });
}

/** @type {import("./kit/kit.js").Instrument<{ show?: Name | Name[], digits?: number }>} */
export const readouts = {
  icon: "M9.5 4.5l-2 15M16.5 4.5l-2 15M5 9h15M4 15h15",
  options: { show: some(oneOf(NAMES)), digits: oneOf([2, 3, 4, 5, 6, 7, 8]) },

  mount(kit, { show, digits = 4 }) {
    const list = readingList();
    const empty = h("p", {}, t("instrument.noSubject"));
    kit.card({ header: [kit.subjectMenu()] }, empty, list.element);
    kit.refresh(() => {
      const { world } = kit.session;
      const thing = moverOf(world, kit.subject());
      const names = show ? [show].flat() : thing?.kind === "body" ? OF_BODY : OF_PARTICLE;
      const rows = rowsOf(kit.lab, world, thing, names, digits);
      empty.hidden = rows.length > 0;
      list.show(rows);
    });
  },
};
