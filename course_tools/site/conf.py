"""Sphinx's settings for the site."""

from typing import Any

project = html_title = "Regression, by hand and by code"
language = "en"
extensions = ["myst_parser"]
exclude_patterns = ["files"]
myst_enable_extensions = ["dollarmath"]
smartquotes = False
add_module_names = False
toc_object_entries_show_parents = "hide"

mathjax_path = "mathjax/startup.js"
mathjax3_config = {
    "loader": {
        "load": ["input/tex", "output/chtml", "a11y/assistive-mml"],
        "paths": {"fonts": "[mathjax]"},
    },
    "output": {"displayOverflow": "linebreak"},  # a formula that is too wide takes more lines
}
mathjax4_config = mathjax3_config  # the name that newer versions of Sphinx and MyST look under

html_theme = "sphinx_book_theme"
html_static_path = ["static"]
templates_path = ["templates"]
html_css_files = ["canvas.css", "course.css", "live.css"]
html_js_files = [("page.js", {"defer": "defer"})]
html_favicon = "static/icon.svg"
html_copy_source = False
html_show_copyright = False
html_context = {"default_mode": "auto"}
html_theme_options = {
    "navbar_persistent": [],  # the sidebar has the search box
    "enable_search_shortcuts": False,  # Sphinx would take each / that is typed in an editor
    "navigation_with_keys": False,  # and the arrow keys
    "use_download_button": False,
    "use_fullscreen_button": False,
    "footer_content_items": ["extra-footer.html"],
    "extra_footer": "The course is under the MIT licence, and each dataset keeps its own terms. "
    "The site runs on Pyodide (Mozilla Public License 2.0), NumPy, CodeMirror and MathJax: "
    '<a href="_static/licences.txt">licences</a>.',
}


def setup(app: Any) -> None:
    app.set_html_assets_policy("always")  # Sphinx cannot see the maths inside a quiz's HTML
