// Puts an explorer together: rows of controls, a verdict (the sentences that say what the student
// is seeing), and plots. Start reading the JavaScript here. types.js defines the terms.
/** @import {Behaviour, Scene, Slider, View} from "./types.js" */

import { batches } from "./batches.js";
import { Row } from "./controls.js";
import { button, html } from "./elements.js";
import { intervals } from "./intervals.js";
import { handFit, stepper } from "./lines.js";
import { fill } from "./numbers.js";
import { outlier } from "./outlier.js";
import { Plot } from "./panel.js";
import { player } from "./player.js";
import { polynomial } from "./polynomial.js";
import { projection } from "./projection.js";
import { rates } from "./rates.js";
import { refits } from "./refits.js";
import { robust } from "./robust.js";
import { threshold } from "./threshold.js";

/**
 * For each kind of scene, the function that turns a view's facts into its behaviour.
 * @type {Record<string, (facts: any) => Behaviour>}
 */
export const BEHAVIOURS = {
  batches,
  handFit,
  intervals,
  outlier,
  polynomial,
  projection,
  rates,
  refits,
  robust,
  stepper,
  threshold,
};

/**
 * Build a scene's explorer, and return its root element.
 * @param {Scene} scene @param {Slider[]} sliders one for each of the scene's controls
 */
export function explorer(scene, sliders) {
  const panels = html("div", { class: "course-panels", "data-scene": scene.kind });
  const verdict = html("div", { class: "course-verdict", role: "status" });
  let draw = () => {};
  let waiting = false;

  // However many moves come in before the next frame, only the last is worked out.
  function drawSoon() {
    if (waiting) return;
    waiting = true;
    requestAnimationFrame(() => {
      waiting = false;
      draw();
    });
  }

  const rows = scene.controls.map((c, at) => new Row(c, sliders[at], scene.words, drawSoon));
  const values = () => Object.fromEntries(rows.map((row) => [row.control.key, row.value]));

  /** Switch to a view: build its plots, connect its drags, and draw it. @param {View} view */
  function show(view) {
    const { frame, drags = {} } = BEHAVIOURS[scene.kind](view.facts);
    const plots = view.panels.map((panel) => new Plot(panel));
    for (const [name, drag] of Object.entries(drags)) {
      plots[0].makeDraggable(name, (from) => {
        const before = values();
        return (to) => {
          const after = drag(before, from, to);
          for (const row of rows.filter((row) => row.control.key in after)) {
            row.setNear(after[row.control.key]);
          }
        };
      });
    }
    draw = () => {
      const now = frame(values());
      for (const plot of plots) plot.move(now.shapes);
      const [headline, ...rest] = now.verdict.map((key) => fill(scene.words[key], now.numbers));
      const gap = headline.endsWith("。") ? "" : " "; // a Chinese full stop brings its own
      verdict.replaceChildren(html("b", {}, headline), gap + rest.join(gap));
    };
    panels.replaceChildren(...plots.map((plot) => plot.element));
    if (view.ruler) rows.at(-1)?.drawRuler(view.ruler);
    for (const [at, choice] of choices.entries()) {
      choice.setAttribute("aria-pressed", `${scene.views[at] === view}`);
    }
    drawSoon();
  }

  const choices = scene.views.map((view) => button(view.name, () => show(view)));
  const root = html(
    "div",
    { class: "course-explorer tex2jax_ignore", role: "group", "aria-label": scene.description },
    ...(choices.length > 1 ? [html("div", { class: "course-buttons" }, ...choices)] : []),
    ...rows.filter((row) => row.control.key === scene.plays).map((r) => player(r, scene.words)),
    ...rows.map((row) => row.element),
    verdict, // above the plots, which can fill a small screen
    panels,
  );
  // A control's own keys must not also reach the notebook or the slides around it.
  root.addEventListener("keydown", (event) => {
    const isForThePage = ["Escape", "PageUp", "PageDown"].includes(event.key);
    if (!(isForThePage || event.shiftKey || event.ctrlKey || event.metaKey))
      event.stopPropagation();
  });
  show(scene.views[scene.views.length - 1]);
  return root;
}
