// The JavaScript side of `../queries.rs`. A game casts thousands of rays in a frame, so a usual one skips the tape.
//
// Nothing here throws: a caller's getter or filter may, and no exception may pass through Rust's frames.

/** What `readRay` found, as in `../queries.rs`. */
const [UNUSUAL, PLAIN, FILTERED] = [0, 1, 2];

/** The three numbers of a list or of an object's components. @type {(vector: any, out: Float64Array, at: number) => boolean} */
function readVector(vector, out, at) {
  const isList = Array.isArray(vector) || ArrayBuffer.isView(vector);
  if (isList ? /** @type {unknown[]} */ (vector).length !== 3 : vector.w !== undefined) return false;
  const { x, y, z } = isList
    ? { x: /** @type {any} */ (vector)[0], y: /** @type {any} */ (vector)[1], z: /** @type {any} */ (vector)[2] }
    : vector;
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
  return typeof x === "number" && typeof y === "number" && typeof z === "number";
}

/** Whether a filter does nothing but leave out one id. @param {any} filter */
function excludesOneId(filter) {
  for (const key in filter) if (key !== "exclude") return false;
  return Number.isInteger(filter.exclude) && filter.exclude > 0 && filter.exclude < 2 ** 31;
}

/**
 * Writes a ray's origin, direction, maxDistance and solid, and the one id that it excludes or else 0. Anything unusual is
 * left to the general reader, which words the errors.
 * @param {any} query
 * @param {Float64Array} out A view of wasm memory. A getter that calls the engine may grow that, which empties the view.
 */
export function readRay(query, out) {
  try {
    for (const key in query) {
      if (key !== "origin" && key !== "direction" && key !== "maxDistance" && key !== "filter" && key !== "solid") {
        return UNUSUAL;
      }
    }
    const { origin, direction, maxDistance = Number.POSITIVE_INFINITY, solid = true, filter } = query;
    if (typeof maxDistance !== "number" || typeof solid !== "boolean") return UNUSUAL;
    const isPlain = filter === undefined || filter === null || excludesOneId(filter);
    out[6] = maxDistance;
    out[7] = solid ? 1 : 0;
    out[8] = (isPlain && filter?.exclude) || 0;
    if (!readVector(origin, out, 0) || !readVector(direction, out, 3) || out.length === 0) return UNUSUAL;
    return isPlain ? PLAIN : FILTERED;
  } catch {
    return UNUSUAL;
  }
}

/** A query's filter. One that cannot be read is given as the query, for the general reader to refuse. @param {any} query */
export function filterOf(query) {
  try {
    return query.filter;
  } catch {
    return query;
  }
}

/** Asks a caller's filter about an id. What it throws comes back in a list. @type {(test: Function, id: number) => boolean | [unknown]} */
export function ask(test, id) {
  try {
    return Boolean(test(id));
  } catch (thrown) {
    return [thrown];
  }
}

/** @type {(id: number, distance: number, ...numbers: number[]) => object} */
export const newHit = (id, distance, x, y, z, nx, ny, nz) => ({ id, point: [x, y, z], normal: [nx, ny, nz], distance });
