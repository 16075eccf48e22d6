"""Every pair of calls in docs/learner/standard-tools.md agrees."""

import re
from pathlib import Path

import numpy as np
import pytest

import course_lib

PAGE = (Path(__file__).parents[1] / "docs" / "learner" / "standard-tools.md").read_text("utf-8")
PAIRS = re.findall(r"^\| `(.+?)` \| `(.+?)` \|", PAGE, re.MULTILINE)
SPLITS = "train_test_split", "folds", "cross_validate", "held_out_predictions", "learning_curve"


@pytest.fixture(scope="module")
def names():
    exec(re.search(r"```python\n(.+?)```", PAGE, re.DOTALL)[1], found := {})
    return found


@pytest.mark.parametrize(("ours", "theirs"), PAIRS, ids=[ours[:50] for ours, _ in PAIRS])
def test_the_two_agree(ours, theirs, names):
    np.testing.assert_allclose(eval(ours, names), eval(theirs, names), rtol=1e-5)


def test_the_page_names_every_estimator_score_and_split():
    estimators = [name for name in course_lib.__all__ if name[0].isupper()]
    scores = [f"metrics.{name}" for name in course_lib.metrics.__all__ if name.islower()]
    splits = [f"selection.{name}" for name in SPLITS]
    assert [name for name in estimators + scores + splits if f"`{name}" not in PAGE] == []
    assert len(PAIRS) == PAGE.count("\n| `")
