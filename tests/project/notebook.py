"""Run the capstone's own cells on a table, changing only the settings."""

import contextlib
import io
import re
from unittest import mock

import numpy as np
import pandas as pd

from course_lib.lessons import lesson

CODE = [part.text for part in lesson("11").parts() if part.kind == "code"]
CODE = [cell for cell in CODE if not cell.startswith(("progress(", "review("))]
STEP = re.compile(r'project\.(step|opinion)\("([\w ]+)"')
CELLS = {
    match[2] + " opinion" * (match[1] == "opinion"): cell
    for cell in CODE
    if (match := STEP.search(cell))
}


def flats(n=120, seed=0):
    """Rent is 5 a square metre, less 2 a year of age, plus noise."""
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(30, 120, n).round(1), rng.integers(0, 60, n)
    rent = (200 + 5 * area - 2 * age + rng.normal(0, 40, n)).round(1)
    return pd.DataFrame({"area": area, "age": age, "rent": rent})


class Notebook:
    def __init__(self, folder):
        self.folder, self.text, self.shown = folder, {}, []
        self.variables = {"__name__": "__main__"}
        for cell in CODE:
            if cell not in CELLS.values():
                exec(cell, self.variables)

    def __getitem__(self, name):
        return self.variables[name]

    def use(self, table, name="data.csv", **settings):
        table.to_csv(self.folder / name, index=False)
        usual = {"FILE": self.folder / name, "TARGET": table.columns[-1], "FEATURES": None}
        self.variables.update(usual | settings)
        return self

    def run(self, *steps, to=None):
        """Run these steps, or all of them `to` one. `text` keeps what each showed."""
        for step in steps or CELLS:
            self.text[step] = self.run_code(CELLS[step])
            if step == to:
                break
        return self

    def run_code(self, code):
        with (
            contextlib.chdir(self.folder),
            contextlib.redirect_stdout(io.StringIO()) as output,
            mock.patch("course_lib.project.steps.display", self._display),
        ):
            exec(code, self.variables)
        return output.getvalue()

    def only(self, *names):
        """Run every step, but compare only these models, which is quicker."""
        self.run(to="linear")
        quick = CELLS["improve"].replace("in models}", f"in models if name in {('mean', *names)}}}")
        with mock.patch.dict(CELLS, improve=quick):
            return self.run(*list(CELLS)[list(CELLS).index("linear") + 1 :])

    def _display(self, *things):
        self.shown += things
        for thing in things:
            print(repr(thing))
