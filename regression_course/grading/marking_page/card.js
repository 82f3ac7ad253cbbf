// One student's answer to one write-up, with the form that marks it.

/**
 * @typedef {{words: string, code: string, printed: string, figures: string[],
 *   missing: string[]}} Part
 * @typedef {{key: string, question: string, seat: number, author: string, parts: Part[],
 *   copies: [string, string[][]][], numbers: string[][]}} Answer
 * @typedef {{id: string, title: string, points: number, rubric: string,
 *   lines: [number, string][], needsFigure: boolean}} Question
 * @typedef {{question: Question, marker: string, entries: import("./entries.js").Entries,
 *   comments: () => string[], changed: () => void}} Desk
 */

/**
 * Create an element. Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

export const named = (/** @type {string} */ marker) => marker || "(no name)";

/** Scroll to a card, and focus its mark. @param {Element | null | undefined} article */
export function goTo(article) {
  const mark = /** @type {HTMLInputElement | null | undefined} */ (article?.querySelector(".mark"));
  mark?.focus({ preventScroll: true });
  mark?.select();
  article?.scrollIntoView();
}

/** @param {"th" | "td"} tag @param {(Node | string)[]} cells */
const row = (tag, cells, className = "") =>
  make("tr", { className }, ...cells.map((cell) => make(tag, {}, cell)));

/** Return the elements for a part's figures and words. @param {Part} part */
const shown = ({ figures, missing, words }) => [
  ...figures.map((src) => make("img", { loading: "lazy", alt: "The student's figure", src })),
  ...missing.map((name) =>
    make("p", { className: "absent" }, `The notebook does not hold the picture ${name}.`),
  ),
  ...(words ? [make("p", { className: "words" }, words)] : []),
];

/** Return the elements that show the student's work. @param {Answer} answer @param {Question} question */
function work({ parts: [under, above], copies }, { needsFigure }) {
  const absent = (/** @type {string} */ words) => make("p", { className: "absent" }, words);
  const folded = (/** @type {string} */ title, open = false, /** @type {Node[]} */ ...inside) =>
    make("details", { open }, make("summary", {}, title), ...inside);
  if (!under) return [absent("Its heading is gone. Open the notebook itself.")];
  const isMisplaced = !under.words || above.figures.length > under.figures.length;
  return [
    ...(needsFigure && !under.figures.length ? [absent("No saved figure under the heading.")] : []),
    ...shown(under),
    ...(under.printed ? [folded("Printed", true, make("pre", {}, under.printed))] : []),
    ...(under.words ? [] : [absent("No words under the heading.")]),
    ...(shown(above).length > 0 ? [folded("Above the heading", isMisplaced, ...shown(above))] : []),
    folded("Code", !under.words, make("pre", {}, under.code)),
    ...copies.map(([source, passages]) =>
      make(
        "table",
        { className: "copy" },
        row("th", [
          "This answer",
          make("span", {}, "Shared with ", make("span", { className: "name" }, source)),
        ]),
        ...passages.map((pair) => row("td", pair)),
      ),
    ),
  ];
}

/**
 * Return the elements that show other markers' marks, with a box to overrule them if they differ.
 * @param {string} key @param {Desk} desk
 */
function others(key, { entries, marker, changed }) {
  const opinions = entries.on(key);
  const lines = [...opinions]
    .filter(([other, { points, comment }]) => other !== marker && (points != null || comment))
    .map(([other, { points, comment }]) =>
      make(
        "p",
        { className: "words" },
        `${named(other)}: ${points ?? "no mark"}. ${comment ?? ""}`,
      ),
    );
  const given = entries.pointsOn(key);
  if (new Set(given.map(([, points]) => points)).size < 2) return lines;
  const mine = opinions.get(marker);
  const rivals = given.filter(([, points]) => points !== mine?.points);
  const checked = rivals.every(([other, points]) => mine?.overrules?.[other] === points);
  const stands = make("input", { type: "checkbox", checked, disabled: mine?.points == null });
  const verdict = make("strong", {});
  const tell = () => {
    verdict.textContent = entries.isMarked(key) ? "" : "The markers differ, so it has no mark.";
  };
  stands.addEventListener("change", () => {
    entries.keep(key, marker, { overrules: Object.fromEntries(stands.checked ? rivals : []) });
    tell();
    changed();
  });
  tell();
  return [...lines, verdict, make("label", {}, stands, " My mark stands")];
}

