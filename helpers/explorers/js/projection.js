// Three targets as a point in space. Its coordinates are along, across and up from the plane.
/** @import {Behaviour} from "./types.js" */

import { digits, dot, exact } from "./numbers.js";

const DEGREES_PER_UNIT = 12;

/**
 * Return the behaviour of `projection_explorer`.
 * @param {{x: number[], y: number[], directions: number[][], centre: number[], plane: number[][]}} facts
 * @returns {Behaviour}
 */
export function projection({ x, y: start, directions, centre, plane }) {
  return {
    frame({ turn, tilt, last }) {
      const [a, b] = [turn, tilt].map((degrees) => (degrees * Math.PI) / 180);
      const right = [Math.cos(a), -Math.sin(a), 0];
      const upward = [Math.sin(a) * Math.sin(b), Math.cos(a) * Math.sin(b), Math.cos(b)];
      /** Return the screen's x and y of 3-D points. */
      const seen = (/** @type {number[][]} */ ...points) => ({
        x: points.map((point) => dot(point, right) - dot(centre, right)),
        y: points.map((point) => dot(point, upward) - dot(centre, upward)),
      });
      const y = [start[0], start[1], last];
      const [along, across, up] = directions.map((direction) => dot(direction, y));
      const [target, fit, mean] = [
        [along, across, up],
        [along, across, 0],
        [along, 0, 0],
      ];
      const predictions = x.map(
        (_, row) => along * directions[0][row] + across * directions[1][row],
      );
      const view = tilt >= 88 ? "above" : "between";
      const short = (/** @type {number} */ value) => digits(Number(value.toFixed(9)), 3);
      return {
        shapes: {
          plane: seen(...plane),
          rim: seen(...plane, plane[0]),
          rays: seen(target, [0, 0, 0], mean),
          total: seen(mean, target),
          explained: seen(mean, fit),
          residual: seen(fit, target),
          mean: seen(mean),
          fit: seen(fit),
          target: seen(target),
          level: { x, y: directions[0].map((part) => along * part) },
          strokes: {
            x: x.flatMap((at) => [at, at, null]),
            y: y.flatMap((value, row) => [value, predictions[row], null]),
          },
          line: { x, y: predictions },
          predictions: { x, y: predictions },
          points: { x, y },
        },
        verdict: [tilt <= 2 ? "edge" : view, "squares", "last"],
        numbers: {
          turn: exact(turn),
          tilt: exact(tilt),
          tss: short(across ** 2 + up ** 2),
          rss: short(up ** 2),
          explained: short(across ** 2),
          r2: short(across ** 2 / (across ** 2 + up ** 2)),
          last: short(predictions[2]),
        },
      };
    },
    drags: {
      plane: (before, from, to) => ({
        turn: before.turn + DEGREES_PER_UNIT * (to.x - from.x),
        tilt: before.tilt - DEGREES_PER_UNIT * (to.y - from.y),
      }),
    },
  };
}
