// How one extra point changes a least-squares line. The sums are updated, so no refit is needed.
/** @import {Behaviour} from "./types.js" */

import { apart, digits, exact } from "./numbers.js";

/**
 * Return the behaviour of `outlier_explorer`. `old` describes the data without the extra point:
 * `spread` is Σ(x − x̄)², and `noise` is the residual standard deviation s.
 * @param {{x: number[], y: number[], ends: number[], rows: number, xMean: number, yMean: number,
 *   spread: number, slope: number, rss: number, noise: number}} old
 * @returns {Behaviour}
 */
export function outlier(old) {
  const m = old.rows + 1;
  return {
    frame({ x, y }) {
      const dx = x - old.xMean;
      const miss = y - old.yMean - old.slope * dx; // from the dashed line
      const xMean = old.xMean + dx / m;
      const yMean = old.yMean + (y - old.yMean) / m;
      const spread = old.spread + (dx ** 2 * old.rows) / m;
      const slope = old.slope + (dx * miss * old.rows) / m / spread;
      const line = (/** @type {number} */ at) => yMean + slope * (at - xMean);
      const leverage = (/** @type {number} */ at) => 1 / m + (at - xMean) ** 2 / spread;
      const s = Math.sqrt((old.rss + miss ** 2 * (1 - leverage(x))) / (m - 2));

      /**
       * Return the standardised residual of the point (at, height).
       * @param {number} at @param {number} height
       */
      function standardised(at, height) {
        const free = 1 - leverage(at);
        return free > 1e-10 && s > 0 ? (height - line(at)) / (s * Math.sqrt(free)) : 0;
      }

      // Judged by the old line: a point that drags the new one along hides its own residual.
      const side = Math.abs(miss) > 2 * old.noise ? "off" : "near";
      const place = leverage(x) > (3 * 2) / m ? "high" : "low";
      const [before, after] = [apart(old.slope, slope, 3), apart(slope, old.slope, 3)];
      // Nobody can drag a point to the exact height, so within 1% counts.
      const scale = Math.max(Math.abs(old.slope), old.noise / Math.sqrt(old.spread));
      const isAlone = place === "high" && Math.abs(slope - old.slope) <= 0.01 * scale;
      const effect = before === after ? "same_slope" : "new_slope";
      return {
        shapes: {
          line: { x: old.ends, y: old.ends.map(line) },
          point: { x: [x], y: [y] },
          others: {
            x: old.x.map(leverage),
            y: old.x.map((at, row) => standardised(at, old.y[row])),
          },
          yours: { x: [leverage(x)], y: [standardised(x, y)] },
        },
        verdict: [isAlone ? "alone" : `${place}_${side}`, "leverage", effect],
        numbers: { x: exact(x), y: exact(y), leverage: digits(leverage(x), 2), before, after },
      };
    },
    drags: {
      point: (before, from, to) => ({ x: before.x + to.x - from.x, y: before.y + to.y - from.y }),
    },
  };
}
