// Asks one question after another, and marks each answer. Nothing is stored or sent.

import { isRoundingOf, readings } from "./typed_number.js";

/**
 * With options, each value is a position among them. A written question has a rubric in place of
 * an answer, and its working is the model answer. All the words are HTML from the course.
 * @typedef {{ask: string, options: string[], answer: [number, number],
 *   wrong: [number, number, string][], hint: string, working: string}} Marked
 * @typedef {{ask: string, working: string, rubric: string}} Written
 * @typedef {Marked | Written} Version
 * @typedef {Record<string, string>} Words
 */

/** What to say of a wrong answer, or null if it is right. @param {Marked} version @param {string} given @param {Words} words */
function faultOf(version, given, words) {
  /** @param {number} value @param {number} margin */
  const isNear = (value, margin) =>
    readings(given).some((reading) => Math.abs(reading - value) <= margin + 1e-9);
  const [answer, margin] = version.answer;
  if (isNear(answer, margin)) return null;
  const known = version.wrong.find(([value, room]) => isNear(value, room));
  if (known) return known[2];
  return isRoundingOf(given, answer) ? words.rounded : version.hint || words.unknown;
}

/** Returns the HTML in which a student gives an answer. @param {Version} version @param {Words} words */
function answerField(version, words) {
  if ("rubric" in version)
    return `<label class="typed">${words.answer} <textarea name="given" rows="5"></textarea></label>`;
  const options = version.options.map(
    (option, n) =>
      `<label><input type="radio" name="given" value="${n}"> <span>${option}</span></label>`,
  );
  // Not inputmode="decimal", whose keypad on an iPhone has no minus sign.
  return options.length
    ? `<fieldset><legend>${words.choice}</legend>${options.join("")}</fieldset>`
    : `<label class="typed">${words.answer} <input name="given" autocomplete="off" autocapitalize="off"></label>`;
}

/** Returns the lessons that the page's address names, as in ?lesson=2&lesson=4. */
const lessonsInAddress = () => new URLSearchParams(location.search).getAll("lesson").map(Number);

/** Names the lessons in the page's address, and in its links to other languages. @param {number[]} lessons */
function putInAddress(lessons) {
  const address = new URL(location.href);
  address.search = lessons.map((n) => `lesson=${n}`).join("&");
  history.replaceState(history.state, "", address.href);
  for (const link of document.querySelectorAll("a"))
    if (link.hreflang) link.search = address.search;
}

/** Scrolls as little as will show each part. If not all fit, the last one wins. @param {HTMLElement[]} parts */
function bringIntoView(...parts) {
  for (const part of parts) part.scrollIntoView({ block: "nearest", behavior: "instant" });
}

/** Deals items in a random order, and shuffles again when all have been seen. @template T @param {T[]} items */
function dealer(items) {
  /** @type {T[]} */
  let left = [];
  return () => {
    if (!left.length) left = [...items];
    return left.splice(Math.floor(Math.random() * left.length), 1)[0];
  };
}

/** @param {string} text @param {Record<string, number>} values */
const filled = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);

/**
 * @param {HTMLElement} place @param {Words} words @param {number[]} lessons
 * @param {(lesson: number) => Promise<Version[][]>} load
 * @param {boolean} ownsAddress Whether the page's address may hold the chosen lessons.
 */
