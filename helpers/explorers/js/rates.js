// The learning-rate explorer: the MSE, its gap to the floor, the path, and a verdict on the run.
/** @import {Bowl} from "./bowl.js" */
/** @import {Behaviour} from "./types.js" */

import { diverges, gapAt, shareLeft, stepsToArrive } from "./bowl.js";
import { apart, digits, exact, grouped, percent, upTo } from "./numbers.js";

const JOINED_STEPS = 40; // a line through more steps than this is a smear, so later ones are dots
const LASTING_SWING = 0.8; // a run oscillates if each swing keeps this share of the one before
const PATIENCE = 100; // an unfinished run crawls if it needs more steps than this in all

/**
 * Return the behaviour of `learning_rate_explorer`. `start` is the starting distance from the
 * minimum, along the flattest axis and the most curved one.
 * @param {Bowl & {start: number[], smallestGap: number}} bowl
 * @returns {Behaviour}
 */
export function rates(bowl) {
  const curvatures = [bowl.curvatures[bowl.curvatures.length - 1], bowl.curvatures[0]];

  /**
   * Return the positions at these steps, ending with the first that is far out of view.
   * @param {number} rate @param {number[]} steps
   */
  function path(rate, steps) {
    const shares = steps.map((step) => curvatures.map((c) => shareLeft(rate * c, step)));
    const gone = shares.findIndex((pair) => pair.some((share) => Math.abs(share) > 2));
    const kept = gone < 0 ? shares : shares.slice(0, gone + 1);
    return kept.map((pair) => pair.map((share, axis) => share * bowl.start[axis] || 0));
  }

  return {
    frame({ rate, steps }) {
      // On a log axis, a hundred well-spread steps draw the same curve as all of them.
      const shown = [0, ...new Set(upTo(99).map((at) => Math.round(steps ** (at / 99))))];
      const gaps = shown.map((step) => gapAt(bowl, rate, step));
      const stride = 1 + 2 * Math.floor(steps / 300); // odd, to fall on both sides of the valley
      const dotted = upTo(steps).filter((k) => k <= JOINED_STEPS || (steps - k) % stride === 0);
      const places = path(rate, dotted);
      const colour = diverges(bowl, rate) ? "red" : "blue";
      /** @param {number[][]} points */
      const shape = (points) => ({
        x: points.map((p) => p[0]),
        y: points.map((p) => p[1]),
        colour,
      });
      return {
        shapes: {
          mse: { x: shown, y: gaps.map((gap) => bowl.floor + gap), colour },
          gap: { x: shown, y: gaps.map((gap) => Math.max(gap, bowl.smallestGap)), colour },
          zigzag: shape(places.slice(0, JOINED_STEPS + 1)),
          places: shape(places),
          end: shape(places.slice(-1)),
        },
        ...judge(bowl, rate, steps),
      };
    },
  };
}

/**
 * Return the verdict on a run (diverged, oscillating, converging or crawling), and the numbers in
 * it.
 * @param {Bowl} bowl @param {number} rate @param {number} steps
 */
function judge(bowl, rate, steps) {
  if (bowl.bottom.every((distance) => distance === 0)) {
    return { verdict: ["converging", "nowhere_to_go"], numbers: {} };
  }
  const mse = bowl.floor + gapAt(bowl, rate, steps);
  const ratio = rate / bowl.limit;
  const swing = 2 * ratio - 1;
  const needed = stepsToArrive(bowl, rate);
  const numbers = {
    rate: exact(rate),
    share: percent(ratio),
    times: ratio < 1000 ? digits(ratio, 3) : grouped(Math.round(ratio)),
    growth: apart(swing, 1, 4),
    kept: percent(swing),
    steps: `${steps}`,
    mse: digits(mse, 4),
    near: bowl.nearness,
    needed: needed < 1e6 ? grouped(needed) : digits(needed, 2),
  };
  const where = ratio > 2 ? "times_limit" : ratio < 0.001 ? "tiny_share" : "share_of_limit";
  if (diverges(bowl, rate)) {
    return { verdict: ["diverged", where, "growing", mse < 1e300 ? "mse" : "overflow"], numbers };
  }
  const outlook = needed < 1e6 ? "would_arrive" : Number.isFinite(needed) ? "far_off" : "never";
  const result = ["mse", needed <= steps ? "arrived" : outlook];
  if (swing >= LASTING_SWING) {
    return { verdict: ["oscillating", where, "shrinking", ...result], numbers };
  }
  const headline = needed <= Math.max(steps, PATIENCE) ? "converging" : "crawling";
  return { verdict: [headline, where, ...result], numbers };
}
