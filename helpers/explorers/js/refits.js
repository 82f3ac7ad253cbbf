// Fifty ridge polynomials, as lesson 6 fits them. Rows with the same x are handled together.
/** @import {Behaviour} from "./types.js" */

import { digits, dot, sum, upTo } from "./numbers.js";
import { permutations } from "./random.js";

/**
 * Fit one sample at each degree from 0 to `highest`, and return each curve's predictions at the
 * `levels`, which are the distinct values of x.
 * @param {number[]} levels @param {number[]} counts @param {number[]} sums of y, at each level
 * @param {number} highest @param {number} penalty
 */
function curvesOf(levels, counts, sums, highest, penalty) {
  const m = sum(counts);
  const standardised = (/** @type {number[]} */ values) => {
    const mean = dot(values, counts) / m;
    const centred = values.map((value) => value - mean);
    const squares = centred.map((value) => value ** 2);
    const deviation = Math.sqrt(dot(squares, counts) / m) || 1;
    return centred.map((value) => value / deviation);
  };
  // The penalty acts as one more row for each weight. Each power is made perpendicular to the
  // lower ones, so that a degree only adds a term to the curve before it.
  const [z, curves] = [standardised(levels), [levels.map(() => sum(sums) / m)]];
  const worth = [...counts, ...Array(highest).fill(penalty)];
  const lower = /** @type {{unit: number[], weighted: number[]}[]} */ ([]);
  for (let degree = 1; degree <= highest; degree++) {
    const own = upTo(highest - 1).map((at) => Number(at === degree - 1));
    let column = [...standardised(z.map((value) => value ** degree)), ...own];
    for (const { unit, weighted } of lower) {
      const along = dot(column, weighted);
      column = column.map((value, at) => value - along * unit[at]);
    }
    const length = Math.sqrt(sum(column.map((value, at) => worth[at] * value ** 2)));
    const unit = column.map((value) => value / length);
    lower.push({ unit, weighted: unit.map((value, at) => worth[at] * value) });
    const amount = dot(sums, unit) - curves[0][0] * dot(counts, unit);
    curves.push(curves[degree - 1].map((height, at) => height + amount * unit[at]));
  }
  return curves;
}

/**
 * Return the behaviour of `refit_explorer`.
 * @param {{levels: number[], levelOf: number[], y: number[], truth: number[], noise: number,
 *   shares: number[], seed: import("./random.js").Seed, samples: number, top: number,
 *   highest: number, leastPenalty: number}} facts
 * @returns {Behaviour}
 */
export function refits(facts) {
  const { levels, levelOf, y, truth, noise, shares, samples, highest } = facts;
  const [orders, degrees] = [permutations(facts.seed, y.length, samples), upTo(highest)];
  /**
   * Return the mean squared difference between two curves, over all rows.
   * @param {number[]} a @param {number[]} b
   */
  const apart = (a, b) => sum(shares.map((share, at) => share * (a[at] - b[at]) ** 2));
  /**
   * Return the outline of the area between two curves that have a value for each degree.
   * @param {number[]} low @param {number[]} high
   */
  const band = (low, high) => ({
    x: [...degrees, ...[...degrees].reverse()],
    y: [...low, ...[...high].reverse()],
  });
  return {
    frame({ degree, penalty, size }) {
      const bySample = orders.map((order) => {
        const [counts, sums] = [levels.map(() => 0), levels.map(() => 0)];
        for (const row of order.subarray(0, size)) {
          counts[levelOf[row]] += 1;
          sums[levelOf[row]] += y[row];
        }
        return curvesOf(levels, counts, sums, highest, Math.max(penalty, facts.leastPenalty));
      });
      const parts = degrees.map((each) => {
        const curves = bySample.map((sample) => sample[each]);
        const mean = levels.map((_, at) => sum(curves.map((curve) => curve[at])) / samples);
        const from = (/** @type {number[]} */ to) => sum(curves.map((c) => apart(c, to))) / samples;
        const measured = noise + from(truth);
        return { curves, mean, bias: apart(mean, truth), variance: from(mean), measured };
      });
      const { curves, mean, bias, variance, measured } = parts[degree];
      const withBias = parts.map((part) => noise + part.bias);
      const totals = parts.map((part) => noise + part.bias + part.variance);
      const numbers = { noise, bias, variance, total: totals[degree], measured };
      const larger = bias > variance ? "bias" : "variance";
      return {
        shapes: {
          fits: {
            x: curves.flatMap(() => [...levels, null]),
            y: curves.flatMap((c) => [...c, null]),
          },
          mean: { x: levels, y: mean },
          bias: band(
            degrees.map(() => noise),
            withBias,
          ),
          variance: band(withBias, totals),
          cursor: { x: [degree, degree], y: [0, facts.top] },
          measured: { x: degrees, y: parts.map((part) => part.measured) },
        },
        verdict: [bias + variance < 0.05 * noise ? "noise" : larger, "sum", "measured"],
        numbers: Object.fromEntries(Object.entries(numbers).map(([k, v]) => [k, digits(v, 3)])),
      };
    },
  };
}
