"""Run the capstone's cells so that bad data stops them calmly, and no old result survives."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from course_lib.plots import Picture
from course_lib.project.report import Finding, Report, Table, warning
from course_lib.project.settings import where_to_change

# The steps in order, each with the notebook variables that it makes.
STEPS = {
    "read": ["table"],
    "prepare": ["features", "X", "y", "unit"],
    "split": ["X_train", "X_test", "y_train", "y_test"],
    "look": [],
    "check": ["X_kept"],
    "baseline": ["baseline"],
    "compare": ["models", "scores"],
    "choose": ["average", "close", "choice"],
    "residuals": ["rows", "held_out", "residuals"],
    "diagnose": [],
    "fit": ["model"],
    "test": ["test_errors"],
    "predict": ["new_row", "X_new", "prediction", "margin", "level"],
    "summary": [],
}
MAKER = {variable: step for step, variables in STEPS.items() for variable in variables}
SETTINGS = ("FILE", "TARGET", "FEATURES", "IN_TIME_ORDER", "OPTIONS")  # NEW_ROW changes no fit


class Project:
    """Looks after the variables of the capstone notebook, which it is given as `globals()`.

    >>> project = Project({"FILE": "rents.csv", "TARGET": "rent"})
    >>> with project.step("read"):
    ...     raise ValueError("There is no such file.")
    Stopped. There is no such file.
    >>> with project.step("prepare"):
    ...     table
    Skipped, because the project stopped at the step "read". The reason is given there.
    """

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variables = variables
        self.findings: dict[str, list[Finding]] = {}
        self._settings: list[object] = []
        self._running = ""
        self._stopped_at = ""

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Run one step, having first forgotten its old results and those of every later step.

        A ValueError becomes a finding, and a step that lacks an earlier one's results says so in
        one line. Any other exception is a fault in the cell's code, and is raised as usual.
        """
        if name not in STEPS:
            raise ValueError(f"There is no step {name!r}. The steps are {', '.join(STEPS)}.")
        if (settings := self._current_settings()) != self._settings:
            self._settings = settings
            self._forget("read")
        self._forget(name)
        self._running = name
        try:
            yield
        except BaseException as error:
            self._forget(name)
            if isinstance(error, ValueError):
                self._stopped_at = name
                self.show([Finding(f"{error}{where_to_change(str(error))}", "stop")])
            elif isinstance(error, NameError) and error.name in (*MAKER, *SETTINGS):
                print(self._why_waiting())
            else:
                raise

    @contextmanager
    def attempt(self, name: str) -> Iterator[None]:
        """Name a model as work on it starts. If it cannot be fitted, say so and carry on."""
        print(f"{name} ", end="", flush=True)
        try:
            yield
        except ValueError as error:
            print(" not possible")
            reason = str(error).rpartition("The reason: ")[2]
            text = (
                f"The {name} model cannot be fitted in every fold, so the others go on without it."
            )
            self.show([warning(f"{text} Its reason: {reason}")])
        else:
            print(" done")

    def show(self, *results: Picture | pd.DataFrame | Iterable[Finding]) -> None:
        """Display pictures and tables, and then all the findings together, which are also kept."""
        found: list[Finding] = []
        for result in results:
            if isinstance(result, pd.DataFrame):
                display(Table(result))
            elif isinstance(result, Picture):
                with warnings.catch_warnings():
                    warnings.filterwarnings("ignore", "Glyph .* missing from")  # it draws a box
                    display(result)
            else:
                found.extend(result)
        self.findings.setdefault(self._running, []).extend(found)
        if found:
            display(Report(self._title(), found))

    def summarize(self) -> None:
        """Display the main results and every warning so far, in the order of the steps."""
        found = [finding for step in STEPS for finding in self.findings.get(step, [])]
        if not found:
            print(self._why_waiting())
        else:
            display(Report(self._title(), [f for f in found if f.kind != "note"] or found))

    def _title(self) -> str:
        file, target = (self.variables.get(name) for name in ("FILE", "TARGET"))
        return f"Findings for {target} in {Path(str(file)).name}"

    def _current_settings(self) -> list[object]:
        settings: list[object] = [repr(self.variables.get(name)) for name in SETTINGS]
        with suppress(OSError, ValueError):  # read_table explains a file that is not there
            file = os.stat(os.path.expanduser(str(self.variables.get("FILE"))))
            settings += [file.st_size, file.st_mtime_ns]
        return settings

    def _forget(self, first: str) -> None:
        for step in list(STEPS)[list(STEPS).index(first) :]:
            self.findings.pop(step, None)
            if step == self._stopped_at:
                self._stopped_at = ""
            for variable in STEPS[step]:
                self.variables.pop(variable, None)

    def _why_waiting(self) -> str:
        if self._stopped_at:
            return (
                f'Skipped, because the project stopped at the step "{self._stopped_at}". '
                "The reason is given there."
            )
        if any(name not in self.variables for name in SETTINGS):
            return "Skipped. Run the settings cell first, and then each step in order."
        step = next(step for name, step in MAKER.items() if name not in self.variables)
        return (
            f'Skipped, because the step "{step}" has not run with the present settings and file. '
            "Run the cells again from there."
        )
