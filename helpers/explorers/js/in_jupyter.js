// The explorer as an anywidget, with an ipywidgets slider in each row.
/** @import {Slider} from "./types.js" */

import { html } from "./elements.js";
import { explorer } from "./mount.js";

/**
 * Draw the explorer in `el`, and return a function that cleans up. anywidget calls this.
 * @param {{model: any, el: HTMLElement}} widget
 */
export async function render({ model, el }) {
  const manager = model.widget_manager;
  const views = await Promise.all(
    model.get("sliders").map(async (/** @type {string} */ reference) => {
      return manager.create_view(await manager.get_model(reference.replace("IPY_MODEL_", "")));
    }),
  );
  // The output below this one is the same explorer for a page without widgets.
  const hideCopy = html("style", {}, `.${model.get("copy_class")} { display: none }`);
  const sliders = views.map((view, at) => asSlider(view, model, at));
  el.append(hideCopy, explorer(JSON.parse(model.get("scene")), sliders));
  return () => {
    for (const view of views) view.remove();
  };
}

/**
 * Wrap an ipywidgets slider as a Slider. Its model lives in the browser, so a move needs no kernel.
 * @param {any} view @param {any} explorer its model @param {number} at @returns {Slider}
 */
function asSlider(view, explorer, at) {
  view.trigger("displayed");
  return {
    track: view.el,
    handle: view.el.querySelector("[tabindex]"),
    notch: () => view.model.get("value"),
    moveTo(notch) {
      if (notch === view.model.get("value")) return;
      view.model.set("value", notch);
      view.model.save_changes();
    },
    get typed() {
      return explorer.get("typed")[at] ?? null;
    },
    set typed(value) {
      if (value === this.typed) return;
      explorer.set("typed", { ...explorer.get("typed"), [at]: value });
      explorer.save_changes();
    },
    onMove: (listener) => view.listenTo(view.model, "change:value", listener),
  };
}
