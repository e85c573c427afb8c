import { add, scale } from "../../core/vector.js";

/** @import { Vec3 } from "../../core/vector.js" */

/**
 * The eigenvalues of a symmetric tensor, smallest first, with their axes. By Jacobi's method: each rotation clears one
 * term off the diagonal.
 * @param {readonly (readonly number[])[]} tensor
 * @returns {{ moment: number, axis: Vec3 }[]}
 */
export function principalAxes(tensor) {
  const rows = tensor.map((row) => /** @type {Vec3} */ ([...row]));
  const axes = [0, 1, 2].map((i) => /** @type {Vec3} */ ([0, 1, 2].map((j) => Number(i === j))));
  for (let pass = 0; pass < 24; pass++) {
    const [i, j] = [pass % 3, (pass + 1) % 3];
    if (rows[i][j] === 0) continue;
    const angle = Math.atan((2 * rows[i][j]) / (rows[i][i] - rows[j][j])) / 2;
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    for (const m of [rows, axes]) [m[i], m[j]] = [add(scale(m[i], c), m[j], s), add(scale(m[j], c), m[i], -s)];
    for (const row of rows) [row[i], row[j]] = [c * row[i] + s * row[j], c * row[j] - s * row[i]];
  }
  return axes.map((axis, i) => ({ moment: rows[i][i], axis })).sort((a, b) => a.moment - b.moment);
}
