// Samples from y = weight · x₁ + noise, each fitted on x₁ and x₂, with an interval for x₁'s weight.
// Every setting reuses the same random numbers, so the picture changes smoothly.
/** @import {Seed} from "./random.js" */
/** @import {Behaviour} from "./types.js" */

import { digits, dot, median, sum, upTo } from "./numbers.js";
import { randomBits } from "./random.js";

/**
 * Return the residuals of `values` after fitting them on `other`, with no intercept.
 * @param {number[]} values @param {number[]} other
 */
function without(values, other) {
  const slope = dot(values, other) / dot(other, other);
  return values.map((value, row) => value - slope * other[row]);
}

/** Return the values minus their mean. @param {number[]} values */
function centred(values) {
  const mean = sum(values) / values.length;
  return values.map((value) => value - mean);
}

/**
 * Return the behaviour of `interval_explorer`. `multipliers` are the 97.5% quantiles of Student's
 * t, by degrees of freedom.
 * @param {{seed: Seed, weight: number, mostSamples: number, mostRows: number,
 *   multipliers: number[]}} facts
 * @returns {Behaviour}
 */
export function intervals({ seed, weight, mostSamples, mostRows, multipliers }) {
  const bits = randomBits(seed);
  const uniform = () => (bits() + 0.5) / 2 ** 32;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  const draws = upTo(mostSamples - 1).map(() =>
    upTo(mostRows - 1).map(() => [normal(), normal(), normal()]),
  );

  return {
    frame({ samples, noise, rows, correlation }) {
      const fits = draws.slice(0, samples).map((draw, index) => {
        const used = draw.slice(0, rows);
        const x1 = used.map(([u]) => u);
        const x2 = used.map(([u, v]) => correlation * u + Math.sqrt(1 - correlation ** 2) * v);
        const y = used.map(([u, , e]) => weight * u + noise * e);
        // Only the part of x₁ that x₂ cannot predict tells us about its weight (lesson 7).
        const [own, rest] = [x1, y].map((column) => without(centred(column), centred(x2)));
        const residuals = without(rest, own);
        const error = Math.sqrt(dot(residuals, residuals) / (rows - 3) / dot(own, own));
        const [estimate, reach] = [dot(rest, own) / dot(own, own), multipliers[rows - 3] * error];
        return { number: index + 1, x1, x2, y, estimate, reach };
      });
      const hits = fits.filter((fit) => Math.abs(fit.estimate - weight) <= fit.reach);
      const misses = fits.filter((fit) => !hits.includes(fit));
      /** @param {typeof fits} chosen */
      const strokes = (chosen) => ({
        x: chosen.flatMap(({ number }) => [number, number, null]),
        y: chosen.flatMap(({ estimate, reach }) => [estimate - reach, estimate + reach, null]),
      });
      const latest = fits[samples - 1];
      return {
        shapes: {
          target: { x: latest.x1, y: latest.y },
          features: { x: latest.x1, y: latest.x2 },
          hits: strokes(hits),
          misses: strokes(misses),
          missed: { x: misses.map((fit) => fit.number), y: misses.map((fit) => fit.estimate) },
        },
        verdict: ["caught", "width", "significant"],
        numbers: {
          samples: `${samples}`,
          caught: `${hits.length}`,
          reach: digits(median(fits.map((fit) => fit.reach)), 2),
          significant: `${fits.filter((fit) => Math.abs(fit.estimate) > fit.reach).length}`,
        },
      };
    },
  };
}
