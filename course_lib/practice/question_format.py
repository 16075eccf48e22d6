"""Read a quiz question from its lesson's Markdown. docs/author/ describes the format."""

import ast
import re
import shlex
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from course_lib.lessons import QUOTED
from course_lib.practice.questions import Choice, Numeric

OPTION = re.compile(r"^- \[([x ])\] (.+)((?:\n +\S.*)+)\n?", re.MULTILINE)
GIVEN = re.compile(r"^- (\w+) = (.+)\n?", re.MULTILINE)


def read_question(block: str) -> Choice | Numeric:
    """The question that one `::quiz` paragraph describes."""
    heading, _, body = block.partition("\n")
    id, *words = shlex.split(heading)
    settings = dict(word.partition("=")[::2] for word in words)
    text = GIVEN.sub("", OPTION.sub("", body)).strip()
    options = OPTION.findall(body)
    right, wrong = (
        [(option, " ".join(why.split())) for mark, option, why in options if mark == wanted]
        for wanted in "x "
    )
    if len(right) != 1 or not wrong or "- [" in text or settings.keys() - {"decimals", "unit"}:
        raise ValueError(
            f"The question {id!r} needs its text, one option marked `- [x]` and others marked "
            "`- [ ]`, each with its reason indented below it, and no blank line among them."
        )
    if "decimals" not in settings:
        return Choice(text, right=right[0], wrong=wrong)
    givens = {name: ast.literal_eval(f"[{values}]") for name, values in GIVEN.findall(body)}
    make = partial(_numeric, text, right[0], wrong, settings)
    question = make({name: values[0] for name, values in givens.items()})
    question.givens, question.with_givens = givens, make
    return question


def _numeric(
    text: str,
    right: tuple[str, str],
    wrong: list[tuple[str, str]],
    settings: dict[str, str],
    values: dict[str, Any],
) -> Numeric:
    def value(expression: str) -> Any:
        return eval(expression.strip("`"), {"np": np, **values})

    def written(field: re.Match[str]) -> str:
        expression, _, form = field[1].partition(":")
        found = value(expression)
        plain = ",.10g" if isinstance(found, Real) else ""
        return re.sub(r"^-(?=\d)", "−", format(found, form or plain))

    question = Numeric(
        QUOTED.sub(written, text),
        answer=value(right[0]),
        why=QUOTED.sub(written, right[1]),
        decimals=int(settings["decimals"]),
        unit=settings.get("unit", ""),
    )
    for number, (expression, why) in enumerate(wrong, start=1):
        question.mistake(f"mistake_{number}", value(expression), QUOTED.sub(written, why))
    return question
