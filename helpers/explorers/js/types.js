// The types that the modules share. The first group is what Python sends, and scenes/parts.py says
// what each of those fields means.

/**
 * @typedef {object} Axis
 * @property {string} label
 * @property {number} low
 * @property {number} high
 * @property {"linear" | "log" | "count"} scale
 * @property {[number, string][]} ticks
 *
 * @typedef {object} Points
 * @property {(number | null)[]} x
 * @property {(number | null)[]} y
 * @property {string} [colour]
 * @property {string[]} [texts]
 *
 * @typedef {object} Look
 * @property {string} kind
 * @property {string} colour
 * @property {number} size
 * @property {number} opacity
 * @property {string} label
 * @property {string} name
 *
 * @typedef {Points & Look} Shape
 * @typedef {{title: string, x: Axis, y: Axis, shapes: Shape[]}} Panel
 * @typedef {{limit: number, label: string, key: string[], ticks: [number, string][]}} Ruler
 * @typedef {{name: string, panels: Panel[], facts: any, ruler: Ruler | null}} View
 *
 * @typedef {object} Control
 * @property {string} key
 * @property {string} label
 * @property {number} value
 * @property {number} low
 * @property {number} high
 * @property {number} notches
 * @property {boolean} logarithmic
 * @property {boolean} whole
 * @property {number[]} options
 *
 * @typedef {object} Scene
 * @property {string} kind
 * @property {string} description
 * @property {Control[]} controls
 * @property {View[]} views
 * @property {Record<string, string>} words
 * @property {string} plays
 */

/**
 * A Behaviour is the part that differs between explorers. Its `frame` turns the controls' values
 * into a Frame, which says what to draw and what to write. Its `drags` has a function for each
 * shape that can be dragged, which turns a movement of the pointer into new values.
 * @typedef {Record<string, number>} Values
 * @typedef {object} Frame
 * @property {Record<string, Points>} shapes the moving shapes, by name
 * @property {string[]} verdict keys of the scene's words: a headline, then sentences
 * @property {Record<string, string>} numbers for the placeholders in those words
 *
 * @typedef {{x: number, y: number}} Point
 * @typedef {(before: Values, from: Point, to: Point) => Values} Drag
 * @typedef {{frame: (values: Values) => Frame, drags?: Record<string, Drag>}} Behaviour
 */

/**
 * The interface to an ipywidgets slider or a range input. A slider holds only the number of its
 * notch, and notches.js converts that to the control's value.
 * @typedef {object} Slider
 * @property {HTMLElement} track
 * @property {HTMLElement} handle
 * @property {() => number} notch
 * @property {(notch: number) => void} moveTo
 * @property {(listener: () => void) => void} onMove
 * @property {number | null} [typed] a value between its notches, which outlasts a reload
 */

export {};
