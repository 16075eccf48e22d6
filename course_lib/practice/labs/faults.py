"""`Fault`, which a failed check raises; `Expect`, the base of all checks; and shared messages."""

from collections.abc import Iterable
from numbers import Real
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd

from course_lib.common.wording import listed
from course_lib.practice.display import code
from course_lib.practice.labs.reference_run import Workspace

USUAL = {
    "fitted_on_test": (
        "The test rows went into this fit, so they can no longer say how it does on rows that it "
        "has never seen. Fit on the training rows alone."
    ),
    "scaled_before_split": (
        "The scaling was learned from all the rows, test rows included. Split first, and learn "
        "it from the training rows alone. A pipeline does that for you."
    ),
    "target_in_features": (
        "The target is among the features. A model that is handed the answer looks perfect, and "
        "is no use on a row whose answer is unknown."
    ),
    "roles_swapped": (
        "Your model runs the other way: it predicts the feature from the target. The target comes "
        "second in scikit-learn's `fit`, and first in statsmodels."
    ),
    "training_score": (
        "That is the score on the rows that the model was fitted to, which flatters it. Score it "
        "on rows that it has not seen."
    ),
    "log_not_undone": (
        "This is still on the scale of logarithms. `np.exp` undoes `np.log`, and brings back the "
        "original units."
    ),
    "misaligned": (
        "The values are not beside the rows that they belong to. That happens when rows are "
        "dropped or sorted in one table and not in another, or an index is reset in only one."
    ),
    "axes_swapped": (
        "The axes are the wrong way round. What you predict or explain goes up the page, and "
        "matplotlib takes the horizontal values first."
    ),
}


class Fault(Exception):
    """Raised by a check: a short id for what is wrong, and what to tell the learner.

    The cause is None when the result is wrong and the reason is not known.
    """

    def __init__(self, cause: str | None, message: str = "", line: int | None = None) -> None:
        super().__init__(message or USUAL[str(cause)])
        self.cause = cause
        self.line = line


class Expect:
    """The base class of checks on a step's result. It accepts anything, leaving only the rules."""

    one_result = False  # whether there is one right result, so that wrong ones can be recognised
    runs_solution = False

    @property
    def comparable(self) -> bool:
        """Whether `matches` can tell that some other code gives the same result as an answer."""
        return self.one_result

    def found(self, answer: Any) -> Any:
        """What is to be judged, given the value that was handed in. `...` means nothing."""
        return answer

    def remark(self, answer: Any) -> str:
        """What the learner should know about the thing that was judged, whatever the verdict."""
        return ""

    def restored(self, results: list[Any], lab: Workspace) -> list[Any]:
        """The results as they were before a later cell changed them, if that can be worked out."""
        return []

    def compare(self, answer: Any, expected: Any, lab: Workspace) -> None:
        """Raise a Fault unless the answer is as good as the expected one."""

    def matches(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        """Whether the answer equals the result of some other code, such as a listed mistake."""
        try:
            self.compare(answer, expected, lab)
        except Fault:
            return False
        return True

    def matches_closely(self, answer: Any, expected: Any, lab: Workspace) -> bool:
        """Whether an answer that `matches` does so too closely for that to be a coincidence."""
        return True


def named(names: Iterable[Any]) -> str:
    """The learner's labels in a sentence, safe to show.

    >>> named(["a", "b"])
    '`a` and `b`'
    """
    return listed([code(str(name)) for name in names], most=6)


KINDS: list[tuple[Any, str]] = [
    (str, "text"),
    (Real, "a number"),
    (pd.DataFrame, "a table"),
    (pd.Series, "a Series"),
    (np.ndarray, "an array"),
    (list, "a list"),
    (dict, "a dictionary"),
    (pd.api.typing.DataFrameGroupBy, "only the groups, with nothing yet worked out for each"),
]


def kind_of(value: Any) -> str:
    """What sort of thing a value is, in a beginner's words if there are some.

    >>> kind_of(np.float64(2)), kind_of(range(3))
    ('a number', 'an object of type `range`')
    """
    if hasattr(type(value), "predict") or hasattr(value, "params"):
        return "a model"
    plain = (words for kind, words in KINDS if isinstance(value, kind))
    return next(plain, f"an object of type {code(type(value).__name__)}")


def wrong_items(items: pd.Series, wanted: str) -> Fault:
    """The fault of a list or column that should hold numbers, and does not."""
    odd = next((item for item in items if not isinstance(item, Real)), items.iloc[0])
    if len(items) == 1:
        return wrong_kind(odd, wanted)
    yours = f"{len(items):,} items, of which at least one is {kind_of(odd)}"
    return Fault("wrong_kind", f"This step asks for {wanted}, and yours has {yours}.")


def wrong_kind(answer: Any, wanted: str) -> Fault:
    if answer is None:
        yours = (
            "`None`, which is what `print`, `plt.show` and `inplace=True` give back. "
            "So do a list's `append`, `remove` and `sort`"
        )
    elif isinstance(answer, type):
        yours = f"the class {code(answer.__name__)} itself. Round brackets after it make one"
    elif callable(answer) and hasattr(answer, "__name__"):
        yours = f"the function {code(answer.__name__)} itself. Round brackets after it call it"
    elif isinstance(answer, PurePath):
        yours = "only the place where a file is. `pd.read_csv` reads what is in it"
    else:
        yours = kind_of(answer)
    return Fault("wrong_kind", f"This step asks for {wanted}, and yours is {yours}.")
