// One reading, taken at every step of the run and of the run before it.

/** The most samples in a run: five minutes of 60 steps a second. Beyond that, the oldest tenth is forgotten. */
const MOST_SAMPLES = 18_000;

/** @template Value */
export class Track {
  /** @type {{ time: number, value: Value }[]} In order. After a rewind, some are ahead of the present. */
  samples = [];
  /** @type {{ time: number, value: Value }[] | undefined} */
  #previous;
  /** Rises whenever the samples change. */
  revision = 0;
  #kit;
  #read;

  /**
   * @param {import("../kit/kit.js").Kit} kit
   * @param {(world: import("../../core/session.js").World) => Value} read It may be given a world of the past.
   */
  constructor(kit, read) {
    const { session, history } = kit;
    this.#kit = kit;
    this.#read = read;
    kit.own(
      session.on("step", () => this.#sample()),
      session.on("change", () => session.world.time >= history.end && this.#sample()),
      session.on("load", ({ isReset }) => {
        if (!isReset) this.#previous = [];
        else if (this.samples.length > 1) this.#previous = this.samples;
        this.samples = [];
        this.#sample();
      }),
      history.on("cut", () => {
        this.samples.length = this.indexAt(session.world.time) + 1;
        this.#sample();
      }),
    );
    this.reread();
  }

  /** The samples of the run before the last reset. */
  get previous() {
    this.#previous ??= this.#kit.history.reread(this.#kit.history.previous, this.#read);
    return this.#previous;
  }

  /** Takes the samples again, for when what is read has changed. */
  reread() {
    const { history } = this.#kit;
    this.samples = history.reread(history.stretches, this.#read).slice(-MOST_SAMPLES);
    this.#previous = undefined;
    this.revision++;
    if (this.#kit.session.world.time >= history.end) this.#sample();
  }

  /**
   * The index of the last sample at or before a time, or −1.
   * @param {number} time
   * @param {{ time: number }[]} samples
   */
  indexAt(time, samples = this.samples) {
    let [low, high] = [-1, samples.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (samples[middle].time <= time) low = middle;
      else high = middle;
    }
    return low;
  }

  #sample() {
    const { world } = this.#kit.session;
    const { samples } = this;
    if (samples.at(-1)?.time === world.time) samples.pop();
    if (samples.push({ time: world.time, value: this.#read(world) }) > MOST_SAMPLES)
      samples.splice(0, MOST_SAMPLES / 10);
    this.revision++;
  }
}
