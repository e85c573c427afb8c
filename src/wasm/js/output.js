// Makes the objects that the engine hands out. `../output.rs` describes a value as a list of numbers.

/** The first number of each entry. A text is an address in wasm memory and a length; a constant one never changes. */
const [NUMBER, TEXT, CONSTANT, LIST, OBJECT, FLAG] = [0, 1, 2, 3, 4, 5];

/** A list of plain numbers: its address, their count, the length of its rows or zero, and its serial number. */
const PACKED = 7;

/** @type {Map<number, WeakRef<object>>} The packed lists that have been handed out to be shared, by serial number. */
const shared = new Map();
const forgotten = new FinalizationRegistry((/** @type {number} */ serial) => {
  if (!shared.get(serial)?.deref()) shared.delete(serial);
});

/** @type {(numbers: Float64Array, width: number, finish: (list: unknown[]) => object) => object} */
function unpack(numbers, width, finish) {
  const list = (/** @type {number} */ start, /** @type {number} */ length) => {
    const items = new Array(length);
    for (let index = 0; index < length; index++) items[index] = numbers[start + index];
    return finish(items);
  };
  if (width === 0) return list(0, numbers.length);
  return finish(Array.from({ length: numbers.length / width }, (_, row) => list(row * width, width)));
}

/** @type {(numbers: Float64Array, width: number, serial: number) => object} */
function share(numbers, width, serial) {
  let list = shared.get(serial)?.deref();
  if (!list) {
    list = unpack(numbers, width, Object.freeze);
    shared.set(serial, new WeakRef(list));
    forgotten.register(list, serial);
  }
  return list;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** @type {Map<number, string>} The constant texts that have been decoded, by address. All are ASCII. */
const constants = new Map();

/** Up to this many bytes, a loop is quicker than the decoder. */
const SHORT_TEXT = 12;

let memory = new Uint8Array();

/** @type {(buffer: ArrayBufferLike, start: number, length: number) => string} */
function decode(buffer, start, length) {
  if (memory.buffer !== buffer) memory = new Uint8Array(/** @type {ArrayBuffer} */ (buffer));
  let text = "";
  while (length <= SHORT_TEXT && text.length < length && memory[start + text.length] < 128) {
    text += String.fromCharCode(memory[start + text.length]);
  }
  return text.length === length ? text : decoder.decode(memory.subarray(start, start + length));
}

/** @type {(object: object, key: string, value: unknown, enumerable: boolean) => void} */
function define(object, key, value, enumerable) {
  Object.defineProperty(object, key, { value, enumerable, writable: true, configurable: true });
}

/**
 * It is not enumerable, so that the list still compares and prints as a plain array.
 * @type {(events: unknown[], count: number) => void}
 */
export const setDropped = (events, count) => define(events, "dropped", count, false);

/** @param {Float64Array} entries A view of wasm memory. @param {boolean} shares Whether packed lists are shared. */
export function build(entries, shares) {
  let at = 0;
  /** @returns {unknown} */
  function next() {
    const tag = entries[at++];
    const number = entries[at++];
    if (tag === NUMBER) return number;
    if (tag === FLAG) return number === 1;
    if (tag === TEXT || tag === CONSTANT) {
      const length = entries[at++];
      const known = tag === CONSTANT ? constants.get(number) : undefined;
      if (known?.length === length) return known;
      const text = decode(entries.buffer, number, length);
      if (tag === CONSTANT) constants.set(number, text);
      return text;
    }
    if (tag === LIST) {
      const list = new Array(number);
      for (let index = 0; index < number; index++) list[index] = next();
      return list;
    }
    if (tag === PACKED) {
      const [numbers, width, serial] = [
        new Float64Array(entries.buffer, number, entries[at++]),
        entries[at++],
        entries[at++],
      ];
      return shares ? share(numbers, width, serial) : unpack(numbers, width, (list) => list);
    }
    if (tag !== OBJECT) return null;
    /** @type {Record<string, unknown>} */
    const object = {};
    for (let index = 0; index < number; index++) {
      const key = /** @type {string} */ (next());
      // Assigning this key would replace the prototype.
      if (key === "__proto__") define(object, key, next(), true);
      else object[key] = next();
    }
    return object;
  }
  return next();
}

/** @type {(object: Record<string, unknown>, key: string, value: unknown) => void} */
export function put(object, key, value) {
  object[key] = value;
}

/** @type {(ids: boolean, length: number) => Uint32Array | Float64Array} */
export const newArray = (ids, length) => (ids ? new Uint32Array(length) : new Float64Array(length));

/** @type {(message: string, path: string) => Error} */
export const newError = (message, path) => Object.assign(new Error(message), { path });

/**
 * Puts a class's `release` in the place of its generated `free`, and of `Symbol.dispose` where there is one.
 * @param {object} instance
 */
export function replaceFree(instance) {
  const prototype = Object.getPrototypeOf(instance);
  for (const key of ["free", ...Object.getOwnPropertySymbols(prototype)]) prototype[key] = prototype.release;
  delete prototype.release;
}
