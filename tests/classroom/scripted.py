"""An instructor and learners who use graded work as its pages say."""

import csv
import json
from contextlib import chdir
from pathlib import Path
from zipfile import ZipFile

from course_lib.assignments.work import renamed
from course_tools.classroom.graded.store import Store
from course_tools.cli import main


def run(*words):
    return main([str(word) for word in words])


def sheet(out):
    with open(Path(out, "grades.csv"), encoding="utf-8-sig", newline="") as stream:
        return {row["id"]: row for row in csv.DictReader(stream)}


def save_as_german_excel(out, typed):
    """Type into the sheet, sort it, and save it with semicolons, decimal commas and no zeros."""
    rows = [row | typed.get(id, {}) for id, row in sheet(out).items()]
    with open(Path(out, "grades.csv"), "w", encoding="cp1252", newline="") as stream:
        writer = csv.DictWriter(stream, rows[0], delimiter=";")
        writer.writeheader()
        for row in reversed(rows):
            cells = {name: cell.replace(".", ",") for name, cell in row.items()}
            writer.writerow(cells | {"id": row["id"].lstrip("0"), "comment": row["comment"]})


class Learner:
    """Unzips an assignment, and fills in its notebook with the worked code from the key."""

    def __init__(self, assignment, id, home):
        self.key = Store(assignment).read_key(id)
        with ZipFile(Store(assignment).zip_to_send(id)) as archive:
            archive.extractall(home)
        (self.notebook,) = home.glob("*/*.ipynb")
        self.folder = self.notebook.parent

    def cells(self, **own):
        """The code cells. `own` gives a task other code, or None to leave it as it came."""
        code = {name: one.worked_code for name, one in self.key.questions.items()}
        code |= {name: renamed(one.solution, name) for name, one in self.key.cases.items()}
        code |= {"written": "I plotted the residuals.\nThey <b>curve</b>."} | own
        for cell in json.loads(self.notebook.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                yield self._filled(cell["source"], code)

    @staticmethod
    def _filled(source, code):
        for name, answer in code.items():
            if answer is None:
                continue
            if f"assignment.answer({name.removeprefix('question_')}," in source:
                return source.replace("answer = ...", answer)
            if source.startswith(f"{name}.submit"):
                return answer
            if name == "written" and source.startswith("assignment.write"):
                return source.replace("\n\n", f"\n{answer}\n")
        return source

    def run_all(self, **own):
        """Restart and Run All. Returns the file to hand in, if there is one."""
        names = {}
        with chdir(self.folder):
            for cell in self.cells(**own):
                exec(cell, names)
        return next(self.folder.glob("answers-*"), None)
