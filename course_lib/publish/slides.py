"""Deal the live edition's cells onto slides of 1280 x 720, from estimates of their heights."""

import math

from nbformat import NotebookNode

ROOM = 640  # pixels

# jupyterlab-deck's companion, jupyterlab-fonts, applies these styles while the deck is showing.
STYLES = {
    "&.jp-Deck": {
        "--jp-content-font-size1": "18px",
        "--jp-code-font-size": "16px",
        "box-shadow": "0 0 0 100px var(--jp-layout-color0)",  # covers the grey at each side
    },
    # The blank space that follows a notebook would let every slide scroll out of sight.
    "&.jp-Deck .jp-WindowedPanel-outer::after": {"display": "none"},
}
METADATA = {"@deathbeds/jupyterlab-fonts": {"styles": {":root": STYLES}}}


def height(cell: NotebookNode) -> float:
    """Roughly how many pixels a cell takes on a slide, with its output."""
    lines = cell.source.splitlines()
    if cell.cell_type == "markdown":
        return 40 + 30 * sum(math.ceil(len(line) / 100) for line in lines)
    return 30 + 18 * len(lines) + sum(map(_output_height, cell.outputs))


def _output_height(output: NotebookNode) -> float:
    data = output.get("data", {})
    if "<img" in data.get("text/html", "") or "<details" in data.get("text/html", ""):
        return 480
    return 30 + 28 * len(output.get("text", data.get("text/plain", "")).splitlines())


def slide_types(cells: list[NotebookNode]) -> list[str]:
    """For each cell: "slide" at a section, "subslide" when the slide is full, otherwise ""."""
    types, used = [], 0.0
    for cell in cells:
        if cell.cell_type == "markdown" and cell.source.startswith(("# ", "## ")):
            types.append("slide")
        else:
            types.append("subslide" if used + height(cell) > ROOM else "")
        used = height(cell) + (0 if types[-1] else used)
    return types