export function mount(place, words, lessons, load, ownsAddress) {
  const named = ownsAddress ? lessonsInAddress().filter((n) => lessons.includes(n)) : [];
  const boxes = lessons.map((n) => {
    const isOn = named.includes(n) || !named.length;
    return `<label><input type="checkbox" value="${n}" ${isOn ? "checked" : ""}> ${n}</label>`;
  });
  place.innerHTML = `
    <fieldset class="lessons" ${lessons.length > 1 ? "" : "hidden"}><legend>${words.lessons}</legend>${boxes.join("")}</fieldset>
    <form>
      <p class="heading" role="heading" aria-level="2" tabindex="-1"></p>
      <div class="ask"></div>
      <div class="given"></div>
      <div class="buttons"><button class="check"></button>
        <button type="button" class="show">${words.show}</button>
        <button type="button" class="next">${words.next}</button></div>
    </form>
    <div class="outcome">
      <div role="status"></div><div class="working" tabindex="-1"></div><p class="score"></p>
    </div>`;
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (place.querySelector(selector));
  const form = /** @type {HTMLFormElement} */ (part("form"));
  const score = { right: 0, tried: 0 };
  let answered = 0; // the written questions too, which the score leaves out
  let deal = dealer(/** @type {{lesson: number, version: () => Version}[]} */ ([]));
  /** @type {Version} */
  let version;
  /** @type {number | undefined} */
  let lesson;
  let isFirstTry = true;
  let loads = 0;

  /** @param {string} html @param {string} kind */
  function say(html, kind = "") {
    part("[role=status]").innerHTML = html && `<p class="${kind}">${html}</p>`;
  }

  function ask() {
    const question = deal();
    lesson = question?.lesson;
    form.hidden = !question;
    part(".working").innerHTML = "";
    say(question ? "" : words.none);
    if (!question) return;
    version = question.version();
    isFirstTry = part(".show").hidden = true;
    const heading = { number: answered + 1, lesson: question.lesson };
    part(".heading").textContent = filled(words.heading, heading);
    part(".ask").innerHTML = version.ask;
    part(".given").innerHTML = answerField(version, words);
    part(".check").innerHTML = "rubric" in version ? words.compare : words.check;
  }

  function showWorking() {
    part(".working").innerHTML =
      "rubric" in version
        ? `<p><b>${words.model}</b></p>${version.working}<p><b>${words.rubric}</b></p>${version.rubric}`
        : version.working;
    part(".show").hidden = true;
  }

  /** @param {string} given */
  function compare(given) {
    if (!given.trim()) return say(words.unwritten);
    answered += isFirstTry ? 1 : 0;
    isFirstTry = false;
    say(words.unmarked);
    showWorking();
  }

  /** @param {Marked} marked @param {string} given */
  function mark(marked, given) {
    if (!readings(given).length)
      return say(marked.options.length ? words.unchosen : words.unreadable);
    const fault = faultOf(marked, given, words);
    if (isFirstTry) {
      answered += 1;
      score.tried += 1;
      score.right += fault ? 0 : 1;
      isFirstTry = part(".show").hidden = false;
      part(".score").textContent = filled(words.score, score);
    }
    if (fault) return say(`<b>✗ ${words.wrong}</b> ${fault}`, "wrong");
    say(`<b>✓ ${words.right}</b>`, "right");
    showWorking();
    part(".next").focus({ preventScroll: true });
  }

  async function start() {
    const ticked = [...place.querySelectorAll(".lessons :checked")].map((box) =>
      Number(box.getAttribute("value")),
    );
    if (ownsAddress) putInAddress(ticked);
    const turn = ++loads;
    const loaded = await Promise.all(ticked.map(load)).catch(() => null);
    if (turn !== loads) return;
    if (!loaded) return say(words.offline);
    deal = dealer(
      loaded.flatMap((questions, n) =>
        questions.map((versions) => ({ lesson: ticked[n], version: dealer(versions) })),
      ),
    );
    // A question whose lesson is still ticked stays, with whatever has been typed for it.
    if (!ticked.some((n) => n === lesson)) ask();
    else if (part("[role=status]").textContent === words.offline) say("");
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const given = `${new FormData(form).get("given") ?? ""}`;
    if ("rubric" in version) compare(given);
    else mark(version, given);
    bringIntoView(part(".outcome"), part("[role=status]"));
  });
  part(".show").addEventListener("click", () => {
    showWorking();
    part(".working").focus({ preventScroll: true });
    bringIntoView(part(".working"));
  });
  part(".next").addEventListener("click", () => {
    ask();
    part(".heading").focus({ preventScroll: true });
    bringIntoView(form, part(".heading"));
  });
  // JupyterLab would take most keys to run, change or leave the cell, which loses the score and the
  // text. It still gets Escape, and commands such as Ctrl+S.
  place.addEventListener("keydown", (event) => {
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.key === "Enter" || !(isCommand || event.key === "Escape")) event.stopPropagation();
  });
  part(".given").addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    if (!(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    part(".check").click();
  });
  part(".lessons").addEventListener("change", start);
  form.hidden = true;
  start();
}
