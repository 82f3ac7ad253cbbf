"""Run Sphinx on one edition's pages."""

from html import escape
from pathlib import Path

from helpers._course.shared.update import Files
from helpers.language import CHINESE, ENGLISH, LOCALE_FOLDER, N_, TAGS, _
from regression_course.old_browser import old_browser_notice
from regression_course.site.tools import OUTPUT, run_tool

HERE = Path(__file__).parent
# The words of the theme and our templates that Sphinx's own catalogue lacks.
THEME_WORDS = [N_("Back to top"), N_("Skip to content"), N_("On this page"), N_("Home")]
THEME_WORDS += [N_("Previous"), N_("Next"), N_("Scroll sideways for more columns")]
OTHER_EDITION = {
    ENGLISH: {"name": "中文", "tag": TAGS[CHINESE], "folder": f"{CHINESE}/"},
    CHINESE: {"name": "English", "tag": TAGS[ENGLISH], "folder": "../"},
}


def sphinx_files(
    sources: Files, title: str, language: str, others: list[str]
) -> tuple[Files, list[str]]:
    """Build one edition's pages, and return them with Sphinx's warnings, such as a dead link's.

    `others` names the lessons of the other edition, for the link between the two.
    """
    locale = TAGS[language].replace("-", "_")
    if language != ENGLISH:
        words = (LOCALE_FOLDER / language / "messages.mo").read_bytes()
        sources[f"locales/{locale}/LC_MESSAGES/sphinx.mo"] = words
    other = OTHER_EDITION[language] | {"pages": [*others, "glossary", "data", "practice"]}
    title = escape(_(title))
    settings = {
        "project": title,
        "html_title": title,
        "extensions": ["myst_nb", f"{__package__}.sphinx_extension"],
        "language": locale,
        "smartquotes": language == ENGLISH,
        "templates_path": [str(HERE / "templates")],
        "html_context": {"other_edition": others and other, "old_browser": old_browser_notice()},
        "nb_execution_mode": "off",
        "nb_code_prompt_show": _("Show the result"),
        "nb_code_prompt_hide": _("Hide the result"),
        "myst_enable_extensions": ["dollarmath"],
        "myst_heading_anchors": 3,
        "html_math_renderer": "mathml",
        "html_theme": "furo",
        "html_theme_options": {"top_of_page_buttons": []},
        "html_static_path": [str(HERE / "static")],
        "html_css_files": ["site.css"],
        "html_js_files": [("site.js", {"defer": "defer"})],
        "html_copy_source": False,
        "html_show_copyright": False,
        "html_use_index": False,
        "pygments_style": "a11y-high-contrast-light",
        "pygments_dark_style": "a11y-high-contrast-dark",
    }
    lines = [f"{name} = {value!r}" for name, value in settings.items()]
    sources["conf.py"] = "\n".join(lines).encode()
    return run_tool(["sphinx", "-q", "--no-color", "-d", ".doctrees", ".", OUTPUT], sources)
