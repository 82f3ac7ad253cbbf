// Turns probabilities into classes at a decision threshold, and counts the four kinds of result.
/** @import {Behaviour, Drag, Points} from "./types.js" */

import { exact, percent } from "./numbers.js";

/**
 * Return the behaviour of `threshold_explorer`. `negatives` and `positives` are the probabilities
 * of all the rows of class 0 and of class 1. `drawn` has the rows that are shown as points, and
 * `cells` has the places of the confusion matrix's four counts.
 * @param {{negatives: number[], positives: number[], cells: Points,
 *   drawn: {x: number[], y: number[], classes: number[]},
 *   box: {right: number, bottom: number, top: number}}} facts
 * @returns {Behaviour}
 */
export function threshold({ negatives, positives, cells, drawn, box }) {
  const { right, bottom, top } = box;
  /** @type {Drag} */
  const drag = (before, from, to) => ({ threshold: before.threshold + to.x - from.x });
  return {
    frame({ threshold: at }) {
      const isPositive = (/** @type {number} */ probability) => probability >= at;
      const falseAlarms = negatives.filter(isPositive).length;
      const found = positives.filter(isPositive).length;
      const counts = [negatives.length - falseAlarms, falseAlarms, positives.length - found, found];
      const predicted = found + falseAlarms;
      const precision = predicted > 0 ? found / predicted : null;
      const recall = found / positives.length;
      const accuracy = (counts[0] + found) / (negatives.length + positives.length);

      const isCorrect = drawn.x.map((x, row) => isPositive(x) === (drawn.classes[row] === 1));
      /** Return the points whose prediction is correct, or else the others. @param {boolean} wanted */
      const points = (wanted) => ({
        x: drawn.x.filter((_, row) => isCorrect[row] === wanted),
        y: drawn.y.filter((_, row) => isCorrect[row] === wanted),
      });
      const opening =
        precision === null ? ["no_precision", "none_predicted"] : ["both", "predicted"];
      return {
        shapes: {
          side: { x: [at, right, right, at], y: [bottom, bottom, top, top] },
          correct: points(true),
          wrong: points(false),
          line: { x: [at, at], y: [bottom, top] },
          handle: { x: [at], y: [(bottom + top) / 2] },
          counts: { ...cells, texts: counts.map(String) },
          guide: { x: [at, at], y: [1 - right, right] },
          precision: { x: [at], y: [precision] },
          recall: { x: [at], y: [recall] },
        },
        verdict: [...opening, "found", "accuracy"],
        numbers: {
          threshold: exact(at),
          precision: precision === null ? "" : percent(precision),
          recall: percent(recall),
          accuracy: percent(accuracy),
          found: `${found}`,
          predicted: `${predicted}`,
          positives: `${positives.length}`,
        },
      };
    },
    drags: { line: drag, handle: drag },
  };
}
