"""The library's reference, from its docstrings."""

import inspect
import re
from collections.abc import Iterator
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any

import course_lib
from course_tools.site.markup import blocks, contents, fenced

TOP_LEVEL = {
    "Models": [name for name in course_lib.__all__ if name[0].isupper()],
    "Your own data": ["read_table", "prepare", "read_project", "audit"],
    "Practice": ["check", "hint", "solution", "quiz", "review", "progress"],
    "Cases": ["case"],
    "The exam": ["exam_case", "exam_question", "mark_exam", "sit_exam_again"],
    "Graded work": ["open_assignment"],
}
MODULES = ("datasets", "metrics", "selection", "solvers", "plots", "explorers", "live")
EXAMPLE = re.compile(r"^>>> .*(?:\n.+)*", re.MULTILINE)
INTRODUCTION = """# The library

`course_lib` is the small library that the lessons use. Import each name from it, as in
`from course_lib import LinearRegression, metrics`."""


def pages() -> dict[str, str]:
    """The Markdown of each page, by the page's name."""
    made = {}
    for title, names in TOP_LEVEL.items():
        made[f"library-{title.split()[-1].lower()}"] = _page(title, "", course_lib, names)
    for name in MODULES:
        module = import_module(f"course_lib.{name}")
        made[f"library-{name}"] = _page(name, _docstring(module), module, public_names(module))
    return made | {"library": blocks(INTRODUCTION, contents(made, ":maxdepth: 1"))}


def public_names(module: ModuleType) -> list[str]:
    """A module's `__all__` or `NAMES`, or else the public names that it defines."""
    defined = [
        name
        for name, value in vars(module).items()
        if name[0] != "_" and getattr(value, "__module__", "") == module.__name__
    ]
    return getattr(module, "__all__", None) or getattr(module, "NAMES", None) or defined


def _page(title: str, introduction: str, module: ModuleType, names: list[str]) -> str:
    current = fenced(f"{{py:currentmodule}} {module.__name__}", "")
    entries = (_entry(name, getattr(module, name)) for name in names)
    return blocks(f"# {title}", introduction, current, *entries)


def _entry(name: str, value: Any, kind: str = "function") -> str:
    if inspect.ismodule(value) and not callable(value):
        inside = [_entry(f"{name}.{one}", getattr(value, one)) for one in public_names(value)]
        return blocks(*inside)
    if inspect.isclass(value) and issubclass(value, Exception):
        heading, members = f"{{py:exception}} {name}", []
    elif inspect.isclass(value):
        heading, members = f"{{py:class}} {name}{_parameters(value)}", list(_members(value))
    elif callable(value):
        heading, members = f"{{py:{kind}}} {name}{_parameters(value)}", []
    else:
        heading, members = f"{{py:property}} {name}", []
    return fenced(heading, "\n" + blocks(_docstring(value), *members))


def _members(cls: type) -> Iterator[str]:
    """A class's documented methods and properties, the inherited ones too."""
    for name, member in inspect.getmembers(cls):
        shown = inspect.isfunction(member) or isinstance(member, property | cached_property)
        if shown and name[0] != "_" and inspect.getdoc(member):
            yield _entry(name, member, "method")


def _parameters(function: Any) -> str:
    """The signature as a learner would type it: no annotations and no `self`."""
    plain = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(plain)))


def _docstring(value: Any) -> str:
    return EXAMPLE.sub(lambda example: fenced("pycon", example[0]), inspect.getdoc(value) or "")
