"""Save and replay scenes. A scene is an explorer's name, arguments and `set` calls, as JSON."""

import json
from collections.abc import Mapping
from pkgutil import resolve_name
from typing import Any

import numpy as np

from course_lib import explorers
from course_lib.common.inputs import column_names
from course_lib.explorers.kit import Explorer
from course_lib.solvers.maze import Maze


class Column(np.ndarray):
    """An array with the name that labels its axis."""

    name: str | None = None


def write(name: str, args: Any, kwargs: Any, moves: Any, sources: Mapping[str, str]) -> str:
    """The scene of a call. `sources` holds the `def` of each of the lesson's own functions."""

    def to_json(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, Maze):
            return repr(value)
        if isinstance(value, range):
            return list(value)
        if hasattr(value, "columns"):
            return {column: value[column] for column in value.columns}
        if hasattr(value, "__array__"):
            (called,) = column_names(value) or [""]
            return {"$column": np.asarray(value).tolist(), "name": called or None}
        if callable(value) and value.__module__.startswith(("course_lib", "numpy")):
            return {"$library": f"{value.__module__}:{value.__name__}"}
        if callable(value) and value.__name__ in sources:
            return {"$function": value.__name__, "source": sources[value.__name__]}
        raise ValueError(
            f"The site cannot give {value!r} to {name}. Pass numbers, text, arrays, columns, "
            "tables, or a function that the lesson defines with `def`."
        )

    return json.dumps([name, args, kwargs, moves], default=to_json, separators=(",", ":"))


def play(scene: str, namespace: dict[str, Any]) -> Explorer:
    """Make a scene's explorer, with the lesson's functions until the visitor writes their own."""

    def from_json(entry: dict[str, Any]) -> Any:
        if "$column" in entry:
            column = np.array(entry["$column"]).view(Column)
            column.name = entry["name"]
            return column
        if "$library" in entry:
            return resolve_name(entry["$library"])
        if "$function" in entry:
            if not callable(namespace.get(entry["$function"])):
                namespace.setdefault("np", np)
                exec(entry["source"], namespace)
            return namespace[entry["$function"]]
        return entry

    name, args, kwargs, moves = json.loads(scene, object_hook=from_json)
    ex: Explorer = getattr(explorers, name)(*args, **kwargs)
    for label, value in moves:
        ex.set(label, value)
    return ex.start_here()
