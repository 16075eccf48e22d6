"""Bring the work that a visitor saved on the site into a course folder, and replace no work."""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

from course_lib.common.wording import listed
from course_lib.lessons import notebook_format
from course_lib.practice import record
from course_lib.practice.question_state import count_site_events
from course_lib.practice.record_format import Damaged, History, Newer
from course_tools.authoring import cells
from course_tools.workspace.copying import Course, Outcome
from course_tools.workspace.merge import GO_ON
from course_tools.workspace.messages import report

FORMAT = 2
MOST_BYTES = 10_000_000
BESIDE = "**From the site.** Your answer there differs from the one above."


@dataclass
class SiteWork:
    """Each exercise's cell as the visitor left it, by id, and their record."""

    code: dict[str, str]
    progress: History


def read(file: Path) -> SiteWork:
    if not file.is_file():
        raise ValueError(f'There is no file {file}. "Save my work", on the site, downloads one.')
    try:
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError, Damaged):
            saved = json.loads(file.read_bytes()) if file.stat().st_size <= MOST_BYTES else {}
            if saved["site_work"] > FORMAT:
                raise Newer
            code = {id: text for id, text in saved["code"].items() if text.strip()}
            progress = History(json.dumps(saved["progress"]))
            count_site_events(progress, saved.get("uncounted", []))
            return SiteWork(code, progress)
    except Newer:
        raise ValueError(f"{file} is from a newer version of the course. Update yours.") from None
    raise ValueError(f'{file} is not a file from "Save my work" on the site.')


def with_answers(
    notebook: notebook_format.Notebook, code: dict[str, str]
) -> tuple[notebook_format.Notebook, int]:
    """The notebook with each answer in its cell, or under it if that holds work, and how many."""
    notebook, count = deepcopy(notebook), 0
    present = {cell["source"].strip() for cell in notebook["cells"]}
    waiting = {f"exercise {id}": text for id, text in code.items() if text.strip() not in present}
    result = []
    for cell in notebook["cells"]:
        result.append(cell)
        if (text := waiting.pop(notebook_format.role(cell), None)) is None:
            continue
        count += 1
        if notebook_format.is_work(cell):
            result += [cells.markdown(BESIDE), cells.code(text) | {"metadata": {"tags": [GO_ON]}}]
        else:
            cell.update(source=text, outputs=[], execution_count=None)
    return notebook | {"cells": result}, count


def bring(file: Path, folder: Path) -> int:
    """The `bring` command. The status is 1 if anything was left behind."""
    work, course = read(file), Receiver(folder)
    print(f"The {course.edition} edition, in {course.path}")
    events = report(course.bring(work), course.path)
    if course.unplaced:
        print(
            f"No cell was found for {listed(list(course.unplaced))}. That code is still in {file}."
        )
    print(course.remark or "Your progress on the site is in this folder's record.")
    return int(bool("open" in events or course.unplaced or course.remark))


class Receiver(Course):
    """A course folder that takes in work from the site."""

    def bring(self, work: SiteWork) -> Iterator[Outcome]:
        """Doing it twice changes nothing more. `unplaced` lists the answers that found no cell."""
        yield from self.bring_up_to_date(carry_work=False)
        with self._turn():
            self.unplaced = dict(work.code)
            for copy in Course(self.path, self.edition).copies:  # the last saved copy first
                notebook, count = with_answers(copy.notebook, self.unplaced)
                for cell in copy.cells:
                    self.unplaced.pop(notebook_format.role(cell).removeprefix("exercise "), None)
                if count:
                    outcome = Outcome("updated", copy.path, work=Counter(answer=count))
                    yield self._replace(outcome, copy.data, notebook)
            file = self.path / record.NAME
            self.remark = record.change(lambda past: past.absorb(work.progress), file)
