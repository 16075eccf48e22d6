"""Functions that take two labelled things do not pair them against their names."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from course_lib import selection, solvers

TABLE = pd.DataFrame({"ones": 1.0, "x": [1.0, 2, 4]})


@pytest.mark.parametrize("solver", [solvers.nearest_centres, solvers.kmeans])
def test_centres_need_the_same_columns(solver):
    with pytest.raises(ValueError, match="same columns"):
        solver(TABLE, {"x": [1, 4], "ones": [1, 1]})


@pytest.mark.parametrize("solver", [solvers.half_mse, solvers.gradient, solvers.log_loss_gradient])
def test_named_weights_are_matched_to_the_design(solver):
    expected = solver([3, 2], TABLE.to_numpy(), [0, 1, 1])
    assert_allclose(solver(pd.Series({"x": 2, "ones": 3}), TABLE, [0, 1, 1]), expected)


def test_a_dict_of_ranges_has_a_pair_for_each_key():
    found = solvers.brute_force([1, 2, 3], [3, 5, 7], {"w0": (0, 1), "w1": (2, 4)}, steps=3)
    assert found.weights.tolist() == [1, 2]


def test_a_split_refuses_columns_of_different_lengths():
    with pytest.raises(ValueError, match="lengths are 2 and 3"):
        selection.train_test_split({"a": TABLE["x"], "b": TABLE["x"][1:]}, [1, 2, 3])
