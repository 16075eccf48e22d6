"""k-means against scikit-learn from the same start."""

import numpy as np
import pytest
from sklearn.cluster import KMeans

from course_lib.solvers import kmeans, nearest_centres


def spread(X, centres):
    return ((X[:, None] - centres) ** 2).sum(axis=2).min(axis=1).mean()


@pytest.mark.parametrize("seed", range(8))
def test_agrees_with_scikit_learn_and_never_raises_the_spread(seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(150, 1 + seed % 4)) + 3 * rng.integers(3, size=(150, 1))
    start = X[: 2 + seed % 3]
    found, oracle = kmeans(X, start), KMeans(len(start), init=start, n_init=1, tol=0).fit(X)
    assert found.settled
    assert found.groups.tolist() == oracle.labels_.tolist()
    assert nearest_centres(X, found.centres).tolist() == oracle.labels_.tolist()
    assert found.centres == pytest.approx(oracle.cluster_centers_)
    assert found.spread == pytest.approx(oracle.inertia_ / len(X))
    assert (np.diff([spread(X, centres) for centres in found.path]) < 0).all()


@pytest.mark.parametrize(("shift", "scale"), [(1.7e9, 1), (0, 1e-80), (0, 1e80)])
def test_units_and_origin_do_not_change_the_groups(shift, scale):
    X = np.random.default_rng(0).normal(size=(60, 2))
    moved = X * scale + shift
    assert kmeans(moved, moved[:3]).groups.tolist() == kmeans(X, X[:3]).groups.tolist()


def test_a_centre_with_no_rows_stays_and_the_arguments_are_unchanged():
    X, start = np.array([1.0, 2, 6]), np.array([0.0, 100])
    found = kmeans(X, start)
    assert found.centres.ravel().tolist() == [3, 100]
    assert (X.tolist(), start.tolist()) == ([1, 2, 6], [0, 100])


def test_says_whether_the_rounds_were_enough():
    X, start = [1, 2, 3, 10, 11], [1, 2]
    assert [kmeans(X, start, rounds).settled for rounds in (1, 2, 3)] == [False, True, True]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (([1, 2, 3], 2), "position of each centre"),
        (([[1, 2], [3, 4]], [1, 2]), "2 columns and start has 1"),
        (([1, np.nan], [1]), "missing"),
        (([], [1]), "empty"),
        (([1, 2], range(101)), "limit is 100"),
        (([1, 2], [1], 10**9), "limit of 1,000"),
        (([1e200, 2], [1]), "Change the units"),
        (([1e-200, 2e-200], [0]), "Change the units"),
    ],
)
def test_bad_input_is_refused(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        kmeans(*arguments)
