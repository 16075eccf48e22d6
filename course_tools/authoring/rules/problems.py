"""A broken rule, with the file and line at which to mend it."""

import ast
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from course_lib.lessons import Lesson
from course_lib.lessons.blocks import Fault


class Problem(NamedTuple):
    file: Path
    line: int
    message: str

    def __str__(self) -> str:
        here = Path.cwd()
        file = self.file.relative_to(here) if self.file.is_relative_to(here) else self.file
        return f"{file}:{self.line}: {self.message}"


def in_source(lesson: Lesson, faults: Iterable[Fault]) -> list[Problem]:
    return [Problem(lesson.source, line, message) for line, message in faults]


def definition_lines(file: Path) -> dict[str, list[int]]:
    """For each name, the lines at the top level of a Python file that assign or define it."""
    lines = defaultdict(list)
    for statement in ast.parse(file.read_bytes()).body if file.exists() else []:
        match statement:
            case ast.FunctionDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                lines[name].append(statement.lineno)
            case ast.Assign(targets=targets):
                for target in targets:
                    if isinstance(target, ast.Name):
                        lines[target.id].append(statement.lineno)
    return dict(lines)
