// Selecting things, and pulling them about on a damped spring. The engine does the pulling, so a throw is real.

import { add, inBodyAxes, scale, subtract } from "../core/vector.js";
import { t } from "../strings/index.js";

/** @import { Vec3 } from "../core/vector.js" */

/** The spring's name, by which one left in a snapshot is found. */
export const GRAB_SPRING = "kinelab:grab";

/** The spring's angular frequency, in radians for each real second: firm, yet a weight still sags a little. */
const FREQUENCY = 16;

/** The most radians of that in one integrator step, which keeps even Euler's method stable. */
const MOST_PER_SUBSTEP = 0.07;

const DAMPING_RATIO = 0.7;

/** @type {Record<string, [right: number, up: number]>} The keys that push the selected thing, by place. */
const PUSHES = { KeyW: [0, 1], KeyA: [-1, 0], KeyS: [0, -1], KeyD: [1, 0] };

/** The speed that one such push adds, in pixels for each real second. */
const PUSH_SPEED = 200;

/**
 * Ties a spring to a point of a thing.
 * @param {import("../core/lab.js").Lab} lab
 * @param {number} id
 * @param {Vec3} anchor From the centre of mass, in the thing's own axes.
 * @param {Vec3} point The world point to pull it to.
 */
function attach({ session: { world }, stage }, id, anchor, point) {
  const thing = world.get(id);
  if (thing.kind !== "particle" && thing.kind !== "body") return;
  const { timestep, substeps, timeScale } = world.settings();
  const frequency = Math.min(FREQUENCY / timeScale, (MOST_PER_SUBSTEP * substeps) / timestep);
  const origin = thing.kind === "body" && inBodyAxes(subtract(thing.position, thing.centerOfMass), thing.orientation);
  const spring = world.addSpring({
    name: GRAB_SPRING,
    a: id,
    anchorA: origin ? subtract(anchor, origin) : [0, 0, 0],
    anchorB: point,
    stiffness: thing.mass * frequency ** 2,
    damping: 2 * DAMPING_RATIO * thing.mass * frequency,
    dampingMode: "full",
    restLength: 0,
  });
  stage.setColor(spring, "transparent");
}

/** @param {import("../core/lab.js").Lab} lab */
export function grab(lab) {
  const { camera, session, stage } = lab;
  /** @type {{ id: number, anchor: Vec3, goal: Vec3 } | undefined} */
  let held;

  const release = () => {
    held = undefined;
    const spring = session.world.find(GRAB_SPRING);
    if (spring === undefined) return;
    session.world.remove(spring);
    stage.setColor(spring);
  };

  /** @param {number} id */
  const isFree = (id) => {
    const thing = session.world.get(id);
    return "fixed" in thing && !thing.fixed;
  };

  /** @param {number} id */
  const poseOf = (id) => {
    const [x, y, z, ...orientation] = stage.painter.pose(session.world, id, session.fraction) ?? [];
    return { center: /** @type {Vec3} */ ([x, y, z]), orientation };
  };

  /** @param {number} by */
  const selectNext = (by) => {
    const ids = stage.painter.freeIds(session.world);
    const index = ids.indexOf(session.selection ?? 0);
    const id = ids.at(index < 0 ? Math.min(by, 0) : (index + by) % ids.length);
    session.select(id);
    if (id) lab.announce(t("stage.selected", { name: session.world.get(id).name ?? t("stage.object", { id }) }));
  };

  /** @param {[number, number]} direction */
  const pushSelected = ([right, up]) => {
    const thing = session.selection === undefined ? undefined : session.world.get(session.selection);
    if (!thing || !("mass" in thing) || session.view.grab === false) return false;
    const speed = PUSH_SPEED / camera.zoom / session.world.settings().timeScale;
    session.world.applyImpulse(thing.id, scale(add(scale(camera.right, right), camera.up, up), thing.mass * speed));
    session.changed();
    session.play();
    return true;
  };

  lab.input.add({
    priority: 20,
    hover: (_, hit) => (hit && isFree(hit.id) ? (session.view.grab === false ? "pointer" : "grab") : undefined),
    press({ at, event }, hit) {
      if (!hit || event.button !== 0 || !isFree(hit.id)) return undefined;
      const { id } = hit;
      const { center, orientation } = poseOf(id);
      const isBody = session.world.get(id).kind === "body";
      // From the side, a pull on the near face would twist the body out of the plane that is shown.
      const point = !isBody ? center : camera.framing.mode === "side" ? camera.unproject(at, center) : hit.point;
      const anchor = inBodyAxes(subtract(point, center), orientation);
      if (session.view.grab === false) return { up: () => session.select(id) };
      return {
        cursor: "grabbing",
        move({ at, dragged }) {
          if (!dragged || !session.has(id)) return;
          const goal = camera.unproject(at, point);
          if (session.world.find(GRAB_SPRING) === undefined) attach(lab, id, anchor, goal);
          else session.world.set(GRAB_SPRING, { anchorB: goal });
          if (!held) session.play();
          held = { id, anchor, goal };
        },
        up({ dragged }) {
          release();
          if (dragged) session.changed();
          else session.select(id);
        },
        cancel: release,
      };
    },
    key({ key, code, ctrlKey, metaKey, altKey }) {
      // Many keyboards need Ctrl and Alt together for a bracket.
      if (metaKey || (ctrlKey && !altKey)) return false;
      if (Object.hasOwn(PUSHES, code)) return !altKey && pushSelected(PUSHES[code]);
      if (key === "]" || key === "[") selectNext(key === "]" ? 1 : -1);
      else if (key === "Escape" && session.selection !== undefined) session.select(undefined);
      else return false;
      return true;
    },
  });
  session.on("restore", release);

  stage.addOverlay("over", (pen) => {
    if (!held || !session.has(held.id)) return;
    const { center, orientation } = poseOf(held.id);
    const inverse = [-orientation[0], -orientation[1], -orientation[2], orientation[3]];
    const arm = inBodyAxes(held.anchor, inverse);
    const from = pen.project(add(center, arm));
    pen.line([from, pen.project(held.goal)], { color: "applied", width: 2 });
    pen.circle(from, 4, { color: "applied" });
  });
}
