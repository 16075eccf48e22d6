"""Check an estimator class that the learner wrote."""

import re
import traceback
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from course_lib.common.arrays import Vector
from course_lib.common.safe_calls import run
from course_lib.practice.display import code
from course_lib.practice.labs.faults import Expect, Fault, wrong_kind
from course_lib.practice.labs.reference_run import Workspace

BLANK = "Replace each `...` with your code, then run the cell again."
ADVICE = {
    "^NameError|object has no attribute '\\w+_'": (
        "A method has the settings, and what another worked out, only if they are stored on `self`."
    ),
    "matmul|not aligned|broadcast": (
        "The shapes do not fit. Print each `.shape` there: is a column of ones, or a `.T`, "
        "missing? The check's tables have several sizes."
    ),
    "inhomogeneous": "If that came from `lstsq`, it holds four things. The weights are its `[0]`.",
}


def _call(what: str, function: Callable[..., Any], *arguments: Any) -> Any:
    """Run the learner's method on copies, within the time limit."""
    outcome = run(function, arguments)
    if (error := outcome.error) is not None:
        if not isinstance(error, Exception | SystemExit):
            raise Fault("too_slow", f"{what} did not finish in time. Does its loop end?")
        file = getattr(getattr(function, "__code__", None), "co_filename", "")
        own = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        where = f" in the line {code(own[-1].line)}" if own and own[-1].line else ""
        said = f"{type(error).__name__}: {error}"
        advice = next((words for sign, words in ADVICE.items() if re.search(sign, said)), "")
        message = f"{what} raised {code(said)}{where}. {advice}".strip()
        raise Fault("crash", message, own[-1].lineno if own else None)
    if outcome.changed is not None:
        advice = "Work on a new array: `X = X - ...` makes one, and `X -= ...` does not."
        raise Fault("changes_input", f"{what} changes the data that it is given. {advice}")
    return outcome.value


@dataclass
class Regressor(Expect):
    """A class whose `fit` and `predict` behave as those of the solution's class do."""

    trials: Sequence[str]  # each an expression for "X, y, X_new", tried in turn on one model
    settings: dict[str, Any] = field(default_factory=dict)
    tolerance: float = 1e-3  # a share of the spread of y
    one_result = runs_solution = True

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        if not isinstance(answer, type):
            raise wrong_kind(answer, "a class")
        for method in ("fit", "predict"):
            if not callable(getattr(answer, method, None)):
                message = f"The class has no `{method}`. Is its `def` indented inside the class?"
                raise Fault("missing_method", message)
        reused = self._new(answer)
        for X, y, X_new in map(lab, self.trials):
            wanted = _predicted(self._new(expected), X, y, X_new)
            slack = self.tolerance * np.std(y)
            got = _predicted(self._new(answer), X, y, X_new)
            if not np.allclose(got, wanted, rtol=0, atol=slack):
                if not (np.abs(got) < 1e6 * np.abs(y).max()).all():
                    raise Fault(
                        "diverges",
                        "Your predictions are huge, infinite or NaN. Look for a division by zero, "
                        "as when a column of ones is standardised, or for steps that overshoot: "
                        "unscaled features, or a sum in place of a mean.",
                    )
                miss = f"up to {np.abs(got - wanted).max():.3g}"
                raise Fault(None, f"The class runs, but its predictions are out by {miss}.")
            try:
                again = _predicted(reused, X, y, X_new)
            except Fault:
                again = np.full_like(got, np.inf)
            if not np.allclose(again, wanted, rtol=0, atol=slack):
                message = "A second `fit` is affected by the first. Start afresh inside `fit`."
                raise Fault("remembers", message)

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        X, y, X_new = lab(self.trials[0])
        got, wanted = (_predicted(self._new(kind), X, y, X_new) for kind in (answer, expected))
        return np.allclose(got, wanted, rtol=self.tolerance, atol=self.tolerance * np.std(y))

    def _new(self, kind: type) -> Any:
        return _call("Making a model", partial(kind, **deepcopy(self.settings)))


def _predicted(model: Any, X: Any, y: Any, X_new: Any) -> Vector:
    returned = _call("`fit`", model.fit, X, y)
    if returned is ...:
        raise Fault("blank", BLANK)
    if returned is not model:
        message = "`fit` must end with `return self`, so that `.fit(X, y).predict(X)` works."
        raise Fault("no_return_self", message)
    made = _call("`predict`", model.predict, X_new)
    if made is ...:
        raise Fault("blank", BLANK)
    if made is None:
        raise Fault("no_return", "`predict` must `return` its predictions.")
    if np.shape(made) != (len(X_new),):
        shapes = f"shape {np.shape(made)} for {len(X_new)} rows"
        raise Fault("wrong_shape", f"`predict` gives {shapes}. It should give one number a row.")
    return np.asarray(made, dtype=float)
