"""The notebook of one learner's assignment."""

import json
from typing import Any

from course_lib.assignments.work import renamed
from course_lib.cases import Task, describe
from course_lib.cases.answers import submit_call
from course_lib.cases.judging import CLAIM_LIMIT, ERROR_LIMIT, GAIN_NEEDED, SHARES
from course_lib.practice.display import code
from course_tools.classroom.graded import calculations
from course_tools.classroom.graded.plan import Plan, Slot, points_text

Cell = tuple[str, str]  # its type and its text

INTRODUCTION = """\
Your data is your own, so other learners' answers will differ from yours. Use any Python tools, \
and add as many cells as you need.

1. Run the cell below. Run it again whenever you restart the kernel.
2. Do each task, and run the cell that saves its answer. You are told whether the answer can be \
read, but not whether it is right. You can change it as often as you like.
3. Run the last cell, and send the file that it makes to your instructor."""
SET_UP = """\
import numpy as np
import pandas as pd

from course_lib import open_assignment

assignment = open_assignment()
assignment"""
QUESTIONS = """\
## Numeric questions

These questions are about `flats`, an invented table of {rows} flats for rent. Every model has an \
intercept. An answer gets its points if it is within one unit of the last digit that is asked for. \
You may give more digits, so you need not round.

| Column | Meaning |
|:--|:--|
{columns}"""
RULES = {
    "predict": (
        f"You get {SHARES['predictions']:.0%} of the points if your RMSE on the new rows is at "
        f"most {ERROR_LIMIT - 1:.0%} above that of a sound analysis. You get the other "
        f"{SHARES['claim']:.0%} if the RMSE that you expect is close to your real one: the larger "
        f"may be up to {CLAIM_LIMIT} times the smaller."
    ),
    "classify": (
        "A sound analysis has a lower log loss than one probability for all rows. You get the "
        f"points if your probabilities achieve at least {GAIN_NEEDED:.0%} of that improvement."
    ),
    "explain": (
        f"You get {SHARES['effect']:.0%} of the points if your estimate is close to the true "
        f"effect, or to a sound estimate from your table. You get the other "
        f"{SHARES['interval']:.0%} if your interval is centred on such an estimate, is about "
        "as wide as a sound one, and contains the true effect or the sound estimate."
    ),
}
HAND_IN = """\
## Hand in

This cell puts your saved answers into one file, and lists them. Check the list, and then send the \
file. Only that file is marked, and not this notebook."""


def notebook(plan: Plan, id: str, tasks: dict[str, Task]) -> bytes:
    """`tasks` holds the learner's cases, by name."""
    facts = f"This copy is for {code(id)}. It is worth {points_text(plan.out_of)}."
    if plan.options.due:
        facts += f" **Due: {plan.options.due}**"
    cells = [("markdown", f"# {plan.options.title}\n\n{facts}\n\n{INTRODUCTION}"), ("code", SET_UP)]
    if plan.options.questions:
        columns = [f"| `{name}` | {meaning} |" for name, meaning in calculations.COLUMNS.items()]
        cells += [
            ("markdown", QUESTIONS.format(rows=calculations.ROWS, columns="\n".join(columns))),
            ("code", f'flats = pd.read_csv("{calculations.FILE}")\nflats.head()'),
        ]
    for slot in plan.slots:
        if slot.kind == "question":
            cells += _question(slot)
        elif slot.kind == "case":
            cells += _case(slot, tasks[slot.name])
        else:
            cells += _written(slot, plan.options.written)
    cells += [("markdown", HAND_IN), ("code", "assignment.hand_in()")]
    return _as_file(cells)


def _heading(slot: Slot) -> str:
    return f"{slot.heading} ({points_text(slot.points)})"


def _number(slot: Slot) -> str:
    return slot.name.partition("_")[2]


def _question(slot: Slot) -> list[Cell]:
    prompt = calculations.calculations()[slot.topic].prompt
    return [
        ("markdown", f"### {_heading(slot)}\n\n{prompt}"),
        ("code", f"answer = ...\n\nassignment.answer({_number(slot)}, answer)"),
    ]


def _case(slot: Slot, task: Task) -> list[Cell]:
    """Each case has its own variables, so that cells run out of order do not mix two cases."""
    name, number = slot.name, _number(slot)
    reading = [f"{name} = assignment.case({number})", f"table_{number} = pd.read_csv({name}.path)"]
    if task.new_rows:
        reading.append(f"new_{number} = pd.read_csv({name}.new_path)")
    brief = renamed(describe(task), name)
    return [
        ("markdown", f"## {_heading(slot)}\n\n{brief}\n\n**Marks.** {RULES[task.kind]}"),
        ("code", "\n".join([*reading, f"table_{number}.head()"])),
        ("code", "# Your analysis"),
        ("code", renamed(submit_call(task.kind), name)),
    ]


def _written(slot: Slot, question: str) -> list[Cell]:
    return [
        ("markdown", f"## {_heading(slot)}\n\n{question}"),
        ("code", 'assignment.write(r"""\n\n""")'),
    ]


def _as_file(cells: list[Cell]) -> bytes:
    stored: list[dict[str, Any]] = []
    for place, (kind, text) in enumerate(cells):
        stored.append({"cell_type": kind, "id": f"cell-{place}", "metadata": {}, "source": text})
        if kind == "code":
            stored[-1] |= {"execution_count": None, "outputs": []}
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {
        "cells": stored,
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(whole, indent=1).encode()
