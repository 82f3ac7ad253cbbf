// Scales, ticks and axis labels. Everything is in pixels, so text keeps its size at any width.
/** @import {Axis} from "./types.js" */

import { html, svg } from "./elements.js";
import { clamp } from "./numbers.js";

const TICK = 4; // pixels, like the next two
const GAP = 2;
const LEAST_RIGHT_MARGIN = 16;
const FAR = 1e5; // pixels; a diverging run must not hand the browser an infinity
const WARPS = {
  linear: (/** @type {number} */ value) => value,
  log: (/** @type {number} */ value) => Math.log10(Math.max(value, Number.MIN_VALUE)),
  // Logarithmic from 1, with a little room for 0.
  count: (/** @type {number} */ value) => (value < 1 ? 0.4 * value : 0.4 + Math.log10(value)),
};

/**
 * The size of an element's font, the height of a line of it, and a function that measures a text.
 * @typedef {{size: number, line: number, widthOf: (text: string) => number}} Font
 * @typedef {{top: number, right: number, bottom: number, left: number}} Margins
 */

/**
 * Return the font that an element has now. Each page, theme and system gives it a different one.
 * @param {Element} element @returns {Font}
 */
export function fontOf(element) {
  const { fontStyle, fontWeight, fontSize, fontFamily } = getComputedStyle(element);
  const pen = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
  pen.font = `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`;
  const size = Number.parseFloat(fontSize) || 0; // an element that has left the page has no font
  return { size, line: Math.ceil(1.35 * size), widthOf: (text) => pen.measureText(text).width };
}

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
 * Return the pixels that the axes need on each side of the plot, for their numbers and labels.
 * @param {Axis} x @param {Axis} y @param {Font} font @returns {Margins}
 */
export function marginsFor(x, y, { line, widthOf }) {
  /** @param {Axis["ticks"]} ticks */
  const widest = (ticks) => Math.ceil(Math.max(0, ...ticks.map(([, text]) => widthOf(text))));
  const beside = (y.label ? line + GAP : 0) + GAP + widest(y.ticks) + GAP + TICK;
  return {
    top: Math.ceil(line / 2),
    right: Math.max(LEAST_RIGHT_MARGIN, widest(x.ticks.slice(-1)) / 2 + GAP),
    bottom: TICK + 2 * line + GAP,
    left: Math.max(beside, widest(x.ticks.slice(0, 1)) / 2 + GAP),
  };
}

/**
 * Return an SVG group with the grid, ticks and labels. The plot's top left corner is at (0, 0).
 * @param {Axis} x @param {Axis} y @param {number} width @param {number} height @param {Font} font
 */
export function drawAxes(x, y, width, height, font) {
  const { top, right, bottom, left } = marginsFor(x, y, font);
  const baseline = font.size; // measured from the top of a line
  const group = svg("g");
  let taken = -left;
  for (const [value, text] of x.ticks) {
    const at = scale(x, 0, width)(value);
    group.append(svg("path", { class: "course-grid", d: `M${at},0V${height + TICK}` }));
    const half = font.widthOf(text) / 2;
    if (at - half < taken || at + half > width + right) continue; // no room for this number
    taken = at + half + 2 * GAP;
    group.append(
      svg("text", { x: at, y: height + TICK + baseline, "text-anchor": "middle" }, text),
    );
  }
  for (const [value, text] of y.ticks) {
    const at = scale(y, height, 0)(value);
    const place = { x: -TICK - GAP, y: at + font.size / 3, "text-anchor": "end" };
    group.append(svg("path", { class: "course-grid", d: `M${-TICK},${at}H${width}` }));
    group.append(svg("text", place, text));
  }
  const below = `translate(0,${height + TICK + font.line + baseline})`;
  const upright = `translate(${GAP + baseline - left},${height}) rotate(-90)`;
  group.append(
    svg("path", { class: "course-spine", d: `M0,0V${height}H${width}` }),
    label(x.label, below, width, [left, right], font),
    label(y.label, upright, height, [bottom, top], font),
  );
  return group;
}

/**
 * Return an axis's label, centred on the axis. A label that is too long for that moves into the
 * margins at the axis's ends, and then shrinks.
 * @param {string} text @param {string} transform @param {number} length of the axis
 * @param {[number, number]} margins @param {Font} font
 */
function label(text, transform, length, [before, after], font) {
  const [from, to] = [2 * GAP - before, length + after - 2 * GAP];
  const share = clamp((to - from) / (font.widthOf(text) || 1), 0, 1);
  const half = (share * font.widthOf(text)) / 2;
  const middle = clamp(length / 2, from + half, to - half);
  // Scaled, since a browser may round a font's size, or keep it above a minimum.
  const placed = `${transform} translate(${middle},0) scale(${share})`;
  return svg("text", { transform: placed, "text-anchor": "middle" }, text);
}
