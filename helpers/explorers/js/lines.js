// A straight line: set by hand, or moved by descent.
/** @import {Behaviour, Drag, Values} from "./types.js" */

import { digits } from "./numbers.js";

/**
 * Return the behaviour of `line_fitter`. The line has a `slope`, and a `height` at x = pivot.
 * @param {{x: number[], y: number[], ends: number[], grips: number[], pivot: number, xMean: number,
 *   yMean: number, xVariance: number, bestSlope: number, floor: number, goal: number,
 *   close: number, exact: boolean, barStart: number}} facts
 * @returns {Behaviour}
 */
export function handFit(facts) {
  const { x, y, ends, grips, pivot, floor } = facts;
  /** Return the line that the controls describe, as a function of x. @param {Values} values */
  const lineOf = (values) => (/** @type {number} */ at) =>
    values.height + values.slope * (at - pivot);

  /**
   * Return a drag in which the grip at x = `moved` follows the pointer, and the line turns about
   * the grip at x = `held`.
   * @param {number} moved @param {number} held @returns {Drag}
   */
  const turn = (moved, held) => (before, from, to) => {
    const slope = before.slope + (to.y - from.y) / (moved - held);
    return { slope, height: lineOf(before)(held) + slope * (pivot - held) };
  };

  return {
    frame(values) {
      const line = lineOf(values);
      // Any line's MSE is the floor, plus what its height and its slope are off by.
      const lift = line(facts.xMean) - facts.yMean;
      const mse = floor + lift ** 2 + facts.xVariance * (values.slope - facts.bestSlope) ** 2;
      const arrived = facts.exact ? "exact" : "best";
      return {
        shapes: {
          line: { x: ends, y: ends.map(line) },
          left: { x: [grips[0]], y: [line(grips[0])] },
          right: { x: [grips[1]], y: [line(grips[1])] },
          residuals: {
            x: x.flatMap((at) => [at, at, null]),
            y: x.flatMap((at, row) => [y[row], line(at), null]),
          },
          bar: { x: [facts.barStart, Math.max(mse, facts.barStart)], y: [1, 1] },
        },
        verdict: [mse <= facts.goal ? arrived : mse <= facts.close ? "close" : "far", "score"],
        numbers: {
          slope: digits(values.slope, 6),
          intercept: digits(line(0), 7),
          mse: digits(mse, 4),
          floor: digits(floor, 4),
        },
      };
    },
    drags: {
      line: (before, from, to) => ({
        height: before.height + to.y - from.y - before.slope * (to.x - from.x),
      }),
      left: turn(grips[0], grips[1]),
      right: turn(grips[1], grips[0]),
    },
  };
}

/**
 * Return the behaviour of `descent_stepper`. Python has computed every step, so this only looks
 * them up.
 * @param {{ends: number[], intercepts: number[], slopes: number[], errors: number[],
 *   floor: number}} facts
 * @returns {Behaviour}
 */
export function stepper({ ends, intercepts, slopes, errors, floor }) {
  return {
    frame: ({ step }) => ({
      shapes: {
        line: { x: ends, y: ends.map((at) => intercepts[step] + slopes[step] * at) },
        path: { x: intercepts.slice(0, step + 1), y: slopes.slice(0, step + 1) },
        here: { x: [intercepts[step]], y: [slopes[step]] },
      },
      verdict: ["step", "score"],
      numbers: {
        step: `${step}`,
        intercept: digits(intercepts[step], 3),
        slope: digits(slopes[step], 3),
        mse: digits(errors[step], 4),
        floor: digits(floor, 4),
      },
    }),
  };
}
