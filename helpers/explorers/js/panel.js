// Draws one panel of a scene.
/** @import {Shape, Panel, Point, Points} from "./types.js" */

import { drawAxes, fontOf, marginsFor, scale } from "./axes.js";
import { html, svg } from "./elements.js";
import { clamp } from "./numbers.js";
import { lettering, outline, pathFor, sample } from "./shapes.js";

const BARE_MARGINS = { top: 8, right: 16, bottom: 0, left: 0 };

/**
 * The SVG plot of a panel. It redraws all shapes when its size changes, and the named shapes
 * whenever a control moves.
 */
export class Plot {
  /** @param {Panel} panel */
  constructor(panel) {
    this.panel = panel;
    // With no ticks it is a drawing, whose angles must be true.
    this.isBare = panel.x.ticks.length + panel.y.ticks.length === 0;
    this.width = this.height = 1;
    this.margins = BARE_MARGINS;
    /** @type {Record<string, Points>} */
    this.moved = {};
    this.paths = panel.shapes.map(pathFor);
    /** Wide, invisible copies of the shapes that can be dragged. @type {Map<string, SVGPathElement>} */
    this.grips = new Map();
    this.axes = svg("g");
    this.inside = svg("svg", { style: "overflow: hidden" }, ...this.paths);
    this.origin = svg("g", { "aria-hidden": "true" }, this.axes, this.inside);
    this.picture = svg("svg", { role: "img", "aria-label": panel.title }, this.origin);
    const key = panel.shapes
      .filter((shape) => shape.label)
      .map((shape) => html("span", {}, sample(shape), shape.label));
    this.element = html(
      "div",
      { class: this.isBare ? "course-panel course-bare" : "course-panel" },
      html("div", { class: "course-title", "aria-hidden": "true" }, panel.title),
      html("div", { class: "course-canvas" }, this.picture),
      html("div", { class: "course-key" }, ...key),
    );
    new ResizeObserver(([{ contentRect }]) => this.resize(contentRect)).observe(
      /** @type {Element} */ (this.picture.parentElement),
    );
  }

  /**
   * Fit the plot to a new size in pixels, and redraw the axes and all shapes.
   * @param {{width: number, height: number}} size
   */
  resize({ width, height }) {
    const { x, y } = this.panel;
    const font = fontOf(this.picture);
    this.margins = this.isBare ? BARE_MARGINS : marginsFor(x, y, font);
    const { top, right, bottom, left } = this.margins;
    this.width = Math.max(1, width - left - right);
    this.height = Math.max(1, height - top - bottom);
    this.origin.setAttribute("transform", `translate(${left},${top})`);
    this.inside.setAttribute("width", `${this.width}`);
    this.inside.setAttribute("height", `${this.height}`);
    if (!this.isBare) this.axes.replaceChildren(drawAxes(x, y, this.width, this.height, font));
    for (const index of this.panel.shapes.keys()) this.draw(index);
  }

  /** Redraw the named shapes at their new points. @param {Record<string, Points>} moved */
  move(moved) {
    this.moved = moved;
    for (const [index, shape] of this.panel.shapes.entries()) if (shape.name) this.draw(index);
  }

  /** Draw the panel's shape with this index, at its latest points. @param {number} index */
  draw(index) {
    const still = this.panel.shapes[index];
    /** @type {Shape} */
    const shape = { ...still, ...this.moved[still.name] };
    const spare = this.isBare ? (this.width - this.height) / 2 : 0;
    const across = scale(this.panel.x, spare, this.width - spare);
    const up = scale(this.panel.y, this.height, 0);
    const pixels = shape.x.map((x, at) => {
      const y = shape.y[at];
      return x === null || y === null ? null : [across(x), up(y)];
    });
    if (shape.kind === "text") {
      this.paths[index].replaceChildren(...lettering(shape, pixels));
      return;
    }
    const pathData = outline(shape, pixels);
    this.paths[index].setAttribute("d", pathData);
    this.paths[index].style.color = `var(--course-${shape.colour})`;
    this.grips.get(shape.name)?.setAttribute("d", pathData);
  }

  /**
   * Let a shape be dragged by mouse, pen or finger.
   * @param {string} name @param {(from: Point) => (to: Point) => void} onGrab
   */
  makeDraggable(name, onGrab) {
    const grip = svg("path", { class: "course-grip", "data-grip": name });
    this.grips.set(name, grip);
    this.inside.append(grip);
    /** @type {((to: Point) => void) | null} */
    let follow = null;
    grip.addEventListener("pointerdown", (event) => {
      grip.setPointerCapture(event.pointerId);
      follow = onGrab(this.pointAt(event));
    });
    grip.addEventListener("pointermove", (event) => follow?.(this.pointAt(event)));
    grip.addEventListener("lostpointercapture", () => {
      follow = null;
    });
    // A finger on the grip must not scroll the page. Anywhere else, it still does.
    grip.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
  }

  /**
   * Return the pointer's position in data units. Both axes must be linear.
   * @param {PointerEvent} event
   */
  pointAt({ clientX, clientY }) {
    // A slide is scaled to its window, and WebKit's getScreenCTM() leaves that scaling out.
    const onScreen = this.picture.getBoundingClientRect();
    const { top, right, left } = this.margins;
    const zoom = onScreen.width / (left + this.width + right);
    const pixel = {
      x: (clientX - onScreen.left) / zoom - left,
      y: (clientY - onScreen.top) / zoom - top,
    };
    const { x, y } = this.panel;
    return {
      x: x.low + clamp(pixel.x / this.width, 0, 1) * (x.high - x.low),
      y: y.high - clamp(pixel.y / this.height, 0, 1) * (y.high - y.low),
    };
  }
}
