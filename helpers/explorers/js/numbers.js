// Formats and parses numbers, and has a few small functions of arithmetic.

/** Format a number without rounding, with a true minus sign. @param {number} value */
export function exact(value) {
  const text = Math.abs(value) >= 1e12 ? value.toExponential() : String(value);
  return text.replaceAll("-", "−");
}

/**
 * Format a number, rounded to this many significant digits.
 * @param {number} value @param {number} significant
 */
export function digits(value, significant) {
  const rounded = Number(value.toPrecision(significant));
  return Math.abs(value) >= 1e7 ? rounded.toExponential().replaceAll("-", "−") : exact(rounded);
}

/**
 * Format a rounded number, with extra digits if it would otherwise seem to equal `other`, or to lie
 * on the wrong side of it.
 * @param {number} value @param {number} other @param {number} significant
 */
export function apart(value, other, significant) {
  /** @param {number} count */
  const looksEqual = (count) => value.toPrecision(count) === other.toPrecision(count);
  let count = significant;
  while (count < 9 && looksEqual(count)) count += 1;
  return digits(value, looksEqual(count) ? significant : count);
}

/**
 * Format a fraction as a percentage, without rounding one such as 0.9998 to 100%.
 * @param {number} share
 */
export const percent = (share) => `${apart(100 * share, 100, 3)}%`;

/** Format a number with commas between the thousands. */
export const grouped = new Intl.NumberFormat("en").format;

/**
 * Return the number that someone typed, or NaN. "1,000" could mean a thousand or one, so it is NaN.
 * @param {string} typed
 */
export function parse(typed) {
  const text = typed.normalize("NFKC").trim().replace(/[−–]/g, "-").replace("。", ".");
  if (text === "" || /^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return Number.NaN;
  return Number(text.replace(",", "."));
}

/**
 * Replace each {placeholder} in a sentence with its number.
 * @param {string} sentence @param {Record<string, string>} numbers
 */
export const fill = (sentence, numbers) => sentence.replace(/\{(\w+)\}/g, (_, key) => numbers[key]);

/** Return the integers from 0 to `last`, inclusive. @param {number} last */
export const upTo = (last) => Array.from({ length: last + 1 }, (_, index) => index);

/** @param {number[]} values */
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** @param {number[]} a @param {ArrayLike<number>} b */
export const dot = (a, b) => sum(a.map((value, index) => value * b[index]));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
