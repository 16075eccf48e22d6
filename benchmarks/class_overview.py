"""Time the class overview for 300 learners, compared with only parsing their files."""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from course_lib.lessons import lessons, notebook_format
from course_lib.practice import record
from course_lib.practice.record_format import History, Try
from course_tools.classroom import make_overview, results

LEARNERS = 300


def make_class(homes: Path, count: int) -> None:
    """Learners with results of their own. They share one set of notebooks, every answer edited."""
    (first := homes / "learner000" / "my-course").mkdir(parents=True)
    for lesson in lessons():
        notebook = notebook_format.tidied(json.loads(lesson.notebook.read_bytes()))
        notebook_format.stamp(notebook)["lesson"] = lesson.number
        for cell in notebook["cells"]:
            if notebook_format.role(cell).startswith("exercise"):
                cell["source"] += "  # mine"
        (first / lesson.notebook.name).write_text(json.dumps(notebook), "utf-8")
    rng, items = np.random.default_rng(0), results.items()
    for number in range(count):
        folder, history = homes / f"learner{number:03}" / "my-course", History()
        folder.mkdir(parents=True, exist_ok=True)
        for file in first.glob("*.ipynb") if number else []:
            os.link(file, folder / file.name)
        for item in items[: rng.integers(len(items) // 2, len(items))]:
            history.add(*item.key, Try(bool(rng.random() < 0.8), "wrong_sign"))
        (folder / record.NAME).write_text(history.text(), "utf-8")


def main(learners: int = LEARNERS) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        make_class(homes := Path(scratch, "home"), learners)
        start, size = time.process_time(), 0
        for file in homes.glob("*/*/*"):
            size += len(data := file.read_bytes())
            json.loads(data)
        middle = time.process_time()
        make_overview([homes], Path(scratch, "out"))
        reading, whole = middle - start, time.process_time() - middle
    print(f"{learners} learners, {len(lessons())} notebooks each, {size / 1e6:,.0f} MB")
    print(f"{whole:.1f} s of processor time, {whole / reading:.1f} times that of parsing the files")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
