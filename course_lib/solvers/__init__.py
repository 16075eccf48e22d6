"""The course's algorithms, as short functions on arrays, written to be read.

Weights come intercept first. X has no column of ones; an argument called `design` has one.
"""

from importlib import import_module
from typing import Any

_FILES = {
    "least_squares": ["fit_line", "normal_equation", "qr_least_squares"],
    "features": ["add_ones", "polynomial_features", "standardize", "one_hot"],
    "costs": ["half_mse", "gradient", "numerical_gradient", "huber", "cost_surface"],
    "search": ["brute_force", "SearchResult"],
    "descent": ["gradient_step", "gradient_descent", "Trace"],
    "stability": ["stability_limit"],
    "robust": ["fit_absolute", "fit_huber"],
    "penalized": ["ridge", "ridge_path", "soft_threshold", "lasso", "lasso_path"],
    "classifiers": ["sigmoid", "log_loss", "log_loss_gradient", "hinge_loss", "perceptron"],
    "logistic": ["logistic_regression"],
    "svm": ["linear_svm"],
}
_HOMES = {name: file for file, names in _FILES.items() for name in names}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'course_lib.solvers' has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
