"""How fair cases are, and how hard to fake: python -m benchmarks.cases [SEEDS]"""

import io
import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from types import SimpleNamespace

import numpy as np

from benchmarks import case_routes
from course_lib.cases import SKILLS, Case, Key, debrief, draw, judge
from course_lib.cases.key import NEW_FILE, TABLE_FILE, Answer


def worked(case: Case) -> Answer:
    """What the case's worked code submits, when it is run on the case's CSV files."""
    task, answer = case.task, {}
    files = {name: io.StringIO(text) for name, text in task.files().items()}
    job = SimpleNamespace(
        path=files[TABLE_FILE],
        new_path=files.get(NEW_FILE),
        target=task.target,
        treatment=task.treatment,
        submit=lambda **given: answer.update(given),
    )
    with redirect_stdout(io.StringIO()):
        exec(case.key.solution, {"job": job})
    return answer


ROUTES: dict[str, Callable[[Case], Answer]] = {
    "worked": worked,
    "second": lambda case: case_routes.checklist(case.task),
    "careless": lambda case: case.key.careless[0].answer,
}
LAZY: dict[str, Callable[[Case], Answer]] = {
    "mean": lambda case: case_routes.mean(case.task),
    "line": lambda case: case_routes.line(case.task),
    "boosting": lambda case: case_routes.boosting(case.task),
}


def report(name: str, cases: list[Case], routes: dict[str, Callable[[Case], Answer]]) -> None:
    shares = {
        route: np.mean([judge(case.key, answer(case)).passed for case in cases])
        for route, answer in routes.items()
    }
    print(f"{name:14}", *(f"{route} {share:4.0%}  " for route, share in shares.items()), flush=True)


def main(seeds: int) -> None:
    print(f"Share of {seeds} cases that each route passes")
    for skill in SKILLS:
        report(skill, [draw(skill, seed=seed) for seed in range(seeds)], ROUTES)
    report("two skills", [draw(seed=seed, level=2) for seed in range(seeds)], ROUTES)

    start = time.process_time()
    mixed = [draw(seed=seed) for seed in range(seeds)]
    drawing = (time.process_time() - start) / seeds
    report("mixed", mixed, LAZY)

    stored = [case.key.to_json() for case in mixed]
    start = time.process_time()
    for key in map(Key.from_json, stored):
        debrief(key, judge(key, key.careless[0].answer))
    marking = (time.process_time() - start) / seeds
    print(f"CPU seconds a case: {drawing:.3f} to draw; {marking:.3f} to load, judge and debrief")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100)
