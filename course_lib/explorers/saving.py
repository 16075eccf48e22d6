"""Keep explorers readable in a notebook that was saved and opened again.

A saved widget outlives its kernel, and JupyterLab then shows "model not found" in its place.
Without the widget, the same output shows its still picture. Start Jupyter with `OPTION` to drop
the widget from the saved file; the open page is not touched.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"
OPTION = f"--ContentsManager.pre_save_hook={__name__}.keep_pictures"


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """Jupyter's pre-save hook: drop the widget from each output that also has a still form."""
    if model.get("type") != "notebook":
        return
    for cell in (model.get("content") or {}).get("cells", []):
        for output in cell.get("outputs", []):
            if {"text/html", "text/markdown"} & output.get("data", {}).keys():
                output["data"].pop(WIDGET, None)
