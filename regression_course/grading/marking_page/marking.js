// Shows one write-up across a marker's share of the class.

import { card, goTo, make, named } from "./card.js";
import { Entries } from "./entries.js";

const byId = (/** @type {string} */ id) =>
  /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * @type {[{fileName: string, saved: {format: number, entries: import("./entries.js").Entry[]}},
 *   import("./card.js").Question[], ...import("./card.js").Answer[]]}
 */
const [{ saved, fileName }, questions, ...everyAnswer] = JSON.parse(byId("data").textContent);
const entries = new Entries(
  saved.entries,
  everyAnswer.map(({ key }) => key),
);
let current = questions[Number(location.hash.slice(1)) - 1] ?? questions[0];

/** The answers that are on the screen. @type {import("./card.js").Answer[]} */
let drawn = [];

const markerName = () => entries.spelt(byId("marker").value.trim());
const answersTo = ({ id } = current) => everyAnswer.filter(({ question }) => question === id);

/** Return this marker's part, and the number of parts. */
const division = () =>
  ["part", "parts"].map((id) => Math.max(1, Math.floor(Number(byId(id).value)) || 1));

/** Return the answers in this marker's part of the class, and any others that they dispute. */
function myShare(question = current) {
  const [[part, parts], marker] = [division(), markerName()];
  return answersTo(question).filter(
    ({ seat, key }) => (seat - 1) % parts === part - 1 || entries.differsOn(key, marker),
  );
}

/** Return the message that stands in place of the answers when the share has none. */
function whyEmpty() {
  const [part, parts] = division();
  const words =
    part > parts
      ? `There is no part ${part} of ${parts}. Choose a part from 1 to ${parts}, or more parts.`
      : "Your share has no answers to this write-up.";
  return make("p", { className: "empty", role: "alert" }, words);
}

/** Return the comments given so far on the current write-up, the commonest first. */
function comments() {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { comment } of answersTo().flatMap(({ key }) => [...entries.on(key).values()])) {
    for (const line of (comment ?? "").split("\n").filter((each) => each.trim())) {
      counts.set(line, (counts.get(line) ?? 0) + 1);
    }
  }
  return [...counts].sort((a, b) => b[1] - a[1]).map(([line]) => line);
}

function showProgress() {
  for (const [at, question] of questions.entries()) {
    const [share, button] = [myShare(question), byId("questions").children[at]];
    const done = share.filter(({ key }) => entries.isMarked(key)).length;
    button.textContent = `${question.title} (${done}/${share.length})`;
    button.ariaPressed = `${question === current}`;
  }
  const given = answersTo().flatMap(({ key }) => entries.pointsOn(key));
  const means = [...new Set(given.map(([marker]) => marker))].sort().map((marker) => {
    const theirs = given.filter(([who]) => who === marker);
    const mean = theirs.reduce((sum, [, points]) => sum + points, 0) / theirs.length;
    return make("li", {}, `${named(marker)}: mean ${mean.toFixed(2)}, from ${theirs.length}`);
  });
  byId("means").replaceChildren(...means);
  const fresh = new Set(entries.notYetRecorded().map(({ key }) => key)).size;
  byId("status").textContent = markerName()
    ? `Not yet in the totals: ${fresh}`
    : "Type your name to begin.";
}

/** Download all entries as a file, which `grade` reads. */
function save() {
  entries.readBrowser();
  const file = new Blob([JSON.stringify({ format: saved.format, entries: entries.all() })]);
  // A name of its own, so that it never replaces the marks of somebody else.
  const stamp = new Date().toISOString().slice(0, 23).replace(/\D/g, "");
  const download = `${fileName}-${markerName().replace(/[^\p{L}\p{N}]+/gu, "-")}-${stamp}.json`;
  make("a", { href: URL.createObjectURL(file), download }).click();
}

const firstUnmarked = () =>
  byId("answers").children[drawn.findIndex(({ key }) => !entries.isMarked(key))];

function draw() {
  const desk = {
    question: current,
    marker: markerName(),
    entries,
    comments,
    changed: showProgress,
  };
  const [part, parts] = division();
  drawn = part > parts ? [] : myShare();
  byId("rubric").innerHTML = current.rubric; // the instructor's own text
  byId("answers").replaceChildren(
    ...drawn.map((answer, at) => card(answer, `${at + 1} of ${drawn.length}`, desk)),
    ...(drawn.length > 0 ? [] : [whyEmpty()]),
  );
  showProgress();
}

/** Switch the page to a write-up. @param {import("./card.js").Question} question */
function show(question) {
  current = question;
  location.replace(`#${questions.indexOf(question) + 1}`);
  draw();
  if (markerName()) goTo(firstUnmarked() ?? byId("answers").firstElementChild);
  else byId("marker").focus();
}

for (const id of ["marker", "part", "parts"]) {
  byId(id).value = localStorage[`setting ${id}`] ?? byId(id).value;
  // Not on "change", which comes with the next click, and would replace what is being clicked.
  byId(id).addEventListener("input", () => {
    localStorage[`setting ${id}`] = byId(id).value;
    draw();
  });
}
byId("marker").addEventListener("keyup", ({ key }) => key === "Enter" && show(current));
byId("markers").append(...entries.markers().map((name) => new Option(name)));
byId("hide").checked = localStorage.hideNames === "true";
byId("hide").addEventListener("change", () => {
  localStorage.hideNames = byId("hide").checked;
});
byId("questions").append(...questions.map((q) => make("button", { onclick: () => show(q) })));
byId("save").addEventListener("click", save);
byId("next").addEventListener("click", () => goTo(firstUnmarked()));
document.addEventListener("keydown", (event) => {
  const chosen = event.altKey && questions.find((_, at) => event.code === `Digit${at + 1}`);
  const saves = (event.ctrlKey || event.metaKey) && event.key === "s";
  if (chosen || saves) event.preventDefault();
  if (chosen) show(chosen);
  if (saves) save();
});
show(current);
