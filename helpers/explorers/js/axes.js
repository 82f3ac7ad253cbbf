// Scales, ticks and axis labels. Everything is in pixels, so text keeps its size at any width.
/** @import {Axis} from "./types.js" */

import { svg } from "./elements.js";
import { clamp } from "./numbers.js";

const LETTER_WIDTH = 7;
const FAR = 1e5; // pixels; a diverging run must not hand the browser an infinity
const WARPS = {
  linear: (/** @type {number} */ value) => value,
  log: (/** @type {number} */ value) => Math.log10(Math.max(value, Number.MIN_VALUE)),
  // Logarithmic from 1, with a little room for 0.
  count: (/** @type {number} */ value) => (value < 1 ? 0.4 * value : 0.4 + Math.log10(value)),
};

/**
 * Estimate a text's width in pixels. A Chinese character is as wide as two letters.
 * @param {string} text
 */
const widthOf = (text) => text.replace(/\p{Script=Han}/gu, "xx").length * LETTER_WIDTH;

/**
 * Return a function that maps a value on the axis to a pixel between `from` and `to`.
 * @param {Axis} axis @param {number} from @param {number} to
 */
export function scale(axis, from, to) {
  const warp = WARPS[axis.scale];
  const [low, high] = [warp(axis.low), warp(axis.high)];
  return (/** @type {number} */ value) =>
    clamp(from + ((warp(value) - low) / (high - low)) * (to - from), -FAR, FAR);
}

/**
 * Return the pixels that the vertical axis needs for its numbers and its label.
 * @param {Axis} axis
 */
export function marginFor(axis) {
  const widest = Math.max(...axis.ticks.map(([, text]) => widthOf(text)), LETTER_WIDTH);
  return widest + (axis.label ? 28 : 12);
}

/**
 * Return an SVG group with the grid, ticks and labels. The plot's top left corner is at (0, 0).
 * @param {Axis} x @param {Axis} y @param {number} width @param {number} height
 */
export function drawAxes(x, y, width, height) {
  const group = svg("g");
  let taken = Number.NEGATIVE_INFINITY;
  for (const [value, text] of x.ticks) {
    const at = scale(x, 0, width)(value);
    group.append(svg("path", { class: "course-grid", d: `M${at},0V${height + 4}` }));
    const half = widthOf(text) / 2;
    if (at - half < taken || at + half > width + 16) continue; // no room for this number
    taken = at + half + 2;
    group.append(svg("text", { x: at, y: height + 17, "text-anchor": "middle" }, text));
  }
  for (const [value, text] of y.ticks) {
    const at = scale(y, height, 0)(value);
    group.append(svg("path", { class: "course-grid", d: `M-4,${at}H${width}` }));
    group.append(svg("text", { x: -6, y: at + 4, "text-anchor": "end" }, text));
  }
  const upright = `translate(${12 - marginFor(y)},${height / 2}) rotate(-90)`;
  group.append(
    svg("path", { class: "course-spine", d: `M0,0V${height}H${width}` }),
    svg("text", { x: width / 2, y: height + 34, "text-anchor": "middle" }, x.label),
    svg("text", { transform: upright, "text-anchor": "middle" }, y.label),
  );
  return group;
}
