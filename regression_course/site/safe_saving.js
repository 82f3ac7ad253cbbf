// Saving that neither raises a false alarm nor loses the work of another tab.
//
// JupyterLab detects a conflict by comparing times. Its autosave does not wait for the previous
// save, so on a busy machine it takes its own save for someone else's. Its dialog then offers only
// to erase one version or the other. Here saves take turns, contents are compared in place of
// times, and a real conflict keeps both versions.

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("two-versions"));
const guarded = new WeakSet();

// JupyterLite publishes its application just before it starts it, when no document is open yet.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app, writable: true });
    for (const kind of ["Notebook", "Editor"]) {
      app.docRegistry.addWidgetExtension(kind, {
        createNew: (/** @type {any} */ widget) => guard(app, widget),
      });
    }
  },
});

/**
 * Return what a person wrote in a file, as text that can be compared.
 * A notebook's outputs and metadata are left out, since opening or running it changes them.
 * @param {string | {cells: any[]}} content
 */
function workIn(content) {
  if (typeof content === "string") return content.replace(/\r\n?/g, "\n");
  const cells = content.cells.map((cell) => [cell.cell_type, [cell.source].flat().join("")]);
  return JSON.stringify(cells.filter(([_kind, source]) => source));
}

/**
 * Replace the way in which an open document is saved.
 * @param {any} app
 * @param {{context: any, content: any}} widget A view of the document. All of its views share one context.
 */
function guard(app, { context, content: view }) {
  if (guarded.has(context)) return;
  guarded.add(context);
  const { contents } = app.serviceManager;
  const { model } = context;
  const [save, revert] = [context.save.bind(context), context.revert.bind(context)];
  const isNotebook = "cells" in model;
  const kind = isNotebook ? { type: "notebook", format: "json" } : { type: "file", format: "text" };
  const shown = () => (isNotebook ? model.toJSON() : model.toString());

  let known = ""; // the work that this tab last loaded or saved
  const remember = () => {
    known = workIn(shown());
  };
  let queue = context.ready.then(remember);
  /** @type {Promise<void> | undefined} */
  let waitingSave;

  /** @param {() => Promise<void>} job */
  function inTurn(job) {
    // The lock makes other tabs wait too. Browsers offer locks only over HTTPS.
    const done = queue.then(() => navigator.locks?.request(`saving ${context.path}`, job) ?? job());
    queue = done.catch(() => {});
    return done;
  }

  /** @param {any} stored */
  async function keepBoth(stored) {
    const copy = await contents.copy(context.path, context.path.replace(/\/?[^/]*$/, ""));
    let content;
    do {
      content = shown();
      await contents.save(copy.path, { ...kind, content });
    } while (workIn(content) !== workIn(shown())); // the student may still be typing
    if (isNotebook) {
      view.mode = "command"; // or the first cell of the new content would open for editing
      model.fromJSON(stored);
    } else model.fromString(workIn(stored));
    model.sharedModel.clearUndoHistory();
    remember();
    tellAbout(app, copy);
  }

  async function saveUnlessChanged() {
    waitingSave = undefined;
    const stored = await contents
      .get(context.path, { ...kind, content: true })
      .catch((/** @type {any} */ error) => {
        if (error.response?.status !== 404) throw error;
      });
    if (stored && ![known, workIn(shown())].includes(workIn(stored.content))) {
      await keepBoth(stored.content).catch((error) => {
        context._handleError(error, context.path); // JupyterLab's dialog for a failed save
        throw error;
      });
      // This is how JupyterLab cancels a save. It stops a download of an unexpected version.
      throw Object.assign(new Error("Cancel"), { name: "ModalCancelError" });
    }
    const saving = workIn(shown());
    context.lastModifiedCheckMargin = Infinity;
    await save();
    known = saving;
  }

  context.save = () => (waitingSave ??= inTurn(saveUnlessChanged));
  context.revert = () => inTurn(() => revert().then(remember));
}

/**
 * Tell the student where this tab's version has gone, and offer to open it.
 * @param {any} app
 * @param {{name: string, path: string}} copy
 */
function tellAbout(app, copy) {
  /** @type {HTMLElement} */ (dialog.querySelector("b")).textContent = copy.name;
  dialog.returnValue = "";
  dialog.onclose = () => {
    if (dialog.returnValue === "open") app.commands.execute("docmanager:open", { path: copy.path });
  };
  if (!dialog.open) dialog.showModal();
}
