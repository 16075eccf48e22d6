"""The prompt over a cell that an instructor types in front of the class."""

import ast
import re

from course_lib.common.wording import listed
from course_lib.lessons import Part, cell_variables
from course_lib.practice.catalogue import solved_code


def typing_prompt(part: Part, parts: list[Part]) -> str:
    """What to type, with the names that the code starts from and those that later cells need."""
    set_earlier: set[str] = set()
    read_later: set[str] = set()
    for other in parts:
        if other.line < part.line:
            set_earlier |= cell_variables.defined(solved_code(other), imports=False)
        elif other.line > part.line:
            read_later |= cell_variables.needed(solved_code(other))
    given = cell_variables.needed(part.text) & set_earlier
    to_set = cell_variables.defined(part.text, imports=False) & read_later

    sentences = [f"**{part.prompt}**"]
    if given:
        sentences.append(f"You have {_listed_in_order(given, part.text)}.")
    if to_set:
        sentences.append(f"Later cells need {_listed_in_order(to_set, part.text)}.")
    return " ".join(sentences)


def _listed_in_order(names: set[str], code: str) -> str:
    """The names in the order of the code. A function that it defines has its arguments too."""
    functions = {
        statement.name: f"the function `{statement.name}({ast.unparse(statement.args)})`"
        for statement in ast.parse(code).body
        if isinstance(statement, ast.FunctionDef)
    }
    words = dict.fromkeys(re.findall(r"\w+", code))
    return listed([functions.get(word, f"`{word}`") for word in words if word in names])
