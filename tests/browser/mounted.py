"""An explorer on a plain web page, and ways to work any explorer as a student does."""

import numpy as np

from helpers.explorers.web_page import STYLE, importing

NEXT_FRAME = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
# The axes' texts that reach outside their picture, and the ruler's outside the explorer.
CLIPPED_LABELS = """[...document.querySelectorAll(
    ".course-canvas g:has(> .course-spine) > text, .course-ticks > span")].filter(label => {
    const box = label.getBoundingClientRect();
    const frame = label.closest(".course-canvas, .course-explorer").getBoundingClientRect();
    return box.width > 0 && Math.max(frame.left - box.left, box.right - frame.right,
        frame.top - box.top, box.bottom - frame.bottom) > 0.5;
}).map(label => label.textContent)"""


class Mounted:
    def __init__(self, browser, explorer, width=800, **window):
        self.scene, self.view, self.errors = explorer.prepared, -1, []
        self.page = browser.new_page(viewport={"width": width, "height": 1200}, **window)
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.set_content(f"<!doctype html><style>{STYLE}</style><main></main>")
        self.page.evaluate(
            """async ([page, modules, json]) => {
                const load = text => import(URL.createObjectURL(
                    new Blob([text + "export default entry"], {type: "text/javascript"})));
                window.scene = JSON.parse(json);
                (await load(page)).default.mount(document.querySelector("main"), scene);
                const behaviour = (await load(modules)).default.BEHAVIOURS[scene.kind];
                window.behaviours = scene.views.map(view => behaviour(view.facts));
            }""",
            [importing("in_page.js"), importing("mount.js"), explorer.scene],
        )
        self.root = self.page.locator(".course-explorer")
        self.page.evaluate(NEXT_FRAME)

    def move(self, view=None, **values):
        """Type these values, and return the verdict."""
        if view:
            self.root.get_by_role("button", name=view).click()
            self.view = [each.name for each in self.scene.views].index(view)
        for key, value in values.items():
            type_in(self.root, key, repr(float(value)))
        assert self.root.locator("[aria-invalid]").count() == 0
        self.page.evaluate(NEXT_FRAME)
        assert self.errors == []
        return self.root.get_by_role("status").inner_text().replace("−", "-")

    @property
    def values(self):
        return {control.key: value_of(self.root, control.key) for control in self.scene.controls}

    def shape(self, name):
        """The points of a moving shape, at the values in the boxes."""
        script = "([view, values, name]) => behaviours.at(view).frame(values).shapes[name]"
        shape = self.page.evaluate(script, [self.view, self.values, name])
        return np.array([shape["x"], shape["y"]], dtype=float).T

    def colour(self, name):
        return self.root.locator(f"[data-shape={name}]").evaluate("path => path.style.color")

    def still(self, label):
        """The points of the shape that the key calls by this name."""
        panels = self.scene.views[self.view].panels
        shape = next(shape for panel in panels for shape in panel.shapes if shape.label == label)
        return np.array([shape.x, shape.y], dtype=float).T


def box_of(root, key):
    return root.locator(f"[data-key={key}]").get_by_role("textbox")


def type_in(root, key, text):
    box_of(root, key).fill(text)
    box_of(root, key).press("Enter")


def value_of(root, key):
    return float(box_of(root, key).input_value().replace("−", "-"))


def centre(locator):
    # Not bounding_box(), which adds the width of a path's stroke.
    return locator.evaluate(
        "e => { const b = e.getBoundingClientRect(); return [b.x + b.width/2, b.y + b.height/2] }"
    )


def drag(page, start, *stops):
    page.mouse.move(*start)
    page.mouse.down()
    for stop in stops:
        page.mouse.move(*stop, steps=6)
    page.mouse.up()
    page.evaluate(NEXT_FRAME)


def swipe(page, start, end):
    """Drag with a finger."""
    device = page.context.new_cdp_session(page)
    for step, (x, y) in enumerate(np.linspace(start, end, 8).tolist()):
        kind = "touchMove" if step else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate(NEXT_FRAME)


def digits(value, count):
    """A number as the verdicts write it."""
    return np.format_float_positional(float(f"{value:z.{count}g}"), trim="-")
