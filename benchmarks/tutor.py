"""How often `check` finds the cause of a wrong function, and the right line.

    python -m benchmarks.tutor [HOW_MANY] [--seed SEED] [--only WORDS] [--show]

Slips are drawn, with a seed, from the one-token slips of each set of right answers. Seeds 0 and 1
were used to tune the search for two slips. `--only` runs the sets with these words in their titles.
`--show` prints the answers that got no cause, or a wrong line.
"""

import argparse
import ast
import linecache
import random
import statistics
import time
import tomllib
from collections.abc import Iterable, Iterator
from copy import copy, deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from benchmarks.slips import slips, two_slips
from course_lib.common import safe_calls
from course_lib.practice import catalogue
from course_lib.practice.display import Feedback
from course_lib.practice.exercises import Function
from course_lib.practice.function_source import definition
from course_lib.practice.functions import judge_function

BEGINNERS = Path(__file__).with_name("beginners.toml")
PAIRS_EACH = 10  # two-slip answers that are made from each right answer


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


def solutions() -> Iterator[Answer]:
    return (Answer(exercise, exercise.solution, [], {}) for exercise in _functions())


def alternatives() -> Iterator[Answer]:
    """Each alternative, for an exercise that does not list it: the tutor must not have seen it."""
    for exercise in _functions():
        for other in filter(definition, exercise.alternatives):
            tree: Any = deepcopy(definition(other))
            body = tree.body if isinstance(tree.body, list) else [ast.Return(tree.body)]
            for argument in tree.args.args:
                argument.annotation = None
            lines = "\n".join(map(ast.unparse, body)).replace("\n", "\n    ")
            source = f"def {exercise.name}({ast.unparse(tree.args)}):\n    {lines}"
            without = copy(exercise)
            without.alternatives = [one for one in exercise.alternatives if one is not other]
            yield Answer(without, source, [], other.__globals__)


def with_one_slip(right_answers: Iterable[Answer]) -> Iterator[Answer]:
    for right in right_answers:
        for _, faulty, line in slips(right.source, right.exercise.name):
            yield right._replace(source=faulty, lines=[line])


def _has_a_right_line(answer: Answer) -> bool:
    tree = ast.parse(answer.source).body[-1]
    assert isinstance(tree, ast.FunctionDef)
    body = tree.body[1:] if ast.get_docstring(tree) else tree.body
    statements = [node for part in body for node in ast.walk(part) if isinstance(node, ast.stmt)]
    return any(statement.lineno not in answer.lines for statement in statements)


def with_two_slips(right_answers: Iterable[Answer], seed: int) -> Iterator[Answer]:
    """Answers with a fault on every line are left out, because any line would be right."""
    chooser = random.Random(seed)
    for right in right_answers:
        drawn = [two_slips(right.source, right.exercise.name, chooser) for _ in range(PAIRS_EACH)]
        for faulty, lines in dict(filter(None, drawn)).items():
            if _has_a_right_line(answer := right._replace(source=faulty, lines=lines)):
                yield answer


def by_beginners() -> Iterator[Answer]:
    for one in tomllib.loads(BEGINNERS.read_text("utf-8"))["answer"]:
        yield Answer(catalogue.find("exercises", one["id"]), one["code"], one["lines"], {})


def measure(title: str, answers: Iterable[Answer], most: int, seed: int, show: bool) -> None:
    answers = list(answers)
    random.Random(seed).shuffle(answers)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("most", type=int, nargs="?", default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    safe_calls.PATIENCE = 100  # so that only CPU time counts, however busy the machine is
    for title, answers in {
        "One slip in a solution": with_one_slip(solutions()),
        "One slip in an alternative": with_one_slip(alternatives()),
        "Two slips in a solution": with_two_slips(solutions(), options.seed),
        "Two slips in an alternative": with_two_slips(alternatives(), options.seed),
        "Model-written beginners' answers": by_beginners(),
    }.items():
        if options.only in title:
            measure(title, answers, options.most, options.seed, options.show)


if __name__ == "__main__":
    main()
