// Ridge regression on powers of x. Python has turned each degree's powers into orthogonal
// directions, along which a penalty only shrinks the weights.
/** @import {Behaviour} from "./types.js" */

import { digits, dot, sum, upTo } from "./numbers.js";

/**
 * @typedef {{A: number[][], y: number[]}} Rows a few rows with the same MSE as all of them
 * @typedef {{weights: number[], strengths: number[], toPowers: number[][], powerMeans: number[],
 *   training: Rows, validation: Rows}} Fit
 */

/**
 * Return the MSE of the weights on the compressed rows.
 * @param {Rows} rows @param {number[]} weights
 */
const mse = ({ A, y }, weights) => sum(A.map((row, at) => (dot(row, weights) - y[at]) ** 2));

/**
 * Return the behaviour of `polynomial_explorer`.
 * @param {{fits: Fit[], grid: number[], z: number[], yMean: number, goodEnough: number,
 *   trainingAtBest: number, errorRange: number[]}} facts
 * @returns {Behaviour}
 */
export function polynomial({ fits, grid, z, yMean, goodEnough, trainingAtBest, errorRange }) {
  const degrees = upTo(fits.length).slice(1);
  return {
    frame({ degree = 1, penalty }) {
      const shrunk = fits.map((fit) =>
        fit.weights.map((weight, j) => (weight * fit.strengths[j]) / (fit.strengths[j] + penalty)),
      );
      /** @param {"training" | "validation"} rows */
      const errors = (rows) => fits.map((fit, at) => mse(fit[rows], shrunk[at]));
      const [training, validation] = [errors("training"), errors("validation")];
      /** @param {number[]} values */
      const plotted = (values) => ({
        x: degrees,
        y: values.map((v) => Math.max(v, errorRange[0])),
      });

      const at = degree - 1;
      const { toPowers, powerMeans } = fits[at];
      const coefficients = toPowers.map((row) => dot(row, shrunk[at]));
      const heights = z.map(
        (value) => yMean + sum(coefficients.map((c, k) => c * (value ** (k + 1) - powerMeans[k]))),
      );
      const fault = training[at] > trainingAtBest ? "underfitting" : "overfitting";
      return {
        shapes: {
          curve: { x: grid, y: heights },
          cursor: { x: [degree, degree], y: errorRange },
          training: plotted(training),
          trainingDots: plotted(training),
          validation: plotted(validation),
          validationDots: plotted(validation),
        },
        verdict: [validation[at] <= goodEnough ? "good" : fault, "errors"],
        numbers: { training: digits(training[at], 4), validation: digits(validation[at], 4) },
      };
    },
  };
}
