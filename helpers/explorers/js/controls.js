// One row of controls: a name, a slider, and a box for typing the exact value.
/** @import {Control, Ruler, Slider} from "./types.js" */

import { html } from "./elements.js";
import { notchOf, shareOf, valueAt } from "./notches.js";
import { exact, fill, parse } from "./numbers.js";

/** The elements of one control. It keeps the slider and the text box at the same value. */
export class Row {
  /**
   * @param {Control} control @param {Slider} slider @param {Record<string, string>} words
   * @param {() => void} onChange
   */
  constructor(control, slider, words, onChange) {
    this.control = control;
    this.slider = slider;
    this.words = words;
    this.onChange = onChange;
    this.value = slider.typed ?? control.value;
    this.isBeingEdited = false;
    this.box = html("input", { type: "text", "aria-label": control.label, autocomplete: "off" });
    this.problem = html("div", { class: "course-problem", role: "alert" });
    this.ruler = html("div", { class: "course-ruler", "aria-hidden": "true" });
    this.element = html(
      "div",
      { class: "course-row", "data-key": control.key },
      html("span", { class: "course-name", "aria-hidden": "true" }, control.label),
      html("div", { class: "course-track" }, slider.track, this.ruler),
      this.box,
      this.problem,
    );

    slider.handle.setAttribute("aria-label", control.label);
    slider.track.addEventListener("pointerup", () => slider.handle.focus({ preventScroll: true }));
    slider.onMove(() => this.followSlider());
    this.box.addEventListener("change", () => this.followBox());
    this.box.addEventListener("focus", () => this.box.select());
    this.box.addEventListener("input", () => {
      this.isBeingEdited = true;
    });
    // A click selects the whole value, so that typing replaces it, unless it is half typed.
    this.box.addEventListener("mousedown", (event) => {
      if (this.isBeingEdited && this.box.matches(":focus")) return;
      event.preventDefault(); // or the click would place a caret, and undo the selection
      this.box.focus();
      this.box.select();
    });
    this.box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.stopPropagation(); // or Shift+Enter would run the cell again, and lose the value
      this.followBox();
      this.box.select(); // ready for the next value
    });
    this.followSlider();
  }

  /**
   * Set the value, show it in the slider and the box, and call `onChange`.
   * @param {number} value
   */
  set(value) {
    this.value = value;
    const notch = notchOf(this.control, value);
    this.slider.typed = value === valueAt(this.control, notch) ? null : value;
    this.slider.moveTo(notch);
    this.slider.handle.setAttribute("aria-valuetext", exact(value));
    this.box.value = exact(value);
    this.box.removeAttribute("aria-invalid");
    this.problem.textContent = "";
    this.onChange();
  }

  /**
   * Set the value of the nearest notch. Dragging uses this, as it is no more exact than a notch.
   * @param {number} value
   */
  setNear(value) {
    this.set(valueAt(this.control, notchOf(this.control, value)));
  }

  /** Take the value from the slider's position. */
  followSlider() {
    // A typed value lies between notches, and holds until the handle leaves the nearest one.
    const notch = this.slider.notch();
    const stays = notch === notchOf(this.control, this.value);
    this.set(stays ? this.value : valueAt(this.control, notch));
  }

  /** Take the value from the text box, or show why it is not allowed. */
  followBox() {
    this.isBeingEdited = false;
    const { low, high, whole } = this.control;
    const value = parse(this.box.value);
    if (value >= low && value <= high && (!whole || Number.isInteger(value))) {
      this.set(value);
      return;
    }
    const range = { low: exact(low), high: exact(high), value: exact(this.value) };
    this.problem.textContent = fill(this.words[whole ? "type_whole" : "type_number"], range);
    this.box.setAttribute("aria-invalid", "true");
  }

  /**
   * Draw the stable range of learning rates, inside the slider's own box so that the two line up.
   * @param {Ruler} ruler
   */
  drawRuler({ limit, label, key, ticks }) {
    /** @param {number} value */
    const along = (value) => `${100 * shareOf(this.control, value)}%`;
    const zones = ["smooth", "overshoots", "diverges"];
    const bands = html("div", { class: "course-bands" });
    [limit / 2, limit, this.control.high].forEach((end, index) => {
      bands.prepend(html("i", { class: `course-${zones[index]}`, style: `width: ${along(end)}` }));
    });
    bands.append(html("b", { class: "course-limit", style: `left: ${along(limit)}` }));
    const labels = ticks.map(([at, text]) => html("span", { style: `left: ${along(at)}` }, text));
    const names = zones.map((zone, index) =>
      html("span", {}, html("i", { class: `course-${zone}` }), key[index]),
    );
    this.ruler.replaceChildren(
      bands,
      html("div", { class: "course-ticks" }, ...labels),
      html("div", { class: "course-key" }, html("b", {}, label), ...names),
    );
  }
}
