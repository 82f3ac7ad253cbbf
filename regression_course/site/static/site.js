const tables = document.querySelectorAll("article :is(.table-wrapper, .output.text_html) table");
const boxOf = (/** @type {Element} */ table) =>
  /** @type {HTMLElement} */ (table.closest(".table-wrapper, .output.text_html"));

// Whatever may scroll sideways must be reachable by keyboard too.
for (const box of [
  ...document.querySelectorAll(".highlight pre, .formula"),
  ...[...tables].map(boxOf),
])
  box.setAttribute("tabindex", "0");

// A phone shows no scroll bar, so a table that is too wide says so. The page supplies the words.
const hint = document.querySelector("meta[name=more-columns]")?.getAttribute("content") ?? "";
for (const table of tables) {
  const box = boxOf(table);
  const watcher = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (box.scrollWidth > box.clientWidth + 1) box.dataset.moreColumns = hint;
      else delete box.dataset.moreColumns;
    }),
  );
  for (const part of [box, table]) watcher.observe(part);
}

// MyST-NB gives each fold a name that differs from its words, which confuses voice control.
for (const fold of document.querySelectorAll("summary")) fold.removeAttribute("aria-label");
