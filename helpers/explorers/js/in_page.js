// The explorer on a plain web page, with the browser's own sliders.
/** @import {Control, Scene, Slider} from "./types.js" */

import { html } from "./elements.js";
import { explorer } from "./mount.js";
import { notchOf } from "./notches.js";

/** Put the explorer in place of whatever the element holds. @param {Element} element @param {Scene} scene */
export function mount(element, scene) {
  element.replaceChildren(explorer(scene, scene.controls.map(rangeInput)));
}

/**
 * Mount the explorer once the element is visible, so that the hidden copy under a live widget costs
 * nothing.
 * @param {Element} element @param {Scene} scene
 */
export function mountWhenShown(element, scene) {
  const watcher = new ResizeObserver(([{ contentRect }]) => {
    if (contentRect.width === 0) return;
    watcher.disconnect();
    requestAnimationFrame(() => {
      // Slides can repeat an explorer, and then each copy's script comes here for every copy.
      if (!element.querySelector(".course-explorer")) mount(element, scene);
    });
  });
  watcher.observe(element);
}

/**
 * Create a range input for the control, and wrap it as a Slider.
 * @param {Control} control @returns {Slider}
 */
function rangeInput(control) {
  const value = notchOf(control, control.value);
  const input = html("input", { type: "range", min: 0, max: control.notches, value });
  return {
    track: input,
    handle: input,
    notch: () => input.valueAsNumber,
    moveTo(notch) {
      input.valueAsNumber = notch;
    },
    onMove: (listener) => input.addEventListener("input", listener),
  };
}
