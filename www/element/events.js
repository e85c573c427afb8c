// The DOM events by which a widget tells its host what it is doing.

/** @import { KinelabEventMap } from "../package/element-types.js" */

/** @type {(keyof KinelabEventMap)[]} */
export const EVENT_NAMES = [
  "kinelab-ready",
  "kinelab-play",
  "kinelab-pause",
  "kinelab-reset",
  "kinelab-step",
  "kinelab-error",
];

/**
 * @template {keyof KinelabEventMap} Name
 * @param {HTMLElement} element
 * @param {Name} name
 * @param {KinelabEventMap[Name]["detail"]} detail
 */
export function tell(element, name, detail) {
  element.dispatchEvent(new CustomEvent(name, { detail }));
}

/**
 * Says that a lab is ready, and from then on passes on what it does. Listeners run between steps, so one may pause at
 * an impact, or set a force for the next step.
 * @param {import("../core/lab.js").Lab} lab
 */
export function relayEvents({ element, session, signal }) {
  const now = () => ({ time: session.world.time });
  let wasPlaying = false;
  const tellPlayback = () => {
    if (signal.aborted || session.playing === wasPlaying) return;
    wasPlaying = session.playing;
    tell(element, wasPlaying ? "kinelab-play" : "kinelab-pause", now());
  };
  session.on("playback", tellPlayback);
  session.on("load", () => tell(element, "kinelab-reset", now()));
  session.on("step", (events) => tell(element, "kinelab-step", { ...now(), events }));
  tell(element, "kinelab-ready", now());
  tellPlayback();
}
