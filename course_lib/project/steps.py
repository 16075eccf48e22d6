"""Review the capstone's cells, stop them calmly on bad data, and let no old result survive."""

import inspect
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import display

from course_lib.data.wording import find
from course_lib.project import handover, settings
from course_lib.project.columns import Data, explained
from course_lib.project.display import Finding, Findings, Shown, boxes_for_missing_letters
from course_lib.project.findings import effects, features, prediction, scores

# The steps in order: the variables that each makes, its review, and its place in the report.
STEPS: dict[str, tuple[str, Callable[..., Iterator[Shown]] | None, str]] = {
    "read": ("table", features.on_table, "Data"),
    "prepare": ("data X y groups yes_no", features.on_data, "Data"),
    "split": ("train test X_train X_test y_train y_test folds", features.on_split, "Data"),
    "linear": ("first first_results first_scores floor ridge plain", scores.on_linear, ""),
    "improve": ("models results", None, ""),
    "choose": ("scores choice", scores.on_choice, "Models"),
    "test": ("model tested", scores.on_test, "Test"),
    "effects": ("cost", effects.on_effects, "Effects"),
    "intervals": ("checked", prediction.on_intervals, "Test"),
    "final": ("final memory latest", prediction.on_final, "Predictions"),
    "predict": ("new_rows predictions", prediction.on_predictions, "Predictions"),
    "hand over": ("folder", None, ""),
}
MAKER = {variable: step for step, (made, *_) in STEPS.items() for variable in made.split()}
SETTINGS = ("FILE", "TARGET", "FEATURES", "GROUP", "IN_TIME_ORDER", "OPTIONS")  # those that fit


class Project:
    """Reviews the variables of the capstone notebook, which it is given as `globals()`.

    >>> project = Project({"FILE": "rents.csv", "TARGET": "rent"})
    >>> with project.step("read"):
    ...     raise ValueError("There is no such file.")
    Stopped. There is no such file.
    >>> with project.step("prepare"):
    ...     table
    Skipped, because the project stopped at the step "read". The reason is given there.
    """

    def __init__(self, variables: dict[str, Any]) -> None:
        self._variables = variables
        self._shown: dict[str, list[Shown]] = {}
        self._seen: dict[str, list[Shown]] = {}
        self._settings: list[object] = []
        self._stopped_at = ""

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """Run one step and review it, having forgotten its old results and all later ones.

        A ValueError becomes a finding, and a step that lacks an earlier one's results says so in
        one line. Any other exception is a fault in the cell's code, and is raised as usual.
        """
        find(name, STEPS, "step")
        self._check_settings()
        self._forget(name)
        try:
            yield
            if review := STEPS[name][1]:
                self._shown[name] = [*review(*map(self._get, inspect.signature(review).parameters))]
                self._display([s for s in self._shown[name] if not getattr(s, "is_opinion", 0)])
        except BaseException as error:
            self._forget(name)
            if isinstance(error, ValueError):
                self._stopped_at = name
                self._display([Finding(explained(error), "stop")])
            elif isinstance(error, NameError) and error.name in (*MAKER, *SETTINGS):
                print(self._why_waiting())
            else:
                raise

    def opinion(self, step: str, i_see: str = "") -> None:
        """What the reviewer sees in a step's picture. It is folded until you say what you see."""
        self._check_settings()
        if step not in self._shown:
            print(self._why_waiting())
        elif opinions := [s for s in self._shown[step] if isinstance(s, Finding) and s.is_opinion]:
            self._seen[step] = [Finding(f"What I see: {i_see}")] if i_see.strip() else []
            title = "The reviewer's view" if i_see.strip() else "Say what you see, or click here"
            display(Findings(title, opinions, folded=not i_see.strip()))

    def read(self) -> pd.DataFrame:
        """The table in FILE, read with OPTIONS."""
        return settings.read(self._get("FILE"), self._get("OPTIONS") or {})

    def prepare(self, table: pd.DataFrame) -> Data:
        """The features, target and groups that the settings name, as `.X`, `.y` and `.groups`."""
        return Data(table, {name: self._get(name) for name in SETTINGS})

    def new_rows(self) -> pd.DataFrame:
        """NEW_ROW as a table. If it is None, the last row of X stands in."""
        if (new_row := self._get("NEW_ROW")) is None:
            return self._get("X").tail(1)
        if (rows := settings.new_rows(new_row, self._get("OPTIONS") or {}, self._get("X"))).empty:
            raise ValueError("NEW_ROW holds no rows.")
        return rows

    def write_up(self, conclusions: str = "") -> Path:
        """Write report.html and predictions.csv in a new folder, and return that folder."""
        rows, predictions, data = map(self._get, ("new_rows", "predictions", "data"))
        sections: dict[str, list[Shown]] = {"Take care": []}
        for step, (*_, heading) in STEPS.items():
            for thing in [*self._seen.get(step, []), *self._shown.get(step, [])] if heading else []:
                kind = getattr(thing, "kind", "aside" if heading == "Data" else "result")
                if kind != "aside":
                    place = "Take care" if kind == "warning" else heading
                    sections.setdefault(place, []).append(thing)
        order = self._variables.get("cost", data.X.count()).index
        sections["Coefficients of the linear model"] = [
            Finding("Fitted to all the rows, for comparison. Each holds the other features fixed."),
            effects.coefficients(data, self._get("first")["linear"], order),
        ]
        page = handover.report(f"Predicting {self._subject()}", conclusions, sections)
        try:
            folder = handover.new_folder(self._get("FILE"))
            handover.write_predictions(folder / "predictions.csv", rows, predictions)
            (folder / "report.html").write_text(page, encoding="utf-8")
        except OSError as error:
            raise ValueError(f"The results cannot be written here: {error.strerror}.") from error
        where = Finding(f"The report, the predictions and the model are in the folder {folder}.")
        self._display([*sections["Take care"], where])
        return folder

    def _get(self, name: str) -> Any:
        if name not in self._variables:
            raise NameError(f"name {name!r} is not defined", name=name)
        return self._variables[name]

    def _display(self, things: list[Shown]) -> None:
        with boxes_for_missing_letters():
            display(*(thing for thing in things if not isinstance(thing, Finding)))
        if found := [thing for thing in things if isinstance(thing, Finding)]:
            display(Findings(f"Findings for {self._subject()}", found))

    def _subject(self) -> str:
        return f"{self._variables.get('TARGET')} in {Path(str(self._variables.get('FILE'))).name}"

    def _check_settings(self) -> None:
        now: list[object] = [repr(self._variables.get(name)) for name in SETTINGS]
        with suppress(OSError, ValueError):  # read_table explains a file that is not there
            file = os.stat(os.path.expanduser(str(self._variables.get("FILE"))))
            now += [file.st_size, file.st_mtime_ns]
        if now != self._settings:
            self._settings = now
            self._forget("read")

    def _forget(self, first: str) -> None:
        for step in list(STEPS)[list(STEPS).index(first) :]:
            for kept in (self._shown, self._seen):
                kept.pop(step, None)
            if step == self._stopped_at:
                self._stopped_at = ""
            for variable in STEPS[step][0].split():
                self._variables.pop(variable, None)

    def _why_waiting(self) -> str:
        if self._stopped_at:
            where = f'the project stopped at the step "{self._stopped_at}"'
            return f"Skipped, because {where}. The reason is given there."
        if any(name not in self._variables for name in SETTINGS):
            return "Skipped. Run the settings cell first, and then each step in order."
        step = next(step for name, step in MAKER.items() if name not in self._variables)
        return f'Skipped. With the present settings and file, run again from the step "{step}".'
