// Batch gradient descent in closed form. After k steps, the distance to the minimum along
// eigenvector j is (1 − αλⱼ)ᵏ of what it was. helpers/numerics/surface.py is the same in Python.

import { clamp, sum } from "./numbers.js";

/**
 * @typedef {object} Bowl
 * @property {number[]} curvatures the eigenvalues λ, largest first
 * @property {number[]} bottom the best θ, along the eigenvectors
 * @property {number} floor
 * @property {number} limit
 * @property {number} nearGap the gap that counts as having arrived
 * @property {string} nearness that gap, as the verdict names it
 */

/** Return log |1 − αλ|, kept finite, and accurate when αλ is tiny. @param {number} pull αλ */
const logFactor = (pull) => clamp(Math.log1p(pull > 1 ? pull - 2 : -pull), -1000, 1000);

/**
 * Return (1 − αλ)ᵏ, the fraction of the distance to the minimum that is left after k steps.
 * @param {number} pull αλ @param {number} step
 */
export function shareLeft(pull, step) {
  return (pull > 1 && step % 2 === 1 ? -1 : 1) * Math.exp(step * logFactor(pull));
}

/**
 * Return MSE − floor after this many steps.
 * @param {Bowl} bowl @param {number} rate @param {number} step
 */
export function gapAt({ curvatures, bottom }, rate, step) {
  const logGaps = curvatures.map(
    (curvature, j) =>
      Math.log(curvature) +
      2 * Math.log(Math.abs(bottom[j])) +
      2 * step * logFactor(rate * curvature),
  );
  return sum(logGaps.map(Math.exp));
}

/**
 * Return whether descent diverges at this rate. Exactly at the limit, a run oscillates for ever
 * without growing, and rounding must not turn that into divergence.
 * @param {Bowl} bowl @param {number} rate
 */
export function diverges({ curvatures, bottom }, rate, momentum = 0) {
  return curvatures.some((c, j) => bottom[j] !== 0 && rate > ((1 + momentum) * (2 + 1e-12)) / c);
}

/**
 * Return the first step whose gap is at most `nearGap`, or infinity. The gap only falls, so
 * bisection finds it.
 * @param {Bowl} bowl @param {number} rate
 */
export function stepsToArrive(bowl, rate) {
  const arrived = (/** @type {number} */ step) => gapAt(bowl, rate, step) <= bowl.nearGap;
  let [low, high] = [-1, 2 ** 62];
  if (!arrived(high)) return Number.POSITIVE_INFINITY;
  while (high - low > Math.max(1, 1e-12 * high)) {
    const middle = Math.floor((low + high) / 2);
    if (arrived(middle)) high = middle;
    else low = middle;
  }
  return high;
}
