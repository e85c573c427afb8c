/**
 * Named events with typed payloads. Unlike with an `EventTarget`, a listener's error reaches whoever emitted, so the
 * lab can show it in place of letting it escape to the host page.
 * @template {Record<string, unknown[]>} Events
 */
export class Emitter {
  /** @type {Map<keyof Events, Set<(...payload: never) => void>>} */
  #listeners = new Map();

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {(...payload: Events[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * @template {keyof Events} Name
   * @param {Name} name
   * @param {Events[Name]} payload
   */
  emit(name, ...payload) {
    for (const listener of this.#listeners.get(name) ?? []) listener(.../** @type {never} */ (payload));
  }
}
