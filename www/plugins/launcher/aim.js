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
 * @property {Vec3[]} arc
 * @property {Vec3 | undefined} apex If it rises.
 * @property {Vec3} landing
 * @property {number} range
 */

const ARC_SEGMENTS = 60;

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
 * @returns {Prediction | undefined} Nothing where gravity is not straight down, or the flight has no length.
 */
export function predict({ session, stage }, aim, clearance) {
  const [gx, gy, gz] = session.world.settings().gravity;
  const { position } = aim;
  const velocity = velocityOf(aim);
  const floors = stage.planes().flatMap(({ point, normal }) => (normal[2] === 1 ? [point[2] + clearance] : []));
  const landingZ = floors.length > 0 ? Math.min(position[2], Math.max(...floors)) : position[2];
  if (gx !== 0 || gy !== 0 || gz >= 0 || (velocity[2] <= 0 && landingZ === position[2])) return undefined;
  const { apexTime, flightTime, landing, range } = session.engine.flight({ position, velocity, g: -gz, landingZ });
  // A parabola is the quadratic Bézier curve whose middle point lies half the flight along the first tangent.
  const middle = add(position, velocity, flightTime / 2);
  /** @param {number} share */
  const at = (share) => mix(mix(position, middle, share), mix(middle, landing, share), share);
  const arc = Array.from({ length: ARC_SEGMENTS + 1 }, (_, index) => at(index / ARC_SEGMENTS));
  return { arc, apex: velocity[2] > 0 ? at(apexTime / flightTime) : undefined, landing, range };
}
