// Copies a caller's values onto a tape of bytes, which `../input.rs` reads. A call from wasm for each value would
// cost several times as much.
//
// Reading may run a getter or a proxy's trap. What that throws goes on the tape, in the place of the value.

/** The first byte of each entry. A number has 8 bytes after it; a text, a 4-byte length and its UTF-8. */
const [NUMBER, TEXT, LIST, OBJECT, END, NULL, FALSE, TRUE, FOREIGN, FAULT] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/** A long list of plain numbers: the length of its rows or zero, their count in all, and 8 bytes for each. */
const PACKED = 10;

/** As in `scene/packed.rs`: the keys of such lists, the count beyond which one is long, and how many cost one value. */
const [PACKED_KEYS, LONG, NUMBERS_PER_VALUE] = [["points", "triangles", "heights"], 1 << 16, 32];

/** The characters of a string that cost as much as one value. */
const CHARACTERS_PER_VALUE = 16;

/** Up to this many characters, a loop is quicker than the encoder. */
const SHORT_TEXT = 32;

/** The bytes of a new tape, which hold any usual argument. One that had to grow is not kept for reuse. */
const TAPE_BYTES = 1 << 15;

const encoder = new TextEncoder();

/** The built-in class of a value. Unlike `instanceof`, it holds across frames. @param {unknown} value */
const classOf = (value) => Object.prototype.toString.call(value).slice("[object ".length, -1);

/** The length of an array or a typed array, or −1 for anything else. @param {unknown} value */
function listLength(value) {
  if (!Array.isArray(value) && !ArrayBuffer.isView(value)) return -1;
  const { length } = /** @type {unknown[]} */ (value);
  return Number.isInteger(length) ? length : -1;
}

/**
 * An object's own keys. A vector or a quaternion may have its components as getters of its class, as in three.js and
 * Babylon.js, and then those are its keys.
 * @param {Record<string, unknown>} value
 */
function keysOf(value) {
  if (!("x" in value) || Object.hasOwn(value, "x")) return Object.keys(value);
  return ["x", "y", "z", "w"];
}

/** @param {unknown} thrown */
function describe(thrown) {
  try {
    return `reading it threw ${String(thrown).slice(0, 1000)}`;
  } catch {
    return "reading it threw";
  }
}

class Tape {
  bytes = new Uint8Array(TAPE_BYTES);
  view = new DataView(this.bytes.buffer);
  at = 0;
  /** The most values and levels in one object. They also end a cycle, or a small object that unfolds into a huge one. */
  mostValues = 0;
  mostLevels = 0;
  spent = 0;
  /** Why the copy stopped, if it was for a limit. */
  limit = "";

  /** Starts an entry, with room for `size` bytes after its tag. @type {(tag: number, size: number) => void} */
  begin(tag, size) {
    if (this.at + size >= this.bytes.length) this.grow(2 * (this.at + size));
    this.bytes[this.at++] = tag;
  }

  /** @param {number} length */
  grow(length) {
    const bytes = new Uint8Array(length);
    bytes.set(this.bytes);
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer);
  }

  /** @param {number} number */
  number(number) {
    this.begin(NUMBER, 8);
    this.view.setFloat64(this.at, number, true);
    this.at += 8;
  }

  /** @type {(tag: number, text: string) => void} */
  text(tag, text) {
    this.begin(tag, 4 + 3 * text.length);
    const { bytes } = this;
    const start = this.at + 4;
    let length = 0;
    for (const end = text.length > SHORT_TEXT ? 0 : text.length; length < end; length++) {
      const code = text.charCodeAt(length);
      if (code > 127) break;
      bytes[start + length] = code;
    }
    if (length < text.length) length = encoder.encodeInto(text, bytes.subarray(start)).written;
    this.view.setUint32(this.at, length, true);
    this.at = start + length;
  }

  /** @param {number} values */
  spend(values) {
    this.spent += values;
    if (this.spent > this.mostValues) this.stop(`more than ${this.mostValues} values in one object`);
  }

  /** @param {string} limit */
  stop(limit) {
    this.limit = limit;
    throw new RangeError(limit);
  }

  /** Copies a value that lies inside `depth` lists and objects. @type {(value: unknown, depth: number) => void} */
  copy(value, depth) {
    if (typeof value === "number") this.number(value);
    else if (typeof value === "string") {
      this.spend(Math.floor(value.length / CHARACTERS_PER_VALUE));
      this.text(TEXT, value);
    } else if (typeof value === "boolean") this.begin(value ? TRUE : FALSE, 0);
    else if (value === null) this.begin(NULL, 0);
    else if (typeof value === "object") {
      if (depth >= this.mostLevels) this.stop(`nested more than ${this.mostLevels} deep; does it contain itself?`);
      const length = listLength(value);
      if (length < 0) this.object(/** @type {Record<string, unknown>} */ (value), depth);
      else this.list(/** @type {unknown[]} */ (value), length, depth);
    } else if (value === undefined) this.text(FOREIGN, "undefined");
    else this.text(FOREIGN, typeof value === "function" ? "a function" : "a BigInt or a symbol");
  }

  /** @type {(items: unknown[], length: number, depth: number) => void} */
  list(items, length, depth) {
    this.spend(length);
    this.begin(LIST, 0);
    for (let index = 0; index < length; index++) this.copy(items[index], depth + 1);
    this.begin(END, 0);
  }

  /**
   * Copies a long list of numbers, of rows of them or of `{ x, y, z }` in one piece, and says whether it was one.
   * An entry that does not fit goes as NaN, which the reader refuses by its path.
   * @param {any} items
   */
  packed(items) {
    const length = listLength(items);
    const first = length > 0 ? items[0] : undefined;
    const isNamed = typeof first?.x === "number";
    const width = isNamed ? 3 : Math.max(listLength(first), 0);
    const count = length * (width || 1);
    if (count <= LONG || !(isNamed || typeof (width ? first[0] : first) === "number")) return false;
    this.spend(Math.floor(count / NUMBERS_PER_VALUE));
    const numbers = new Float64Array(count);
    const number = (/** @type {unknown} */ item) => (typeof item === "number" ? item : Number.NaN);
    if (ArrayBuffer.isView(items)) numbers.set(/** @type {Float64Array} */ (items));
    else if (width === 0) for (let index = 0; index < length; index++) numbers[index] = number(items[index]);
    for (let index = 0; width > 0 && index < length; index++) {
      const item = items[index];
      const row = isNamed ? [item?.x, item?.y, item?.z] : item;
      const fits = listLength(row) === width;
      for (let at = 0; at < width; at++) numbers[index * width + at] = fits ? number(row[at]) : Number.NaN;
    }
    this.begin(PACKED, 8 + numbers.byteLength);
    this.view.setUint32(this.at, width, true);
    this.view.setUint32(this.at + 4, count, true);
    this.bytes.set(new Uint8Array(numbers.buffer), this.at + 8);
    this.at += 8 + numbers.byteLength;
    return true;
  }

  /**
   * @param {Record<string, unknown>} value
   * @param {number} depth
   * @param {(key: string, member: unknown) => unknown} [replace] Gives what to copy for each member.
   */
  object(value, depth, replace) {
    const { at: start, spent } = this;
    this.begin(OBJECT, 0);
    for (const key of keysOf(value)) {
      const before = this.at;
      this.spend(1 + Math.floor(key.length / CHARACTERS_PER_VALUE));
      this.text(TEXT, key);
      const member = replace ? replace(key, value[key]) : value[key];
      if (member === undefined) this.at = before;
      else if (!(PACKED_KEYS.includes(key) && this.packed(member))) this.copy(member, depth + 1);
    }
    if (this.spent === spent && classOf(value) !== "Object") {
      this.at = start;
      this.text(FOREIGN, "a promise, map, date or the like");
    } else this.begin(END, 0);
  }
}

