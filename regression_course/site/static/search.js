// Sphinx's search, with the lesson that is about the words first, and an excerpt from its prose.

const sphinx = /** @type {any} */ (window);
const query = (new URLSearchParams(location.search).get("q") ?? "").trim().toLowerCase();

sphinx.Scorer.score = (/** @type {[string, string, string, string, number]} */ result) => {
  const [, title, anchor, , score] = result;
  const isAbout = title.split(" > ").at(-1)?.toLowerCase().includes(query);
  return score + (isAbout ? (anchor ? 50 : 100) : 0);
};

/** @param {string} page @param {Set<string>} stems @param {string} anchor */
function excerpt(page, stems, anchor) {
  const article = new DOMParser().parseFromString(page, "text/html").querySelector("article");
  const place = (anchor && article?.querySelector(`[id="${anchor.slice(1)}"]`)) || article;
  // Not code, and no answer that the page keeps folded.
  for (const part of place?.querySelectorAll(".cell, details, .formula") ?? []) part.remove();
  const passages = [...(place?.querySelectorAll("tr, p:not(tr *)") ?? [])].map((passage) =>
    passage.textContent.replace(/\s+/g, " ").trim(),
  );
  const having = (/** @type {string[]} */ words) =>
    passages.find((text) => words.every((word) => text.toLowerCase().includes(word)));
  const text = having([query]) ?? having([...stems]) ?? passages[0] ?? "";
  const sentences = text.replace(/[a-z)][.?!] |[。？！]/g, "$&\n").split("\n");
  const first = Math.max(
    0,
    sentences.findIndex((each) => each.toLowerCase().includes(query)),
  );
  const summary = document.createElement("p");
  summary.className = "context";
  summary.textContent = sentences.slice(first, first + 2).join("");
  return summary;
}

// @ts-expect-error Sphinx declares it with const, so it is no property of the window.
Search.makeSearchSummary = excerpt;
