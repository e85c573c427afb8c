/**
 * The complete elliptic integral of the first kind, by Gauss's arithmetic-geometric mean: K(k) = π / 2 M(1, √(1 − k²)).
 * @param {number} k The modulus.
 */
export function ellipticK(k) {
  let [a, b] = [1, Math.sqrt(1 - k * k)];
  // Each pass doubles the digits that are right.
  for (let pass = 0; pass < 12; pass++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return Math.PI / (2 * a);
}

/**
 * Jacobi's cd(u, k) = sn(u + K, k), which is to a wide swing what the cosine is to a narrow one. By the same means,
 * retraced (the descending Landen transformation).
 * @param {number} u
 * @param {number} k
 */
export function ellipticCd(u, k) {
  let [a, b] = [1, Math.sqrt(1 - k * k)];
  const ratios = [];
  for (let pass = 0; pass < 10; pass++) {
    ratios.unshift((a - b) / (a + b));
    [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  }
  const start = 2 ** ratios.length * a * (u + ellipticK(k));
  return Math.sin(ratios.reduce((phase, ratio) => (phase + Math.asin(ratio * Math.sin(phase))) / 2, start));
}