/** @type {Tape | undefined} Absent while it is in use, since a getter may call back in. */
let spare;

/** @type {(values: number, levels: number, write: (tape: Tape) => void) => Uint8Array} */
function record(values, levels, write) {
  const tape = spare ?? new Tape();
  spare = undefined;
  [tape.at, tape.spent, tape.limit, tape.mostValues, tape.mostLevels] = [0, 0, "", values, levels];
  try {
    write(tape);
  } catch (thrown) {
    tape.text(FAULT, tape.limit || describe(thrown));
  }
  if (tape.bytes.length === TAPE_BYTES) spare = tape;
  return tape.bytes.subarray(0, tape.at);
}

/** @type {(value: unknown, values: number, levels: number) => Uint8Array} */
export const copyValue = (value, values, levels) => record(values, levels, (tape) => tape.copy(value, 0));

/** A scene object. Its lists of things stay here, and are copied a thing at a time. */
export class SceneLists {
  /** @type {unknown[][]} */
  lists = [];

  /** @param {string} keys The lists' keys, with commas between. @param {number} values @param {number} levels */
  constructor(keys, values, levels) {
    this.keys = keys.split(",");
    this.values = values;
    this.levels = levels;
  }

  /** Copies a scene with `[length]` in the place of each list. @param {unknown} scene */
  open(scene) {
    return record(this.values, this.levels, (tape) => {
      if (typeof scene !== "object" || scene === null || listLength(scene) >= 0) return tape.copy(scene, 0);
      tape.object(/** @type {Record<string, unknown>} */ (scene), 0, (key, member) => {
        const length = this.keys.includes(key) ? listLength(member) : -1;
        if (length < 0) return member;
        this.lists[this.keys.indexOf(key)] = /** @type {unknown[]} */ (member);
        return [length];
      });
    });
  }

  /** The id that a thing states, or NaN. @type {(kind: number, index: number) => number} */
  id(kind, index) {
    try {
      const { id } = /** @type {{ id?: unknown }} */ (this.lists[kind][index]);
      return typeof id === "number" || typeof id === "string" ? Number(id) : Number.NaN;
    } catch {
      return Number.NaN;
    }
  }

  /** Copies one thing, and then the number of its values. @type {(kind: number, index: number) => Uint8Array} */
  thing(kind, index) {
    return record(this.values, this.levels, (tape) => {
      tape.copy(this.lists[kind][index], 2);
      tape.number(tape.spent);
    });
  }
}

/** A `Uint8Array` or an `ArrayBuffer` as a plain array of our own, or `undefined`. @param {unknown} value */
export function bytesOf(value) {
  try {
    const isBytes = ["Uint8Array", "ArrayBuffer"].includes(classOf(value));
    return isBytes ? new Uint8Array(/** @type {ArrayBuffer} */ (value)) : undefined;
  } catch {
    return undefined;
  }
}

/** The length of a typed array for ids, or else for floats, or −1. @type {(array: unknown, ids: boolean) => number} */
export function roomIn(array, ids) {
  try {
    return (ids ? ["Uint32Array"] : ["Float64Array", "Float32Array"]).includes(classOf(array)) ? listLength(array) : -1;
  } catch {
    return -1;
  }
}

/** Returns what went wrong, if anything did. @type {(array: Float64Array, numbers: Float64Array, at: number) => string} */
export function copyInto(array, numbers, at) {
  try {
    array.set(numbers, at);
    return "";
  } catch (thrown) {
    return describe(thrown);
  }
}