/** Return the form for one answer's mark and comment. @param {string} key @param {Desk} desk */
function form(key, desk) {
  const { question, marker, entries } = desk;
  const { points, comment = "", ticks = [] } = entries.on(key).get(marker) ?? {};
  const value = `${points ?? ""}`;
  const mark = make("input", { className: "mark", value, inputMode: "decimal", size: 4 });
  const remark = make("textarea", { value: comment, rows: 3 });
  const again = make("select", { ariaLabel: "Use a comment again" });
  const problem = make("strong", { role: "alert" });
  const rest = make("div", { className: "others" }, ...others(key, desk));
  const keep = (/** @type {import("./entries.js").Opinion} */ change) => {
    entries.keep(key, marker, change);
    rest.replaceChildren(...others(key, desk));
    desk.changed();
  };
  const takeMark = () => {
    const text = mark.value.normalize("NFKC").trim().replace(",", ".");
    const isValid = text !== "" && Number(text) >= 0 && Number(text) <= question.points;
    problem.textContent =
      isValid || text === "" ? "" : `Not marked: type a number from 0 to ${question.points}.`;
    keep({ points: isValid ? Number(text) : null });
  };
  const boxes = question.lines.map((_, at) =>
    make("input", { type: "checkbox", checked: ticks[at] }),
  );
  for (const box of boxes) {
    box.addEventListener("change", () => {
      const sum = question.lines.reduce((sum, [worth], at) => sum + worth * +boxes[at].checked, 0);
      mark.value = `${Number(sum.toFixed(6))}`;
      keep({ ticks: boxes.map(({ checked }) => checked) });
      takeMark();
    });
  }
  const offer = (/** @type {string[]} */ comments) =>
    again.replaceChildren(
      new Option("Use a comment again…", ""),
      ...comments.map((each) => new Option(each.slice(0, 90), each)),
    );
  offer([]);
  again.addEventListener("focus", () => offer(desk.comments()));
  again.addEventListener("change", () => {
    remark.value = [remark.value.trim(), again.value].filter(Boolean).join("\n");
    keep({ comment: remark.value });
    again.value = "";
    remark.focus();
  });
  mark.addEventListener("input", takeMark);
  remark.addEventListener("input", () => keep({ comment: remark.value }));
  const fields = make(
    "fieldset",
    { disabled: !marker },
    ...boxes.map((box, at) => make("label", { className: "line" }, box, question.lines[at][1])),
    make("label", {}, `Mark, out of ${question.points} `, mark),
    problem,
    make("label", {}, "Comment for the student", remark),
    again,
    rest,
  );
  fields.addEventListener("keydown", (event) => {
    const movesOn = event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || !movesOn || event.isComposing || problem.textContent) return;
    const here = fields.closest("article");
    goTo(event.shiftKey ? here?.previousElementSibling : here?.nextElementSibling);
  });
  return fields;
}

/**
 * Return the card for one answer: the student's work beside the form that marks it.
 * @param {Answer} answer @param {string} position @param {Desk} desk
 */
export function card(answer, position, desk) {
  const numbers = answer.numbers.map((cells) => row("td", cells, cells[3]));
  const heading = numbers.length > 0 ? [row("th", ["number", "given", "right", ""])] : [];
  return make(
    "article",
    {},
    make("h2", {}, `${position} `, make("span", { className: "name" }, answer.author)),
    make("div", {}, ...work(answer, desk.question)),
    make("div", {}, make("table", {}, ...heading, ...numbers), form(answer.key, desk)),
  );
}
