"""What `??` shows of a solver or metric runs when pasted into a cell, with the same answers."""

import doctest
import inspect
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_lib import metrics, solvers

PUBLIC = {name: getattr(module, name) for module in (solvers, metrics) for name in module.__all__}
NO_FORMULA = {"linear_svm", "table"}  # No lesson teaches how these two work inside.
FORMULAS = [name for name in PUBLIC if inspect.isfunction(PUBLIC[name]) and name not in NO_FORMULA]


def pasted(*names):
    cell = {"np": np, **PUBLIC}
    for name in names:
        exec(inspect.getsource(PUBLIC[name]), cell)
    return cell


def global_names(code):
    inner = [global_names(each) for each in code.co_consts if inspect.iscode(each)]
    return set(code.co_names).union(*inner)


@pytest.mark.parametrize("name", FORMULAS)
def test_a_pasted_formula_runs_its_own_examples(name):
    cell = pasted(name)
    examples = doctest.DocTestParser().get_doctest(cell[name].__doc__, cell, name, None, 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, tried = doctest.DocTestRunner(optionflags=flags).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("name", FORMULAS)
def test_no_branch_of_a_formula_needs_a_private_helper(name):
    formula = inspect.unwrap(PUBLIC[name])
    assert global_names(formula.__code__) & set(formula.__globals__) <= {"np", *PUBLIC}


@pytest.mark.parametrize("seed", range(3))
def test_the_formulas_agree_with_the_safer_routes_that_stand_in_for_them(seed):
    cell, random = pasted(*FORMULAS), np.random.default_rng(seed)
    X = random.normal(size=(40, 3)) + np.array(
        [1e5, 0, 0]
    )  # too far from zero to count as ordinary
    y = X @ [1, -2, 0] + random.normal(size=40)
    for name, arguments in {
        "ridge_path": (X, y, [0.1, 10]),
        "lasso_path": (X, y, [0.01, 0.5]),
        "fit_absolute": (X[1:, 1], y[1:]),
        "fit_huber": (X[:, 1], y, 0.5),
    }.items():
        assert_allclose(cell[name](*arguments), PUBLIC[name](*arguments), rtol=1e-8)
    grid = X[:, 1], y - 1e5, [(-3, 3), (-3, 3)], 13
    assert_allclose(cell["brute_force"](*grid).weights, solvers.brute_force(*grid).weights)


def test_a_guarded_function_pickles_and_names_itself_when_miscalled():
    assert pickle.loads(pickle.dumps(metrics.rmse)) is metrics.rmse
    with pytest.raises(TypeError, match=r"ridge\(\) missing .*'alpha'"):
        solvers.ridge([1, 2], [1, 2])
