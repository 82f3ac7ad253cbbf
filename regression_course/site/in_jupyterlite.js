// JupyterLite opens its file list several times as it starts, which leaves a phone no room for the
// notebook. So keep the list closed until the student first does something.
const closing = setInterval(() => {
  const shell = Reflect.get(window, "jupyterapp")?.shell;
  if (innerWidth < 900 && shell?.currentWidget?.context && !shell.leftCollapsed)
    shell.collapseLeft();
}, 200);
for (const action of ["pointerdown", "keydown"]) {
  addEventListener(action, () => Reflect.has(window, "jupyterapp") && clearInterval(closing), true);
}

// JupyterLite adds to the history as it starts, so that Back would only open the notebook again.
history.pushState = history.replaceState;

// A link above the notebook leads back to its lesson. The site fills in the element's data.
const back = /** @type {HTMLAnchorElement} */ (document.getElementById("back-to-the-lesson"));
const pages = JSON.parse(back.dataset.pages ?? "{}");
setInterval(() => {
  const path = Reflect.get(window, "jupyterapp")?.shell.currentWidget?.context?.path;
  const [address, title] = pages[path] ?? pages[""];
  if (back.textContent !== `← ${title}`)
    Object.assign(back, { href: `../../${address}`, textContent: `← ${title}` });
}, 300);

document.getElementById("download-a-copy")?.addEventListener("click", () => {
  Reflect.get(window, "jupyterapp")?.commands.execute("docmanager:download");
});
