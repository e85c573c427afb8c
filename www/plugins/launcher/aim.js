// An aim, and what the engine's projectile formulas predict for it.

import { add, dot, mix, scale, subtract } from "../../core/vector.js";

/** @import { Vec2, Vec3 } from "../../core/vector.js" */
/** @import { Lab } from "../../core/lab.js" */

/**
 * Its numbers are rounded to what the page shows, so a student who works from them gets the page's answer.
 * @typedef {object} Aim
 * @property {Vec3} position
 * @property {Vec3} heading A level unit vector.
 * @property {number} speed In m/s.
 * @property {number} degrees Above the heading, from −180 to 180.
 */

/**
 * @typedef {object} Prediction
 * @property {Vec3[]} arc The path of the projectile's centre, up to where it first touches something.
 * @property {Vec3 | undefined} apex If it rises, and gets that far.
 * @property {number} level The z from which heights are measured: its centre's on the floor, or with none, at launch.
 * @property {number} range The level distance to the end of the arc.
 * @property {{ id?: number } | undefined} obstacle What ends the arc before it comes down to that level.
 */

const ARC_SEGMENTS = 60;

/** Seconds. A level throw from the floor can seem to fly for less than this, from rounding. */
const SHORTEST_FLIGHT = 1e-9;

/** The pull, in pixels, that throws about across the view. A narrow canvas asks for less. */
const FULL_PULL = 190;

/**
 * Rounds to the place of the nth significant digit of `typical`.
 * @type {(value: number, typical: number, digits: number) => number}
 */
export const roundLike = (value, typical, digits) => {
  const place = 10 ** (Math.floor(Math.log10(typical)) - digits + 1);
  return Number((Math.round(value / place) * place).toPrecision(15));
};

/** @param {Aim} aim */
export function velocityOf({ heading, speed, degrees }) {
  const angle = (degrees * Math.PI) / 180;
  return add(scale(heading, speed * Math.cos(angle)), [0, 0, 1], speed * Math.sin(angle));
}

/**
 * A speed that suits the view: one that about crosses it.
 * @param {Lab} lab
 */
export function typicalSpeed({ camera, session }) {
  const { gravity, timeScale } = session.world.settings();
  const width = camera.width / camera.zoom;
  return Math.sqrt(Math.hypot(...gravity) * width) || width / (2 * timeScale);
}

/**
 * The nearest place to a point where a projectile is clear of every plane.
 * @param {Lab} lab
 * @param {Vec3} point
 * @param {number} clearance
 */
export function clearOfPlanes({ stage }, point, clearance) {
  return stage
    .planes()
    .reduce(
      (at, { point, normal }) => add(at, normal, Math.max(0, clearance - dot(subtract(at, point), normal))),
      point,
    );
}

/**
 * The aim of a slingshot that was pressed at one screen point and is pulled to another.
 * @param {Lab} lab
 * @param {Vec2} start
 * @param {Vec2} end
 * @param {{ clearance: number, lane: number }} options `lane` is the y of the upright plane that throws go along.
 * @returns {Aim}
 */
export function slingshot(lab, start, end, { clearance, lane }) {
  const { camera } = lab;
  // Throws keep to the lane, where the targets are, until it is seen too nearly edge-on to aim in.
  const inLane = Math.abs(camera.forward[1]) > 0.5;
  const [from, to] = [start, end].map((at) =>
    inLane ? camera.unproject(at, [0, lane, 0], [0, 1, 0]) : camera.unproject(at),
  );
  /** @type {Vec3} */
  const heading = inLane ? [1, 0, 0] : camera.right;
  const pull = subtract(from, to);
  const angle = Math.atan2(inLane ? pull[2] : dot(pull, camera.up), dot(pull, heading));
  const typical = typicalSpeed(lab);
  const fullPull = Math.min(0.36 * camera.width, FULL_PULL);
  const [x, y, z] = from.map((value) => roundLike(value, 2 / camera.zoom, 1));
  return {
    position: clearOfPlanes(lab, [x, inLane ? lane : y, z], clearance),
    heading,
    speed: roundLike((typical * Math.hypot(end[0] - start[0], end[1] - start[1])) / fullPull, typical / 4, 2),
    degrees: Math.round((angle * 180) / Math.PI),
  };
}

/**
 * The flight to the highest level floor, or with none, back to the launch height. It knows of nothing in the way.
 * @param {Lab} lab
 * @param {Aim} aim
 * @param {number} clearance
 * @returns Nothing where gravity is not straight down, or the flight has no length.
 */
export function freeFlight({ session, stage }, aim, clearance) {
  const [gx, gy, gz] = session.world.settings().gravity;
  const { position } = aim;
  const velocity = velocityOf(aim);
  const floors = stage.planes().flatMap(({ point, normal }) => (normal[2] === 1 ? [point[2] + clearance] : []));
  const landingZ = floors.length > 0 ? Math.min(position[2], Math.max(...floors)) : position[2];
  if (gx !== 0 || gy !== 0 || gz >= 0 || (velocity[2] <= 0 && landingZ === position[2])) return undefined;
  const flight = session.engine.flight({ position, velocity, g: -gz, landingZ });
  return flight.flightTime > SHORTEST_FLIGHT ? flight : undefined;
}

/**
 * That flight, as far as the first thing in its way.
 * @param {Lab} lab
 * @param {Aim} aim
 * @param {{ kind: import("./projectiles.js").Kind, radius: number, clearance: number,
 *   obstacles: import("./obstacles.js").Obstacles }} launcher
 * @returns {Prediction | undefined}
 */
export function predict(lab, aim, { kind, radius, clearance, obstacles }) {
  const flight = freeFlight(lab, aim, clearance);
  if (!flight) return undefined;
  const { apexTime, flightTime, landing, range } = flight;
  const [{ position }, velocity] = [aim, velocityOf(aim)];
  // A parabola is the quadratic Bézier curve whose middle point lies half the flight along the first tangent.
  const middle = add(position, velocity, flightTime / 2);
  /** @param {number} share */
  const at = (share) => mix(mix(position, middle, share), mix(middle, landing, share), share);
  /** @param {number} share */
  const arcTo = (share) => Array.from({ length: ARC_SEGMENTS + 1 }, (_, index) => at((share * index) / ARC_SEGMENTS));

  const obstacle = obstacles.first({ kind, radius, at });
  const share = obstacle?.share ?? 1;
  if (share === 0) return undefined;
  const apex = velocity[2] > 0 && apexTime <= share * flightTime ? at(apexTime / flightTime) : undefined;
  return { arc: arcTo(share), apex, level: landing[2], range: range * share, obstacle };
}
