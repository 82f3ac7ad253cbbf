// Asks one question after another, and marks each answer. Nothing is stored or sent.

/**
 * With options, each value is a position among them. All the words are HTML from the course.
 * @typedef {{ask: string, options: string[], answer: [number, number],
 *   wrong: [number, number, string][], hint: string, working: string}} Version
 * @typedef {Record<string, string>} Words
 */

/** Every number that the text could mean: 1,250 is one of two. @param {string} text */
export function readings(text) {
  const plain = text
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/, " ")
    .normalize("NFKC")
    .replace(/[−–—]/g, "-")
    .replace(/[。·]/g, ".")
    .replace(/⁄/g, "/")
    .replace(/\s*[x×*]\s*10\^/, "e")
    .replace(/^\s*[=≈]?\s*([-+]?)\s*/, "$1")
    .trim();
  const mixed = /^(-?)(\d+) (\d+)\/(\d+)$/.exec(plain);
  if (mixed) return [(mixed[1] ? -1 : 1) * (+mixed[2] + +mixed[3] / +mixed[4])];
  const [above, below, ...more] = plain.replace(/\s*%$/, "/100").split("/").map(decimals);
  const values = below ? above.flatMap((top) => below.map((bottom) => top / bottom)) : above;
  return more.length ? [] : values.filter(Number.isFinite);
}

/** @param {string} text */
function decimals(text) {
  const trimmed = text.trim();
  const spellings = [trimmed.replace(",", ".")];
  if (/^[-+]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/.test(trimmed))
    spellings.push(trimmed.replace(/[, ]/g, ""));
  return spellings.filter((each) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(each)).map(Number);
}

/** What to say of a wrong answer, or null if it is right. @param {Version} version @param {number[]} values @param {Words} words */
function faultOf(version, values, words) {
  /** @param {number} value @param {number} margin */
  const isNear = (value, margin) =>
    values.some((given) => Math.abs(given - value) <= margin + 1e-9);
  const [answer, margin] = version.answer;
  if (isNear(answer, margin)) return null;
  const known = version.wrong.find(([value, room]) => isNear(value, room));
  return known?.[2] ?? (isNear(answer, 5 * margin) ? words.close : version.hint || words.unknown);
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
 */
export function mount(place, words, lessons, load) {
  // On the website, a lesson's link ends in ?lesson=4.
  const named = Number(new URLSearchParams(location.search).get("lesson"));
  const boxes = lessons.map((n) => {
    const isOn = n === named || !lessons.includes(named);
    return `<label><input type="checkbox" value="${n}" ${isOn ? "checked" : ""}> ${n}</label>`;
  });
  // JupyterLab would take these keys to move between cells, or to edit one.
  place.addEventListener("keydown", (event) => {
    if (/^(Arrow|Enter| )/.test(event.key) && !event.shiftKey) event.stopPropagation();
  });
  place.innerHTML = `
    <fieldset class="lessons" ${lessons.length > 1 ? "" : "hidden"}><legend>${words.lessons}</legend>${boxes.join("")}</fieldset>
    <form>
      <p class="heading" role="heading" aria-level="2" tabindex="-1"></p>
      <div class="ask"></div>
      <div class="given"></div>
      <div class="buttons"><button>${words.check}</button>
        <button type="button" class="show">${words.show}</button>
        <button type="button" class="next">${words.next}</button></div>
    </form>
    <div role="status"></div><div class="working" tabindex="-1"></div><p class="score"></p>`;
  /** @param {string} selector */
  const part = (selector) => /** @type {HTMLElement} */ (place.querySelector(selector));
  const form = /** @type {HTMLFormElement} */ (part("form"));
  const score = { number: 0, right: 0, tried: 0 };
  let deal = dealer(/** @type {{lesson: number, version: () => Version}[]} */ ([]));
  /** @type {Version} */
  let version;
  let isFirstTry = true;
  let loads = 0;

  /** @param {string} html @param {string} kind */
  function say(html, kind = "") {
    part("[role=status]").innerHTML = html && `<p class="${kind}">${html}</p>`;
  }

  function ask() {
    const question = deal();
    form.hidden = !question;
    part(".working").innerHTML = "";
    say(question ? "" : words.none);
    if (!question) return;
    version = question.version();
    isFirstTry = part(".show").hidden = true;
    score.number = score.tried + 1;
    part(".heading").textContent = filled(words.heading, { ...score, lesson: question.lesson });
    part(".ask").innerHTML = version.ask;
    const options = version.options.map(
      (option, n) =>
        `<label><input type="radio" name="given" value="${n}"> <span>${option}</span></label>`,
    );
    // Not inputmode="decimal", whose keypad on an iPhone has no minus sign.
    part(".given").innerHTML = options.length
      ? `<fieldset><legend>${words.choice}</legend>${options.join("")}</fieldset>`
      : `<label class="typed">${words.number} <input name="given" autocomplete="off" autocapitalize="off"></label>`;
  }

  function showWorking() {
    part(".working").innerHTML = version.working;
    part(".show").hidden = true;
  }

  async function start() {
    const ticked = [...place.querySelectorAll(".lessons :checked")].map((box) =>
      Number(box.getAttribute("value")),
    );
    const turn = ++loads;
    const loaded = await Promise.all(ticked.map(load)).catch(() => say(words.offline));
    if (!loaded || turn !== loads) return;
    deal = dealer(
      loaded.flatMap((questions, n) =>
        questions.map((versions) => ({ lesson: ticked[n], version: dealer(versions) })),
      ),
    );
    ask();
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const values = readings(`${new FormData(form).get("given") ?? ""}`);
    if (!values.length) return say(version.options.length ? words.unchosen : words.unreadable);
    const fault = faultOf(version, values, words);
    if (isFirstTry) {
      score.tried += 1;
      score.right += fault ? 0 : 1;
      isFirstTry = part(".show").hidden = false;
      part(".score").textContent = filled(words.score, score);
    }
    if (fault) return say(`<b>✗ ${words.wrong}</b> ${fault}`, "wrong");
    say(`<b>✓ ${words.right}</b>`, "right");
    showWorking();
    part(".next").focus();
  });
  part(".show").addEventListener("click", () => {
    showWorking();
    part(".working").focus();
  });
  part(".next").addEventListener("click", () => {
    ask();
    part(".heading").focus();
  });
  part(".lessons").addEventListener("change", start);
  form.hidden = true;
  start();
}
