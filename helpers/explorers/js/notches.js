// Converts between a control's value and its slider's notches, the numbered positions where the
// slider can stop.
/** @import {Control} from "./types.js" */

import { clamp } from "./numbers.js";

/**
 * Return how far along the slider a value lies, from 0 to 1.
 * @param {Control} control @param {number} value
 */
export function shareOf({ low, high, logarithmic }, value) {
  if (logarithmic) return Math.log(value / low) / Math.log(high / low);
  return (value - low) / (high - low);
}

/**
 * Return the number of the notch that is nearest to a value.
 * @param {Control} control @param {number} value
 */
export function notchOf(control, value) {
  if (control.options.length > 0) {
    const distances = control.options.map((option) => Math.abs(option - value));
    return distances.indexOf(Math.min(...distances));
  }
  return Math.round(clamp(shareOf(control, value), 0, 1) * control.notches);
}

/**
 * Return a notch's value. It is rounded, so that the number shown is exactly the number used.
 * @param {Control} control @param {number} notch
 */
export function valueAt({ low, high, notches, logarithmic, options }, notch) {
  if (options.length > 0) return options[notch];
  if (logarithmic) return Number((low * (high / low) ** (notch / notches)).toPrecision(3));
  const step = Number(((high - low) / notches).toPrecision(1));
  return Number(((Math.round(low / step) + notch) * step).toPrecision(15));
}
