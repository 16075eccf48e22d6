"""Hand-in files, and the overview that an instructor makes from them."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from course_lib.practice import record
from course_tools.classroom import learner_pages, overview, results, safe_reading, submissions
from course_tools.classroom.hand_in import MANIFEST
from course_tools.classroom.results import Learner

MARKER = ".class-overview"  # says that the folder's pages are ours to replace
PAGE, SHEET, LEARNERS = MADE = ("index.html", "class.csv", "learners")


def make_overview(paths: list[Path], out: Path) -> tuple[list[Learner], list[Path]]:
    """Write the overview of these submissions. Returns the learners, and the files not counted."""
    found = submissions.find(paths, ignoring=out)
    _clear(out)
    learners = [_read(one, number, out) for number, one in enumerate(found.submissions, 1)]
    items = results.items()
    (out / PAGE).write_bytes(overview.page(learners, items, found))
    (out / SHEET).write_bytes(results.as_csv(learners, items))
    return learners, found.strays


def _read(submission: submissions.Submission, number: int, out: Path) -> Learner:
    """Read one learner's results, and write their page."""
    learner = Learner(submission.name, f"{LEARNERS}/{number:03}")  # no path holds their name
    pages = learner_pages.Pages(learner, out)
    for name, data in safe_reading.contents(submission.source, learner.problems):
        if name == record.NAME:
            learner.read_record(data)
        elif name != MANIFEST:
            pages.add(name, data)
        else:
            with suppress(ValueError, LookupError, TypeError, RecursionError):
                learner.sent_own_data = json.loads(data)["with_own_data"] is True
    if not learner.has_record and not learner.problems:
        learner.problems.append("There is no record of progress, so nothing counts as started.")
    pages.finish(submission.source)
    return learner


def _clear(out: Path) -> None:
    if not (out / MARKER).exists() and (taken := [name for name in MADE if (out / name).exists()]):
        raise ValueError(f"{out / taken[0]} is not from an earlier overview. Name another folder.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)  # on a hub, learners must not read it
    (out / MARKER).touch()
    if (out / LEARNERS).exists():
        shutil.rmtree(out / LEARNERS)
    (out / LEARNERS).mkdir(mode=0o700)
    for name in (PAGE, SHEET):
        (out / name).touch(mode=0o600)
