// Draws shapes as SVG. Each shape is one path, however many points it has, or a group of texts.
/** @import {Look, Shape} from "./types.js" */

import { svg } from "./elements.js";
import { upTo } from "./numbers.js";

const STROKES = ["line", "dashed", "dotted"];

/**
 * Return the corners of a polygon around (0, 0), whose distances from it cycle through `radii`.
 * @param {number} corners @param {number[]} radii
 */
function polygon(corners, radii, turn = 0) {
  return upTo(corners - 1).map((corner) => {
    const angle = (2 * Math.PI * (corner + turn)) / corners;
    const radius = radii[corner % radii.length];
    return [radius * Math.sin(angle), -radius * Math.cos(angle)];
  });
}

/** @type {Record<string, number[][]>} */
const CORNERS = {
  triangle: polygon(3, [1.2]),
  square: polygon(4, [1.3], 0.5),
  diamond: polygon(4, [1.2]),
  star: polygon(10, [1.2, 0.5]),
};

/** Create the styled SVG element of a shape, still without any points. @param {Look} look */
export function pathFor({ kind, colour, size, opacity, name }) {
  const tag = kind === "text" ? "g" : "path";
  const path = svg(tag, { class: `course-${kind}`, opacity, "data-shape": name });
  if (STROKES.includes(kind)) path.style.strokeWidth = `${size}`;
  path.style.color = `var(--course-${colour})`;
  return path;
}

/**
 * Return the path data (SVG's `d` attribute) that draws a shape at these pixels.
 * @param {Look} look @param {(number[] | null)[]} pixels null leaves a gap in a line
 */
export function outline({ kind, size }, pixels) {
  const r = size / 2;
  const pieces = pixels.map((pixel, index) => {
    if (!pixel) return "";
    const [x, y] = pixel.map((value) => Math.round(100 * value) / 100);
    if (kind === "dot")
      return `M${x - r},${y}a${r},${r} 0 1 0 ${size},0a${r},${r} 0 1 0 ${-size},0`;
    if (kind in CORNERS) return `M${CORNERS[kind].map(([a, b]) => [x + r * a, y + r * b])}Z`;
    return `${pixels[index - 1] ? "L" : "M"}${x},${y}`;
  });
  return pieces.join("");
}

/**
 * Create the text elements of a shape of the kind "text", each centred on its pixel.
 * @param {Shape} shape @param {(number[] | null)[]} pixels
 */
export function lettering({ size, texts = [] }, pixels) {
  return pixels.flatMap((pixel, at) =>
    pixel ? [svg("text", { x: pixel[0], y: pixel[1], "font-size": size }, texts[at])] : [],
  );
}

/** Create a small sample of the shape, for the legend. @param {Look} look */
export function sample(look) {
  const path = pathFor({ ...look, name: "", opacity: Math.max(look.opacity, 0.3) });
  const other = look.kind === "area" ? "M0,1H20V11H0" : outline({ ...look, size: 9 }, [[10, 6]]);
  path.setAttribute("d", STROKES.includes(look.kind) ? "M0,6H20" : other);
  return svg("svg", { width: 20, height: 12, "aria-hidden": "true" }, path);
}
