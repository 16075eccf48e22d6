"""How often `check` finds the cause of a wrong function, and the right line.

    python -m benchmarks.tutor [HOW_MANY] [--show]

Slips are drawn, with a seed, from all the one-token slips of each set of right answers. `--show`
prints the answers that got no cause, or a wrong line.
"""

import ast
import linecache
import random
import statistics
import sys
import time
import tomllib
from collections.abc import Iterable, Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.slips import slips
from course_lib.practice import catalogue
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Function
from course_lib.practice.function_source import definition
from course_lib.practice.functions import judge_function

BEGINNERS = Path(__file__).with_name("beginners.toml")


class Answer(NamedTuple):
    exercise: Function
    source: str
    lines: list[int]  # those at fault
    around: dict[str, Any]  # the names that the answer may use


def judged(answer: Answer) -> Feedback:
    """The feedback on an answer that is run as a notebook's cell is."""
    source, file = answer.source, f"<cell {hash(answer.source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    notebook = {"np": np, **answer.around}
    exec(compile(source, file, "exec"), notebook)
    return judge_function(answer.exercise, notebook[answer.exercise.name])


def _functions() -> list[Function]:
    return [one for one in catalogue.exercises().values() if isinstance(one, Function)]


def _slipped(exercise: Function, source: str, around: dict[str, Any]) -> Iterator[Answer]:
    for _, faulty, line in slips(source, exercise.name):
        yield Answer(exercise, faulty, [line], around)


def in_solutions() -> Iterator[Answer]:
    for exercise in _functions():
        yield from _slipped(exercise, exercise.solution, {})


def in_alternatives() -> Iterator[Answer]:
    for exercise in _functions():
        for other in filter(definition, exercise.alternatives):
            tree: Any = deepcopy(definition(other))
            body = tree.body if isinstance(tree.body, list) else [ast.Return(tree.body)]
            for argument in tree.args.args:
                argument.annotation = None
            lines = "\n".join(map(ast.unparse, body)).replace("\n", "\n    ")
            source = f"def {exercise.name}({ast.unparse(tree.args)}):\n    {lines}"
            yield from _slipped(exercise, source, other.__globals__)


def by_beginners() -> Iterator[Answer]:
    for one in tomllib.loads(BEGINNERS.read_text("utf-8"))["answer"]:
        yield Answer(catalogue.find("exercises", one["id"]), one["code"], one["lines"], {})


def measure(title: str, answers: Iterable[Answer], most: int, show: bool) -> None:
    answers = list(answers)
    random.Random(0).shuffle(answers)
    results, seconds = [], []
    for answer in answers[:most]:
        began = time.process_time()
        if (feedback := judged(answer)).status == "incorrect":  # some slips change nothing
            seconds.append(time.process_time() - began)
            results.append((answer, feedback))
    no_cause = [pair for pair in results if pair[1].cause is None]
    named = [pair for pair in results if pair[1].line is not None]
    wrong_line = [
        (answer, feedback) for answer, feedback in named if feedback.line not in answer.lines
    ]
    print(
        f"{title}: {len(results)} wrong answers; no cause {len(no_cause) / len(results):.1%}; "
        f"a line named for {len(named) / len(results):.1%}, "
        f"and right for {1 - len(wrong_line) / len(named):.1%} of those; CPU seconds: "
        f"median {statistics.median(seconds):.2f}, 95th percentile {np.percentile(seconds, 95):.2f}"
    )
    if not show:
        return
    for answer, feedback in no_cause + wrong_line:
        print(f"\n{answer.source}\n# {answer.lines}, not {feedback.line}: {feedback.diagnosis}\n")


def main(words: list[str]) -> None:
    most = next((int(word) for word in words if word.isdigit()), 10_000)
    for title, answers in {
        "Slips in the solutions": in_solutions,
        "Slips in the alternatives": in_alternatives,
        "Model-written beginners' answers": by_beginners,
    }.items():
        measure(title, answers(), most, "--show" in words)


if __name__ == "__main__":
    main(sys.argv[1:])
