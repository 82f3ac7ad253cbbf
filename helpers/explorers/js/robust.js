// Fits a line under Huber's loss, as scenes/robust.py does. A huge `cap` gives least squares.
/** @import {Behaviour} from "./types.js" */

import { clamp, digits, dot, exact, sum } from "./numbers.js";

/**
 * Return the behaviour of `outlier_explorer`. This is the version with Huber's loss. `old`
 * describes the data and the line without the extra point.
 * @param {{x: number[], y: number[], ends: number[], slope: number, intercept: number, cap: number,
 *   threshold: number, rounds: number}} old
 * @returns {Behaviour}
 */
export function robust(old) {
  const { cap, threshold } = old;
  return {
    frame({ x, y }) {
      const [xs, ys] = [
        [...old.x, x],
        [...old.y, y],
      ];
      let [slope, intercept, errors] = [0, 0, xs.map(() => 0)];
      for (let round = 0, moved = true; moved && round < old.rounds; round++) {
        const weights = errors.map((error) => cap / Math.max(Math.abs(error), cap));
        const [xMean, yMean] = [xs, ys].map((values) => dot(weights, values) / sum(weights));
        const levers = xs.map((value, row) => weights[row] * (value - xMean));
        const centred = xs.map((value) => value - xMean);
        slope = dot(levers, ys) / dot(levers, centred);
        intercept = yMean - slope * xMean;
        const before = errors;
        errors = xs.map((value, row) => intercept + slope * value - ys[row]);
        moved = errors.some((error, row) => Math.abs(error - before[row]) > 1e-10 * threshold);
      }
      const pulls = errors.map((error) => clamp(error, -cap, cap));
      const [error, pull] = [errors[old.x.length], pulls[old.x.length]];
      const miss = Math.abs(old.intercept + old.slope * x - y); // from the dashed line
      let headline = Math.abs(error) > cap ? "capped" : "free";
      if (Math.abs(error) < miss / 4) headline = "captured";
      if (miss <= threshold) headline = "near";
      const short = (/** @type {number} */ value) =>
        digits(Math.abs(value) < 1e-9 * threshold ? 0 : value, 3);
      return {
        shapes: {
          line: { x: old.ends, y: old.ends.map((at) => intercept + slope * at) },
          point: { x: [x], y: [y] },
          others: { x: errors.slice(0, -1), y: pulls.slice(0, -1) },
          yours: { x: [error], y: [pull] },
        },
        verdict: [headline, "pull", "slope"],
        numbers: {
          x: exact(x),
          y: exact(y),
          error: short(error),
          pull: short(pull),
          before: digits(old.slope, 3),
          after: digits(slope, 3),
        },
      };
    },
    drags: {
      point: (before, from, to) => ({ x: before.x + to.x - from.x, y: before.y + to.y - from.y }),
    },
  };
}
