"""The rules for how exercises and questions are written. None of them runs an answer."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from course_lib.practice.answer_keys import OptionKey
from course_lib.practice.display import html
from course_lib.practice.exercises import Choose, Function
from course_lib.practice.labs import Step
from course_lib.practice.questions import Question
from course_tools.authoring.rules.essentials import Contents
from course_tools.authoring.rules.problems import Problem

LINE_LENGTH = 100
RUFF = ["--isolated", "--no-cache", "--select=E,F,B", "--ignore=E402,B905", "--output-format=json"]


def problems(contents: Contents) -> Iterator[Problem]:
    source = contents.lesson.source
    for id, exercise in contents.exercises.items():
        for message in (*_is_complete(exercise), *_options(exercise), *_renders(exercise)):
            yield contents.about_exercise(id, message)
    for part, question in contents.questions:
        for message in (*_options(question), *_renders(question)):
            yield Problem(source, part.line, f"{part.text}: {message}")
    yield from _placed_in_order(contents)
    yield from _lengths_give_nothing_away(contents)
    yield from _passes_ruff(contents)


def _is_complete(exercise: Any) -> Iterator[str]:
    if len(exercise.hints) < 2 or len(set(exercise.hints)) < len(exercise.hints):
        yield "Give two hints or more, all different."
    if not (exercise.title and exercise.reasoning):
        yield "Give a title and a `why`."
    if len(exercise.wrong if isinstance(exercise, Choose) else exercise.mistakes) < 2:
        yield "List two mistakes or more."
    if isinstance(exercise, Function | Step) and not exercise.alternatives:
        yield "Add another right answer, with `.alternative`."
    if isinstance(exercise, Step) and max(map(len, exercise.solution.splitlines())) > LINE_LENGTH:
        yield f"Keep the solution's lines within {LINE_LENGTH} characters."


def _lengths(item: OptionKey) -> tuple[int, list[int]]:
    return len(item.right[0]), [len(text) for text, _ in item.wrong]


def _options(item: Any) -> Iterator[str]:
    if not isinstance(item, OptionKey):
        return
    texts, reasons = zip(item.right, *item.wrong, strict=True)
    if not 3 <= len(texts) <= 5:
        yield "Give three to five options."
    if len(set(texts)) < len(texts) or len(set(reasons)) < len(reasons):
        yield "Two options have the same text or the same reason."
    if any(len(reason.split()) < 5 for reason in reasons):
        yield "Explain each option in five words or more."
    if any(re.search(r"(?i)(all|none|both) of the above", text) for text in texts):
        yield 'The options are shuffled, so none can refer to "the above".'
    right, wrong = _lengths(item)
    if not 0.7 * min(wrong) - 5 <= right <= 1.2 * max(wrong) + 5:
        others = f"the others have {min(wrong)} to {max(wrong)}"
        yield f"The right option stands out by its length: it has {right} characters, and {others}."


def _renders(item: Any) -> Iterator[str]:
    is_question = isinstance(item, Question)
    texts = [item.key()] if is_question else [item.prompt, item.reasoning, *item.hints]
    messages = [mistake.message for mistake in getattr(item, "mistakes", []) if mistake.message]
    if len(set(messages)) < len(messages):
        yield "Two mistakes have the same message."
    for text in texts + messages:
        if re.search(r"[\a\b\f\r\t\v]| {8}\\", text):
            yield f"LaTeX needs a raw string, in {text[:40]!r}."
        if "{answer}" in text:
            yield f"{{answer}} is filled in only in the reason for a number, not in {text[:40]!r}."
        if "$" in re.sub(r"(?s)<code.*?</code>|\$\$.*?\$\$", "", html(text)):
            yield f'A $ has no partner, in {text[:40]!r}. For money, write "dollars".'


def _placed_in_order(contents: Contents) -> Iterator[Problem]:
    """`progress()` names the next exercise by its order in the file."""
    placed = list(dict.fromkeys(part.text for part in contents.of_kind("exercise")))
    for id in contents.exercises:
        if id not in placed:
            yield contents.about_exercise(id, f"The text has no `::exercise {id}`.")
    shown = [id for id in placed if id in contents.exercises]
    written = [id for id in contents.exercises if id in placed]
    for id, expected in zip(written, shown, strict=True):
        if id != expected:
            yield contents.about_exercise(id, f"The text shows {expected} first. Use its order.")
            break


def _lengths_give_nothing_away(contents: Contents) -> Iterator[Problem]:
    items = [*contents.exercises.values(), *(question for _, question in contents.questions)]
    lengths = [_lengths(item) for item in items if isinstance(item, OptionKey)]
    allowed = int(max(1, 0.4 * len(lengths)))
    counts = {
        "longest": sum(right > max(wrong) for right, wrong in lengths),
        "shortest": sum(right < min(wrong) for right, wrong in lengths),
    }
    for extreme, count in counts.items():
        if count > allowed:
            found = f"The right option is the {extreme} in {count} of {len(lengths)} questions."
            yield Problem(contents.lesson.source, 1, f"{found} The limit is {allowed}.")


def _passes_ruff(contents: Contents) -> Iterator[Problem]:
    """Learners read the starting code and the solution. ruff comes with the development tools."""
    exercises = {id: one for id, one in contents.exercises.items() if not isinstance(one, Step)}
    if not exercises or not find_spec("ruff"):
        return
    with tempfile.TemporaryDirectory() as folder:
        for id, exercise in exercises.items():
            for which in ("stub", "solution"):
                cell = f"import numpy as np\n{getattr(exercise, which)}\nprint(np)\n"
                Path(folder, f"{id}-{which}.py").write_text(cell, "utf-8")
        command = [sys.executable, "-m", "ruff", "check", f"--line-length={LINE_LENGTH}", *RUFF]
        report = subprocess.run([*command, folder], capture_output=True, check=False).stdout
    for finding in json.loads(report):
        id, _, which = Path(finding["filename"]).stem.partition("-")
        yield contents.about_exercise(id, f"In its {which}, ruff finds: {finding['message']}.")
