"""Sphinx's settings. The pages are plain Markdown, and `index.md` orders them."""

from importlib import metadata

project = "feinsum"
version = release = metadata.version("feinsum-py")

extensions = ["myst_parser"]
myst_heading_anchors = 3
nitpicky = True
smartquotes = False  # it would turn the `--` of a flag into a dash

html_theme = "furo"
html_title = f"feinsum {release}"
html_show_copyright = False
