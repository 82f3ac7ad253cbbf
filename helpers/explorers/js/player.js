// Buttons that play one control, or move it a step at a time.
/** @import {Row} from "./controls.js" */

import { button, html } from "./elements.js";
import { clamp } from "./numbers.js";

const MILLISECONDS_A_STEP = 200;

/**
 * Create the buttons that play, pause, step and rewind a row's control.
 * @param {Row} row @param {Record<string, string>} words
 */
export function player(row, words) {
  const { low, high } = row.control;
  let timer = 0;

  function pause() {
    clearInterval(timer);
    timer = 0;
    toggle.textContent = words.play;
  }

  function play() {
    if (row.value === high) row.set(low);
    toggle.textContent = words.pause;
    timer = setInterval(() => {
      // Running the cell again takes this explorer off the page.
      if (toggle.isConnected) row.set(Math.min(row.value + 1, high));
      if (!toggle.isConnected || row.value === high) pause();
    }, MILLISECONDS_A_STEP);
  }

  /** @param {number} value */
  function goTo(value) {
    pause();
    row.set(clamp(value, low, high));
  }

  const toggle = button(words.play, () => (timer ? pause() : play()));
  toggle.className = "course-play";
  row.element.addEventListener("pointerdown", pause);
  row.element.addEventListener("keydown", pause);
  return html(
    "div",
    { class: "course-buttons" },
    toggle,
    button(words.back, () => goTo(row.value - 1)),
    button(words.forward, () => goTo(row.value + 1)),
    button(words.rewind, () => goTo(low)),
  );
}
