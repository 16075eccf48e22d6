"""Decides whether edited copies of a function can be run with no effect outside themselves.

An edit can enter a branch that the learner's own code never takes, so every line counts. A copy can
reach only the values that it is given, and only through the attributes that it names. Both must be
on the lists here. Anything that is not listed is refused.

An operation that changes a value in place, such as `+=`, `.sort()` or `out=`, is allowed: a copy
is given its own copies of all data.
"""

import ast
import builtins
import sys
from types import ModuleType
from typing import Any

import numpy as np

from course_lib.practice.exercises import Function
from course_lib.practice.function_source import Definition, body_nodes

MOST_VALUES = 1_000_000  # in one variable of the notebook; more would be slow to copy

MODULES = {
    "numpy", "numpy.linalg", "math", "statistics", "itertools", "course_lib", "course_lib.metrics",
}  # fmt: skip
# A name is listed only if it is harmless on every one of the modules, and on all plain data.
_ATTRIBUTES = """
    Polynomial T accumulate all allclose any append arange argmax argmin argsort argwhere around
    array array_equal array_split asarray astype at atleast_1d atleast_2d average bincount block c_
    clip column_stack combinations concatenate copy corrcoef count_nonzero cov cumprod cumsum delete
    det diag diagonal diff dist dot dtype e einsum empty empty_like errstate expand_dims extend eye
    fill fill_diagonal flatnonzero flatten flip float32 float64 fmean fsum full full_like get hstack
    identity iloc index inf inner insert int32 int64 interp inv isclose isin item items keys linalg
    linspace loc lstsq max mean median meshgrid min nan nan_to_num nanmax nanmean nanmedian nanmin
    nanstd nansum ndim newaxis nonzero norm ones ones_like outer pairwise partition percentile pi
    pinv poly1d polyfit polynomial polyval pop pow prod product pstdev ptp pvariance qr quantile r_
    ravel reduce remove reshape reverse roll round s_ searchsorted select setdiff1d shape size solve
    sort split squeeze stack std stdev sum svd take tile to_numpy tolist trace transpose unique
    unravel_index values vander var variance vdot vstack where zeros zeros_like

    LinearRegression PolynomialRegression Ridge coef_ fit intercept_ predict score
    metrics mae mape mse r2 rmse
"""
_UFUNCS = {name for name, value in vars(np).items() if isinstance(value, np.ufunc)}
ATTRIBUTES = _UFUNCS.union(_ATTRIBUTES.split())
_BUILTINS = """
    abs all any bool dict divmod enumerate filter float int isinstance len list map max min next pow
    print range reversed round set slice sorted str sum tuple zip
    AssertionError Exception IndexError TypeError ValueError ZeroDivisionError
"""
BUILTINS = {name: getattr(builtins, name) for name in _BUILTINS.split()}
REFUSED_STATEMENTS = ast.Global | ast.Nonlocal | ast.ClassDef | ast.AsyncFunctionDef | ast.Match


def has_only_pure_steps(tree: Definition) -> bool:
    """Whether every statement, attribute and import in a function's body is allowed."""
    return all(map(_is_pure_step, body_nodes(tree)))


def _is_pure_step(node: ast.AST) -> bool:
    match node:
        case ast.Attribute():
            return node.attr in ATTRIBUTES and isinstance(node.ctx, ast.Load)
        case ast.Import():
            return all(alias.name in MODULES for alias in node.names)
        case ast.ImportFrom():
            return node.module in MODULES and all(one.name in ATTRIBUTES for one in node.names)
    return not isinstance(node, REFUSED_STATEMENTS)


def is_pure_tool(value: Any) -> bool:
    """Whether a value is a listed module, function or class, under whatever name it is kept."""
    if isinstance(value, ModuleType):
        return value.__name__ in MODULES
    if isinstance(value, Function):  # an exercise's own solution
        return True
    if any(value is builtin for builtin in BUILTINS.values()):
        return True
    name = getattr(value, "__name__", None) if callable(value) else None
    if name not in ATTRIBUTES:
        return False
    return any(getattr(sys.modules.get(module), name, None) is value for module in MODULES)


def is_plain_data(value: Any, most: int = MOST_VALUES) -> bool:
    """Whether a value is only numbers and text, alone or in lists, arrays and tables.

    It may hold `most` values. Types must match exactly, because a subclass can do more:
    `np.memmap` writes to a file.
    """
    pandas = sys.modules.get("pandas")
    tables = (pandas.Series, pandas.DataFrame) if pandas else ()
    waiting, count = [value], 0
    while waiting:
        item = waiting.pop()
        kind = type(item)
        if kind in (list, tuple, set, frozenset, dict):
            count += len(item)
            waiting += item.items() if kind is dict else item
        elif kind is np.ndarray or kind in tables:
            count += item.size
            if count <= most and (array := np.asarray(item)).dtype.hasobject:
                # The copy of a table shares the objects in its cells, such as lists.
                if kind in tables and not all(map(_is_single_value, array.flat)):
                    return False
                waiting += list(array.flat)
        elif not _is_single_value(item):
            return False
        if count > most:
            return False
    return True


def _is_single_value(value: Any) -> bool:
    plain = type(value) in (bool, int, float, complex, str, range, type(None))
    return plain or isinstance(value, np.number | np.bool_ | np.str_)
