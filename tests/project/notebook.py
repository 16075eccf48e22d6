"""Run the capstone's own cells on a table, changing only the settings."""

import contextlib
import io
from unittest import mock

import numpy as np
import pandas as pd

from course_lib.lessons import lesson

CELLS = [part.text for part in lesson("11").parts() if part.kind == "code"]
IMPORTS, SETTINGS = CELLS[:2]
STEP_CELLS = {cell.split('"')[1]: cell for cell in CELLS if cell.startswith("with project.step")}


def flats(n=120, seed=0):
    """Rent is 5 a square metre, less 2 a year of age, plus noise."""
    rng = np.random.default_rng(seed)
    area, age = rng.uniform(30, 120, n).round(1), rng.integers(0, 60, n)
    rent = (200 + 5 * area - 2 * age + rng.normal(0, 40, n)).round(1)
    return pd.DataFrame({"area": area, "age": age, "rent_usd": rent})


class Notebook:
    def __init__(self, folder):
        self.folder, self.variables, self.text, self.shown = folder, {}, {}, []
        exec(IMPORTS, self.variables)
        exec(SETTINGS, self.variables)

    def __getitem__(self, name):
        return self.variables[name]

    def use(self, table, name="data.csv", **settings):
        table.to_csv(self.folder / name, index=False)
        usual = {"FILE": self.folder / name, "TARGET": table.columns[-1], "FEATURES": None}
        self.variables.update(usual | settings)
        return self

    def run(self, *steps):
        """Run these steps, or all of them. `text` keeps what each one showed."""
        for step in steps or STEP_CELLS:
            with (
                contextlib.redirect_stdout(io.StringIO()) as output,
                mock.patch("course_lib.project.steps.display", self._display),
            ):
                exec(STEP_CELLS[step], self.variables)
            self.text[step] = output.getvalue()
        return self

    def _display(self, thing):
        self.shown.append(thing)
        print(repr(thing))
