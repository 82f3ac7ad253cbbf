// Shows one write-up across the class, and keeps the marks that are typed.

/**
 * @typedef {{points: number | null, comment: string, time: number}} Typed
 * @typedef {{key: string, author: string, found: boolean, words: string, code: string,
 *   figures: string[], numbers: string[][]}} Answer
 * @typedef {{number: string, points: number, rubric: string, answers: Answer[]}} Question
 */

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{questions: Question[], saved: {format: number, marks: Record<string, Typed>}, fileName: string}} */
const { questions, saved, fileName } = JSON.parse(byId("data").textContent);
const everyAnswer = questions.flatMap((question) => question.answers);
const hideNames = /** @type {HTMLInputElement} */ (byId("hide"));

/**
 * Children that are strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {object} properties @param {(Node | string)[]} children
 */
function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** The later of what this browser has kept and what the grader has read. @param {string} key @returns {Typed} */
function typedFor(key) {
  const none = { points: null, comment: "", time: 0 };
  const [kept, read] = [
    JSON.parse(localStorage[`mark ${key}`] ?? "null"),
    saved.marks[key] ?? none,
  ];
  return kept && kept.time > read.time ? kept : read;
}

/** @param {string} key @param {Partial<Typed>} change */
function keep(key, change) {
  const before = typedFor(key);
  const time = Math.max(Date.now(), before.time + 1); // another marker's clock may be ahead
  localStorage[`mark ${key}`] = JSON.stringify({ ...before, ...change, time });
  showProgress();
}

const isMarked = (/** @type {Answer} */ { key }) => typedFor(key).points !== null;

function showProgress() {
  for (const [at, { number, answers }] of questions.entries()) {
    const done = answers.filter(isMarked).length;
    byId("questions").children[at].textContent = `Write-up ${number} (${done}/${answers.length})`;
  }
  const fresh = everyAnswer.filter(({ key }) => typedFor(key).time > (saved.marks[key]?.time ?? 0));
  byId("status").textContent = `Not yet in the totals: ${fresh.length}`;
}

function save() {
  const typed = everyAnswer.filter(({ key }) => typedFor(key).time > 0);
  const marks = {
    ...saved.marks,
    ...Object.fromEntries(typed.map(({ key }) => [key, typedFor(key)])),
  };
  const file = new Blob([JSON.stringify({ format: saved.format, marks })]);
  // A name of its own, so that it never replaces the marks of somebody else.
  const stamp = new Date().toISOString().slice(0, 23).replace(/\D/g, "");
  make("a", { href: URL.createObjectURL(file), download: `${fileName}-${stamp}.json` }).click();
}

/** @param {Element | null | undefined} card */
function goTo(card) {
  card?.querySelector("input")?.focus({ preventScroll: true });
  card?.querySelector("input")?.select();
  card?.scrollIntoView();
}

/** @param {Answer} answer @param {number} most */
function markingForm({ key }, most) {
  const { points, comment } = typedFor(key);
  const mark = make("input", { value: `${points ?? ""}`, inputMode: "decimal", size: 4 });
  const remark = make("textarea", { value: comment, rows: 3 });
  const problem = make("strong", { role: "alert" });
  mark.addEventListener("input", () => {
    const text = mark.value.normalize("NFKC").trim().replace(",", ".");
    const isValid = text !== "" && Number(text) >= 0 && Number(text) <= most;
    problem.textContent =
      isValid || text === "" ? "" : `Not marked: type a number from 0 to ${most}.`;
    keep(key, { points: isValid ? Number(text) : null });
  });
  remark.addEventListener("input", () => keep(key, { comment: remark.value }));
  const form = make(
    "div",
    { className: "form" },
    make("label", {}, `Mark, out of ${most} `, mark),
    problem,
    make("label", {}, "Comment for the student", remark),
  );
  form.addEventListener("keydown", (event) => {
    const movesOn = event.target === mark || event.ctrlKey || event.metaKey;
    if (event.key !== "Enter" || !movesOn || event.isComposing || problem.textContent) return;
    const here = form.closest("article");
    goTo(event.shiftKey ? here?.previousElementSibling : here?.nextElementSibling);
  });
  return form;
}

/** @param {Answer} answer @param {number} position @param {Question} question */
function card(answer, position, question) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ cells) =>
    make("tr", { className: cells[3] }, ...cells.map((cell) => make(tag, {}, cell)));
  const nothing = answer.found ? "No words." : "Its heading is gone. Open the notebook itself.";
  const work = make(
    "div",
    {},
    ...answer.figures.map((src) =>
      make("img", { loading: "lazy", alt: "The student's figure", src }),
    ),
    ...(answer.figures.length > 0 ? [] : [make("p", { className: "absent" }, "No saved figure.")]),
    make("p", { className: answer.words ? "words" : "absent" }, answer.words || nothing),
    make("details", {}, make("summary", {}, "Code"), make("pre", {}, answer.code)),
  );
  const numbers = make(
    "table",
    {},
    row("th", ["number", "given", "right", ""]),
    ...answer.numbers.map((cells) => row("td", cells)),
  );
  const name = make("span", { className: "name" }, answer.author);
  return make(
    "article",
    {},
    make("h2", {}, `${position + 1} of ${question.answers.length} `, name),
    work,
    make("div", {}, numbers, markingForm(answer, question.points)),
  );
}

let current = questions[0];
const firstUnmarked = () =>
  byId("answers").children[current.answers.findIndex((a) => !isMarked(a))];

/** @param {Question} question */
function show(question) {
  current = question;
  location.replace(`#${question.number}`);
  byId("rubric").innerHTML = question.rubric; // the instructor's own text
  byId("answers").replaceChildren(...question.answers.map((a, at) => card(a, at, question)));
  for (const [at, button] of [...byId("questions").children].entries()) {
    button.ariaPressed = `${questions[at] === question}`;
  }
  goTo(firstUnmarked() ?? byId("answers").firstElementChild);
}

byId("questions").append(...questions.map((q) => make("button", { onclick: () => show(q) })));
byId("save").addEventListener("click", save);
byId("next").addEventListener("click", () => goTo(firstUnmarked()));
hideNames.checked = localStorage.hideNames === "true";
hideNames.addEventListener("change", () => {
  localStorage.hideNames = hideNames.checked;
});
document.addEventListener("keydown", (event) => {
  const chosen = event.altKey && questions.find(({ number }) => event.code === `Digit${number}`);
  const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
  if (chosen || saves) event.preventDefault();
  if (chosen) show(chosen);
  if (saves) save();
});
showProgress();
show(questions.find(({ number }) => location.hash === `#${number}`) ?? current);
