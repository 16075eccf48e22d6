"""Make each new JupyterLab page start as a notebook, even while another page shows slides.

jupyterlab-deck saves "slides are showing" in the user's settings. Every page that opens later
would read that, and show its own notebook as slides.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyterlab.commands import get_user_settings_dir

SETTINGS = "@deathbeds/jupyterlab-deck/plugin.jupyterlab-settings"


def switch_off_for_new_pages(server_settings: dict[str, Any]) -> None:
    """Clear the setting whenever a page is served. Pages that are open do not read it again."""
    earlier_hook = server_settings.get("page_config_hook")  # JupyterHub has one

    def hook(handler: Any, page_config: dict[str, Any]) -> dict[str, Any]:
        _clear_setting()
        return earlier_hook(handler, page_config) if earlier_hook else page_config

    server_settings["page_config_hook"] = hook


def _clear_setting() -> None:
    file = Path(get_user_settings_dir(), SETTINGS)
    with suppress(OSError):  # there is no such file until slides have been shown
        saved = file.read_bytes()  # JSON with comments, which must be kept
        cleared = re.sub(rb'("active"\s*:\s*)true', rb"\1false", saved)
        if cleared != saved:
            file.write_bytes(cleared)
