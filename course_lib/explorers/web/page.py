"""Answer the messages that `mount.js` sends for the explorers of a web page."""

import json
from typing import Any

from course_lib.explorers.kit import Explorer
from course_lib.explorers.web.scenes import play

EXPLORERS: dict[str, Explorer] = {}


def answer(text: str, namespace: dict[str, Any]) -> str:
    """Answer a message with what has changed. `namespace` is where the visitor's code runs."""
    message = json.loads(text)
    if "scene" in message:
        ex = EXPLORERS[message["key"]] = play(message["scene"], namespace)
        return json.dumps({"stills": ex.stills, "frame": ex.frame})
    ex = EXPLORERS[message["key"]]
    before = {"stills": ex.stills, "frame": ex.frame}
    if "inputs" in message:
        ex.receive(message)
    else:
        ex.refresh()
    return json.dumps({name: vars(ex)[name] for name in before if vars(ex)[name] != before[name]})
