"""Hand-in files, and the overview that an instructor makes from them."""

import shutil
from pathlib import Path

from course_tools.classroom import learner_pages, overview, results, submissions
from course_tools.classroom.results import Learner

MARKER = ".class-overview"  # says that the folder's pages are ours to replace
MADE = ("index.html", "class.csv", "learners")


def make_overview(paths: list[Path], out: Path) -> list[Learner]:
    """Write the overview of these folders and hand-in files, and return what was read."""
    found = submissions.find(paths, out)
    _clear(out)
    learners = []
    for number, (name, path) in enumerate(found, 1):
        learner = Learner(name, f"learners/{number:03}")  # no learner has a say in a file's name
        pages = learner_pages.Pages(learner, out)
        for file, data in submissions.contents(path, learner.problems):
            if file.endswith(".ipynb"):
                pages.add(file, data)
            else:
                learner.read_record(data)
        if not learner.has_record and not learner.problems:
            learner.problems.append("There is no record of progress, so nothing counts as started.")
        pages.finish(path)
        learners.append(learner)
    items = results.items()
    (out / "index.html").write_bytes(overview.page(learners, items))
    (out / "class.csv").write_bytes(results.as_csv(learners, items))
    return learners


def _clear(out: Path) -> None:
    if not (out / MARKER).exists() and (taken := [name for name in MADE if (out / name).exists()]):
        raise ValueError(f"{out / taken[0]} is not from an earlier overview. Name another folder.")
    out.mkdir(mode=0o700, parents=True, exist_ok=True)  # on a hub, learners must not read it
    (out / MARKER).touch()
    if (out / "learners").exists():
        shutil.rmtree(out / "learners")
    (out / "learners").mkdir(mode=0o700)
    for name in MADE[:2]:
        (out / name).touch(mode=0o600)
