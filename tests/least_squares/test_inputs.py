"""The shared input check, on data as learners bring it."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array

from course_lib.common.inputs import (
    as_data,
    as_matrix,
    as_pair,
    as_vector,
    positive_number,
    whole_number,
)

DATES = pd.date_range("2024-01-01", periods=3)


@pytest.mark.parametrize(
    "values",
    [
        [1, 0, 1],
        (1.0, 0.0, 1.0),
        [[1], [0], [1]],
        [True, False, True],
        [Decimal(1), Fraction(0), np.int8(1)],
        np.array([1, 0, 1], dtype=np.uint8),
        np.array([1, 0, 1], dtype=np.float32),
        np.array([1, 9, 0, 9, 1.0])[::2],
        np.ma.array([1, 0, 1]),
        {"a": [1, 0, 1]},
        {"ann": 1, "bo": 0, "cy": 1}.values(),
        pd.Series([1, 0, 1], index=[9, 4, 7]),
        *(pd.Series([1, 0, 1]).astype(kind) for kind in ["Int64", "boolean", "category", object]),
        *(pd.DataFrame({"a": [1, 0, 1]}).astype(kind) for kind in ["Float64", "boolean", object]),
    ],
)
def test_any_column_of_numbers_is_welcome(values):
    assert as_vector(values).tolist() == [1, 0, 1]
    assert as_matrix(values).tolist() == [[1], [0], [1]]
    assert as_matrix(values).dtype == np.float64


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([1, None, 3], "missing values .* row 1 "),
        (pd.Series([1, None, None], dtype="Int64", name="age"), "'age' .* missing .* rows 1 and 2"),
        (pd.DataFrame({"a": pd.array([True, None])}), "'a' .* missing"),
        (np.ma.array([1, 2, 3], mask=[0, 0, 1]), "missing .* row 2"),
        (np.full(1000, np.nan), "rows 0, 1, 2, 3, 4 and 995 more"),
        ([[1, 2], [3, -np.inf]], "Column 1 of X has infinite values in row 1"),
        ([1, 10**400], "infinite values in row 1"),
        ([1, "?", 3], r"text, such as '\?', in row 1 "),
        (pd.DataFrame({"a": [1, 2], "hp": ["130", "?"]}), r"'hp' .* '\?', in row 1 "),
        (["1", "2"], "to_numeric"),
        (DATES, "dates or times"),
        (pd.DataFrame({"day": DATES}), "'day' .* dates or times"),
        (DATES - DATES[0], "dates or times"),
        (DATES.to_numpy(), "dates or times"),
        ([1, 2j], "complex numbers in row 1"),
        ([[1, 2], [3]], "lengths are 1 and 2"),
        ([{"a": 1}], "not numbers"),
        ([], "no rows"),
        (np.empty((3, 0)), "no columns"),
        (np.ones((2, 2, 2)), r"shape \(2, 2, 2\)"),
        (5, "shape"),
        (None, "it is None"),
        ("area", "it is 'area'"),
        ({1, 2}, "a set"),
        (iter([1, 2]), "iterator"),
        (csr_array(np.eye(2)), "toarray"),
    ],
)
def test_anything_else_gets_a_sentence(values, words):
    with pytest.raises(ValueError, match=words):
        as_matrix(values)


def test_huge_finite_values_pass():
    assert as_vector([1e308, 1e308]).tolist() == [1e308, 1e308]


def test_series_pair_by_position():
    X, y = as_data(pd.Series([1, 2], index=[0, 1]), pd.Series([10, 20], index=[2, 0]))
    assert (X[:, 0] * 10 == y).all()


def test_mismatched_shapes_are_both_named():
    with pytest.raises(ValueError, match=r"\(4,\).*\(4, 2\)"):
        as_pair(np.ones(4), np.ones((4, 2)))
    with pytest.raises(ValueError, match="sideways"):
        as_data(np.ones((2, 4)), np.ones(4))


@pytest.mark.parametrize("value", [-1, True, "2", None, np.nan, np.inf, [2], 2j])
def test_bad_settings_are_named(value):
    with pytest.raises(ValueError, match="rate must be"):
        positive_number(value, "rate")
    with pytest.raises(ValueError, match="epochs must be"):
        whole_number(value, "epochs", 1, 10)
