// Mini-batch descent with momentum. It has no closed form, so the browser takes every step.
/** @import {Bowl} from "./bowl.js" */
/** @import {Seed} from "./random.js" */
/** @import {Behaviour, Values} from "./types.js" */

import { diverges } from "./bowl.js";
import { apart, digits, dot, exact, grouped, median, sum, upTo } from "./numbers.js";
import { permutations } from "./random.js";

/**
 * `table` is the rows of [1, features, target], as 64-bit floats in base 64.
 * @typedef {Bowl & {axes: number[][], table: string, rows: number, passes: number, seed: Seed,
 *   smallestGap: number, divergedGrowth: number, mostMomentum: number}} Facts
 */

/** Return the behaviour of `stochastic_explorer`. @param {Facts} facts @returns {Behaviour} */
export function batches(facts) {
  const letters = atob(facts.table);
  const bytes = new Uint8Array(letters.length).map((_, at) => letters.charCodeAt(at));
  const table = new Float64Array(bytes.buffer);
  const orders = permutations(facts.seed, facts.rows, facts.passes);

  /**
   * Run the descent, and return MSE − floor at the start and after each pass, up to any overflow.
   * @param {Values} values
   */
  function descend({ rate, batch_size, momentum }) {
    const theta = new Float64Array(table.length / facts.rows - 1);
    const velocity = theta.slice();
    const gap = () =>
      sum(
        facts.axes.map(
          (axis, j) => facts.curvatures[j] * (dot(axis, theta) - facts.bottom[j]) ** 2,
        ),
      );
    const gaps = [gap()];
    for (const order of orders) {
      onePass(table, order, theta, velocity, rate, batch_size, momentum);
      const now = gap();
      if (!Number.isFinite(now)) return [...gaps, Number.POSITIVE_INFINITY];
      gaps.push(now);
    }
    return gaps;
  }

  return {
    frame(values) {
      const gaps = descend(values).map((gap) => Math.max(gap, facts.smallestGap));
      const { verdict, numbers } = judge(facts, values, gaps);
      const colour = verdict[0] === "diverged" ? "red" : "blue";
      return { shapes: { run: { x: upTo(gaps.length - 1), y: gaps, colour } }, verdict, numbers };
    },
  };
}

/**
 * Take one pass over the rows, as lesson 5's loop does. For speed, `theta` and `velocity` are
 * changed in place.
 * @param {Float64Array} table @param {Uint32Array} order @param {Float64Array} theta
 * @param {Float64Array} velocity @param {number} rate @param {number} size @param {number} momentum
 */
function onePass(table, order, theta, velocity, rate, size, momentum) {
  const n = theta.length;
  for (let start = 0; start < order.length; start += size) {
    const end = Math.min(start + size, order.length);
    const rateForARow = rate / (end - start);
    for (let at = start; at < end; at++) {
      const row = order[at] * (n + 1);
      let error = -table[row + n];
      for (let j = 0; j < n; j++) error += table[row + j] * theta[j];
      const push = rateForARow * error;
      for (let j = 0; j < n; j++) velocity[j] -= push * table[row + j];
    }
    for (let j = 0; j < n; j++) {
      theta[j] += velocity[j];
      velocity[j] *= momentum; // ready for the next step
    }
  }
}

/**
 * Return the verdict on a run (diverged, noisy, arrived or not yet), and the numbers in it.
 * @param {Facts} facts @param {Values} values @param {number[]} gaps
 */
function judge(facts, { rate, batch_size, momentum }, gaps) {
  const stepsInAPass = Math.ceil(facts.rows / batch_size);
  const last = gaps[gaps.length - 1];
  const late = gaps.slice(Math.floor(gaps.length / 2));
  const enough = Math.ceil(100 * (rate / facts.limit - 1)) / 100;
  const numbers = {
    rate: exact(rate),
    limit: apart((1 + momentum) * facts.limit, rate, 3),
    passes: `${facts.passes}`,
    steps: grouped(facts.passes * stepsInAPass),
    gap: digits(last, 2),
    typical: digits(median(late), 2),
    near: facts.nearness,
  };
  const overTheLimit = diverges(facts, rate, momentum);
  if (stepsInAPass === 1 && overTheLimit) {
    const remedy = enough <= facts.mostMomentum ? "more_momentum" : "lower_rate";
    return { verdict: ["diverged", "over_limit", remedy], numbers };
  }
  const grew = facts.floor + last > facts.divergedGrowth * (facts.floor + gaps[0]);
  if (stepsInAPass > 1 && (overTheLimit || grew)) {
    return { verdict: ["diverged", momentum > 0 ? "too_long_with_momentum" : "too_long"], numbers };
  }
  const result = last > facts.smallestGap ? "gap" : "tiny_gap";
  if (stepsInAPass > 1 && late.some((gap, at) => at > 0 && gap > late[at - 1])) {
    return { verdict: ["noisy", result, "jitters"], numbers };
  }
  return { verdict: [last <= facts.nearGap ? "arrived" : "not_yet", result], numbers };
}
