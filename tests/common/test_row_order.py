"""Every function that pairs rows refuses pandas objects of which only one was reordered."""

import numpy as np
import pandas as pd
import pytest

from course_lib import LinearRegression, LogisticRegression, explorers, metrics, plots, solvers
from course_lib import selection as sel

rng = np.random.default_rng(0)
X = pd.DataFrame(rng.normal(size=(30, 2)), columns=["a", "b"])
Y = pd.Series(rng.integers(0, 2, 30), name="y")

CALLS = {
    "fit": lambda y: LinearRegression().fit(X, y),
    "fit on a dict": lambda y: LinearRegression().fit(dict(X), y),
    "a dict of columns": lambda y: LinearRegression().fit({"a": X["a"], "c": y}, X["b"].to_numpy()),
    "fit a classifier": lambda y: LogisticRegression().fit(X, y),
    "score": lambda y: LinearRegression().fit(X, Y).score(X, y),
    "score a classifier": lambda y: LogisticRegression().fit(X, Y).score(X, y),
    "leave one out": lambda y: LinearRegression().fit(X, Y).leave_one_out_errors(X, y),
    "rmse": lambda y: metrics.rmse(Y, y),
    "accuracy": lambda y: metrics.accuracy(Y, y),
    "table": lambda y: metrics.table(Y, {"model": y}),
    "split": lambda y: sel.train_test_split(X, y),
    "cross_validate": lambda y: sel.cross_validate(LinearRegression(), X, y),
    "solver": lambda y: solvers.normal_equation(X, y),
    "scatter": lambda y: plots.scatter(X["a"], y),
    "groups": lambda y: plots.scatter(X["a"], X["b"], groups=y),
    "lines": lambda y: plots.lines(X["a"], {"y": y}),
    "boundary": lambda y: plots.boundary(X, y),
    "explorer": lambda y: explorers.svm_margin(X["a"], X["b"], y),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_one_shuffled_input_is_refused(call):
    with pytest.raises(ValueError, match="same index labels in different orders"):
        call(Y.sample(frac=1, random_state=0))


@pytest.mark.parametrize(
    "index", [range(30), [*"abcdefghij"] * 3, pd.MultiIndex.from_product([range(5), range(6)])]
)
def test_any_kind_of_index(index):
    x = X["a"].set_axis(index)
    with pytest.raises(ValueError, match="different orders"):
        LinearRegression().fit(x[::-1], 3 * x)
    assert LinearRegression().fit(x[::-1], 3 * x[::-1]).coef_ == pytest.approx([3])


def test_both_remedies_in_the_message_work():
    x, y = X["a"].sort_values(), 3 * X["a"]
    assert LinearRegression().fit(x, y.loc[x.index]).coef_ == pytest.approx([3])
    by_position = pd.Series(3 * x.to_numpy())
    assert LinearRegression().fit(x.reset_index(drop=True), by_position).coef_ == pytest.approx([3])
